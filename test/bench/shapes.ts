// Sites of one awkward shape each.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { prose } from '../support/prose.js';
import { serve } from '../support/servers.js';
import { compare } from './measure.js';
import { hreflint } from './peers.js';

const [CHAINS, LENGTH, QUICK_MS, SLOW_MS] = [8, 15, 100, 1500];
const LANGUAGES = ['de', 'en', 'es', 'fr', 'it', 'ja', 'nl', 'pl', 'pt'];
const PRODUCTION = 'https://shop.example.com';

const range = (length: number): number[] => [...Array(length).keys()];
const anchors = (urls: string[]): string => urls.map((url) => `<a href="${url}">link</a>`).join('\n');

function siteOf(
  bodyOf: (path: string, origin: string) => string | undefined,
  delayOf: (path: string) => number = () => 0,
): RequestListener {
  return ({ url = '', headers }, response) => {
    const body = bodyOf(url, `http://${headers.host}`);
    const send = () =>
      response.writeHead(body === undefined ? 404 : 200, { 'content-type': 'text/html' }).end(body);
    if (delayOf(url) > 0) setTimeout(send, delayOf(url));
    else send();
  };
}

/** Each depth has one slow page, in another chain each time. The peer asks for the pages of the slowest chain in turn. */
export async function chains(runs: number): Promise<void> {
  const placeOf = (path: string) => /^\/c(\d)-(\d+)$/.exec(path)?.slice(1).map(Number);
  const site = await serve(
    siteOf(
      (path) => {
        const [chain, step] = placeOf(path) ?? [];
        if (path === '/') return anchors(range(CHAINS).map((index) => `/c${index}-0`));
        return step === undefined
          ? undefined
          : `<title>${path}</title>${prose(chain * LENGTH + step)}${anchors([step + 1 < LENGTH ? `/c${chain}-${step + 1}` : '/'])}`;
      },
      (path) => {
        const [chain, step] = placeOf(path) ?? [];
        return step === undefined ? 0 : step % CHAINS === chain ? SLOW_MS : QUICK_MS;
      },
    ),
  );
  const walk = `for (let step = 0; step < ${LENGTH}; step++) await (await fetch('${site.origin}/c0-' + step)).text()`;
  const longest = {
    name: 'the longest chain',
    command: [process.execPath, '--input-type=module', '-e', walk],
    pages: () => LENGTH,
  };
  await compare(
    'chains with one slow page per depth',
    [longest, hreflint('hreflint', 'crawl', site.origin)],
    runs,
  );
  await site.close();
}

export async function largeDocuments(runs: number): Promise<void> {
  const entry = (origin: string, index: number, alternates = '') =>
    `<url><loc>${origin}/en/item-${index}</loc>${alternates}</url>`;
  const alternatesOf = (index: number) =>
    LANGUAGES.map(
      (code) => `<xhtml:link rel="alternate" hreflang="${code}" href="${PRODUCTION}/${code}/item-${index}"/>`,
    ).join('');
  const folder = mkdtempSync(join(tmpdir(), 'hreflint-bench-'));
  writeFileSync(
    join(folder, 'sitemap.xml'),
    `<urlset>${range(50_000)
      .map((index) => entry(PRODUCTION, index, alternatesOf(index)))
      .join('\n')}</urlset>`,
  );
  const listed = await serve(
    siteOf((path, origin) => {
      if (path === '/sitemap.xml')
        return `<urlset>${range(50_000)
          .map((index) => entry(origin, index))
          .join('\n')}</urlset>`;
      return /^\/(?:$|en\/item)/.test(path) ? `<title>${path}</title>${anchors(['/'])}` : undefined;
    }),
  );
  listed.requests.push = () => 0;
  const bad = await serve(
    siteOf((path) =>
      path === '/'
        ? anchors(['/', ...range(200_000).map((index) => `https://other.example/a b${index}`)])
        : undefined,
    ),
  );
  for (const [work, ...args] of [
    ['a sitemap of 50,000 pages', 'crawl', listed.origin],
    [
      'a sitemap of 450,000 hreflang URLs',
      'check',
      folder,
      '--base-url',
      PRODUCTION,
      '--exclude',
      '/*/item-*',
    ],
    ['200,000 bad links on one page', 'crawl', bad.origin],
  ])
    await compare(work, [hreflint('hreflint', ...args)], runs);
  await Promise.all([listed.close(), bad.close()]);
  rmSync(folder, { recursive: true });
}

export async function longQueries(runs: number): Promise<void> {
  const sites = await Promise.all(
    [160, 1600].map((total) =>
      serve(siteOf((path) => (path === '/' ? anchors([`/a?${'p=1&'.repeat(total)}y=1`]) : undefined))),
    ),
  );
  const contenders = sites.map(({ origin }, index) =>
    hreflint(`${[160, 1600][index]} parameters`, 'crawl', origin, '--exclude', '/**?*=*&*=*&*=*&x=*'),
  );
  await compare('a pattern with many *', contenders, runs);
  await Promise.all(sites.map((site) => site.close()));
}
