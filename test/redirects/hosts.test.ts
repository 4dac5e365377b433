// The rules for hosts that cannot run here go through their makers' own parsers and matchers.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { parseAllRedirects } from '@netlify/redirect-parser';
import { getTransformedRoutes, redirectsSchema } from '@vercel/routing-utils';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { exportRedirects } from '../../src/index.js';
import { comparisonKey } from '../../src/uri/keys.js';
import { folder } from '../support/index.js';
import { NEAR_MISSES, PAIRS, planOf } from './awkward-urls.js';

/** `.ci/run` unpacks this package, since installing it would bring a whole runtime. */
const CLOUDFLARE = resolve('node_modules/.cache/cloudflare/package');
const ORIGIN = 'https://a.example';

type Matcher = (url: URL) => string | undefined;

async function netlify(text: string): Promise<Matcher> {
  const file = join(folder({ _redirects: text }), '_redirects');
  expect(
    (await parseAllRedirects({ redirectsFiles: [file], configRedirects: [], minimal: true })).errors,
  ).toEqual([]);
  const matcher = await createRequire(import.meta.url)('netlify-redirector').parsePlain(text, {});
  return ({ protocol, hostname, pathname, search }) =>
    matcher.match({
      scheme: protocol.slice(0, -1),
      host: hostname,
      path: pathname,
      query: search.slice(1),
      getHeader: () => '',
      getCookie: () => '',
    })?.to;
}

/** Vercel's package turns the rules into regular expressions. The `has` conditions are tested as its manual describes. */
function vercel(text: string): Matcher {
  const { redirects } = JSON.parse(text);
  expect(new Ajv({ strict: false }).validate(redirectsSchema, redirects)).toBe(true);
  const { routes, error } = getTransformedRoutes({ redirects });
  expect(error).toBeNull();
  return (url) =>
    routes!.find(
      ({ src, has = [] }) =>
        new RegExp(src).test(url.pathname) &&
        has.every(({ type, key, value }) =>
          new RegExp(`^${value}$`).test(type === 'host' ? url.hostname : (url.searchParams.get(key) ?? '')),
        ),
    )?.headers.Location;
}

async function cloudflare(text: string): Promise<Matcher> {
  const { rules, invalid } = (
    await import(`${CLOUDFLARE}/metadata-generator/parseRedirects.ts`)
  ).parseRedirects(text);
  expect(invalid).toEqual([]);
  return ({ pathname }) => rules.find(({ from }) => from === pathname)?.to;
}

const keyOf = (url?: string) => url && comparisonKey(new URL(url, ORIGIN).href, { level: 'rfc' });

test.for([
  { as: 'netlify', load: netlify, least: 170 },
  { as: 'vercel', load: vercel, least: 150 },
  { as: 'cloudflare', load: cloudflare, least: 90 },
] as const)(
  'each awkward URL gets the right $as rule or is named, and no near miss is caught',
  async ({ as, load, least }, { skip }) => {
    skip(
      as === 'cloudflare' && !process.env.CI && !existsSync(CLOUDFLARE),
      'Cloudflare’s parser is not unpacked',
    );
    const { text, rules, hints } = await exportRedirects(planOf(PAIRS), { as });
    const leftOut = hints
      .join()
      .match(/(?<=row )\d+/g)!
      .map((row) => PAIRS[Number(row) - 2]);
    const kept = PAIRS.filter((pair) => !leftOut.includes(pair));
    expect([rules, rules > least]).toEqual([kept.length, true]);
    const targetOf = await load(text);
    expect(kept.map(([from]) => keyOf(targetOf(new URL(from, ORIGIN))))).toEqual(
      kept.map(([, to]) => keyOf(to)),
    );
    // Netlify ignores the last slash.
    const misses = [
      ...NEAR_MISSES.filter((path) => as !== 'netlify' || path !== '/a.b/'),
      ...kept.map(([, to]) => to),
    ];
    expect(misses.filter((path) => targetOf(new URL(path, ORIGIN)))).toEqual([]);
  },
);

test.for([
  { as: 'netlify', load: netlify },
  { as: 'vercel', load: vercel },
] as const)('$as rules for several hosts hold over http and https', async ({ as, load }) => {
  const plan = planOf([
    ['https://a.example/x', 'https://b.example/x?y=1'],
    ['https://c.example/x', 'https://b.example/y'],
  ]);
  const targetOf = await load((await exportRedirects(plan, { as })).text);
  expect(
    ['http://a.example/x', 'https://c.example/x', 'https://b.example/x'].map((url) => targetOf(new URL(url))),
  ).toEqual(['https://b.example/x?y=1', 'https://b.example/y', undefined]);
});

test('a rule that a host would apply to another row’s URL is left out', async () => {
  const plan = planOf([
    ['/a', '/x'],
    ['/a/', '/y'],
    ['/b', '/live/'],
    ['/live', '/z'],
    ['/c?id=1', '/d'],
    ['/d?id=1', '/e'],
    ['/Tea', '/tea'],
  ]);
  const leftOutOn = async (as) =>
    (await exportRedirects(plan, { as })).hints
      .join()
      .match(/(?<=row )\d+/g)
      ?.sort();
  expect([await leftOutOn('netlify'), await leftOutOn('vercel'), await leftOutOn('wordpress')]).toEqual([
    ['3', '5', '6'],
    ['6'],
    ['3', '5', '8'],
  ]);
});

test.each([
  ['cloudflare', 2000],
  ['vercel', 2048],
] as const)('%s gets the first %i rows of a larger plan', async (as, limit) => {
  const plan = planOf(Array.from({ length: 2050 }, (_, index) => [`/old/${index}`, `/new/${index}`]));
  const { rules, hints } = await exportRedirects(plan, { as });
  expect([rules, hints]).toEqual([limit, [expect.stringContaining(`rules (row ${limit + 2}; `)]]);
});

test('the Redirection plugin is told that no source is a regular expression', async () => {
  const { text } = await exportRedirects(
    planOf([
      ['/tea_(green)', '/tea', '302'],
      ['/gone', '', '410'],
    ]),
    { as: 'wordpress' },
  );
  expect(text).toBe('source,target,regex,code\n/tea_(green),/tea,0,302\n/gone,,0,410\n');
});
