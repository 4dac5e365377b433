import { spawnSync } from 'node:child_process';
import { mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import {
  answer,
  CLI,
  folder,
  hreflint,
  links,
  occurrences,
  redirect,
  routed,
  server,
  site,
  urlsWith,
  type Routes,
} from '../support/index.js';
import { treeSite } from '../support/tree-site.js';

/** Writes a baseline of the site, lets `change` alter it, and compares. */
async function comparedAfter(routes: Routes, change: () => void, options = {}) {
  const { origin } = await site(routes);
  const baseline = join(folder(), 'baseline.json');
  await crawl(origin, { baseline, update_baseline: true });
  change();
  return crawl(origin, { baseline, retries: 0, ...options });
}

test('a link that fails twice is a failing_link, in every format', async () => {
  let tries = 0;
  const { origin } = await site({
    '/': `${links('/500', '/once', '/403', '/503')}<img src="/_next/image?url=a">`,
    '/500': answer(500),
    '/once': (request, response) =>
      answer(tries++ === 0 ? 500 : 200, {}, links('/behind'))(request, response),
    '/403': answer(403),
    '/503': answer(503),
    '/_next/image?url=a': answer(400),
  });
  const root = folder();
  const reports = ['json', 'html', 'csv', 'xlsx', 'md', 'txt', 'sarif', 'xml', 'codequality.json'].map(
    (end) => join(root, `r.${end}`),
  );
  const report = await crawl(origin, { retries: 0, max_failed_percent: 50, reports });
  expect([urlsWith(report, 'failing_link'), urlsWith(report, 'broken_link'), report.run.exit_code]).toEqual([
    ['/500', '/_next/image?url=a'],
    ['/behind'],
    1,
  ]);
  for (const name of readdirSync(root)) {
    const bytes = readFileSync(join(root, name));
    const text = name.endsWith('xlsx')
      ? Object.values(unzipSync(bytes))
          .map((part) => strFromU8(part))
          .join()
      : String(bytes);
    expect(text, name).toContain('/_next/image?url=a');
  }
});

test.each([500, 503])('a 404 that turns into a %i is not fixed', async (status) => {
  const routes: Routes = { '/': `${links('/a')}<img src=/b.png>` };
  const report = await comparedAfter(routes, () => (routes['/a'] = routes['/b.png'] = answer(status)), {
    max_failed_percent: 100,
  });
  expect([report.baseline!.fixed, report.baseline!.not_checked.length]).toEqual([[], 2]);
});

test('on a site that answers 200 for any address, missing pages and images are found, and no suggestion is proved', async () => {
  const served = await site({
    '/robots.txt': answer(404),
    '/': `<title>Shop</title>${links('/real', '/page', '/old/tea', '/50%')}<img src=/logo.png><link rel=prefetch href=/next>`,
    '/real': `<title>Shop</title>${links('/')} Tea`,
    '/next': `<title>Shop</title>${links('/')} Coffee`,
    '*': (request, response) =>
      answer(
        200,
        {},
        `<title>Shop</title>${links('/')} No page ${request.url}, request ${Math.random()}`,
      )(request, response),
  });
  const report = await crawl(served.origin);
  expect(urlsWith(report, 'soft_404')).toEqual(['/page', '/old/tea', '/50%', '/logo.png']);
  expect(occurrences(report, 'bad_percent_encoding')[0].suggestion).toEqual({
    url: '/50%25',
    safety: 'review',
  });
  expect(served.requests.filter(({ url }) => url.includes('probe'))).toHaveLength(1);
});

test('an app that serves one shell everywhere gets a hint, and no finding per link', async () => {
  const { origin } = await site({
    '/robots.txt': answer(404),
    '/a.js': '',
    '*': `<script src=/a.js></script>${links('/a', '/b')}`,
  });
  const { findings, run } = await crawl(origin);
  expect([findings, run.hints]).toEqual([[], [expect.stringContaining('the same page at every address')]]);
});

test("--pages reports a 404, a redirect to one and a loop on the list's rows", async () => {
  const { origin } = await site({ '/': '', '/moved': redirect('/gone'), '/loop': redirect('/loop') });
  const pages = join(
    folder({ 'urls.txt': ['/', '/404', '/moved', '/loop'].map((path) => origin + path).join('\n') }),
    'urls.txt',
  );
  const { findings, run } = await crawl([], { pages });
  expect(
    findings.map(({ code, file, occurrences }) => [code, file, occurrences.map(({ line }) => line)]),
  ).toEqual([
    ['broken_link', pages, [2, 3]],
    ['redirect_loop', pages, [4]],
  ]);
  expect(run.exit_code).toBe(1);
});

test('what check cannot read is named and exit 3, unless it is excluded', async () => {
  const root = folder(
    Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`${index}.html`, links('#a b')])),
  );
  const inLatin1 = (name) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
  mkdirSync(inLatin1('old-m\xfcller'));
  writeFileSync(inLatin1('old-\xfc.html'), '');
  const { run, summary } = await check(root);
  expect([run.exit_code, summary.pages_checked]).toEqual([3, 50]);
  expect(run.untrusted).toEqual([
    expect.stringMatching(/old-.\.html: the file cannot be read/),
    expect.stringMatching(/old-m.ller: .*not UTF-8/),
  ]);
  expect((await check(root, { exclude: ['/old-*', '/old-*/**'] })).run.exit_code).toBe(1);
  expect((await check(join(root, '0.html'), { exclude: ['/0.html'] })).run.exit_code).toBe(0);
  expect((await check(root, { exclude: ['**'] })).run.exit_code).toBe(3);
});

test.each([{ max_pages: 4 }, { exclude: ['/z*'] }])(
  'with %j, what lies beyond is not checked this time',
  async (limit) => {
    const footer = links('https://x.example/a|b');
    const routes = {
      '/': links('/a', '/b', '/c', '/z', '/z-gone'),
      '/a': footer,
      '/b': footer,
      '/c': footer,
      '/z': footer,
    };
    const mend = () => Object.assign(routes, { '/a': 'a', '/b': 'b', '/c': 'c' });
    const { baseline } = await comparedAfter(routes, mend, limit);
    expect([baseline!.fixed, baseline!.not_checked.map(({ code }) => code)]).toEqual([
      [],
      ['broken_link', 'invalid_characters'],
    ]);
  },
);

test('a footer link that is gone from every page is fixed, whatever is always left out', async () => {
  const page = links('https://x.example/a|b', '/logout', '/secret');
  const routes: Routes = {
    '/': links('/a', '/b', '/c'),
    '/a': page,
    '/b': page,
    '/c': page,
    '/secret': answer(403),
  };
  const mend = () =>
    ['/a', '/b', '/c'].forEach((path) => (routes[path] = links('/logout', '/secret') + path));
  const { origin } = await site(routes);
  const options = { baseline: join(folder(), 'b.json'), max_failed_percent: 50 };
  await crawl(origin, { ...options, update_baseline: true });
  mend();
  expect((await crawl(origin, options)).baseline!.fixed).toHaveLength(1);
});

test('in check, an excluded file or target is not fixed', async () => {
  const root = folder({
    'a.html': links('old/gone.html'),
    'old/b.html': links('https://x.example/a|b'),
    'c.html': '',
  });
  const baseline = join(root, 'b.json');
  await check(root, { baseline, update_baseline: true });
  expect((await check(root, { baseline, exclude: ['/old/**'] })).baseline).toMatchObject({
    fixed: [],
    not_checked: [{}, {}],
  });
});

test.each([
  [
    'https://cdn.example/a b.jpg?X-Amz-Signature=9f8e7d6c5b4a&Expires=1767225600',
    'https://cdn.example/a b.jpg?X-Amz-Signature=0a1b2c3d4e5f&Expires=1767312000',
  ],
  ['https://x.example/a|b?_ga=2.1.17&cb=1', 'https://x.example/a|b?_ga=2.9.44&cb=2'],
  ['/assets/a b.md.DtBoVvb1.lean.js', '/assets/a b.md.x_9-QqLm.lean.js'],
  ['/_astro/pic.H8voWsf0_1xmRyl.webp', '/_astro/pic.Bq2-kkTz_Z2a9Xc.webp'],
])('%s is known again as %s, and the baseline does not churn', async (before, after) => {
  const routes = { '/': links(before) };
  const { origin } = await site(routes);
  const baseline = join(folder(), 'baseline.json');
  await crawl(origin, { baseline, update_baseline: true });
  const written = readFileSync(baseline, 'utf8');
  routes['/'] = links(after);
  expect((await crawl(origin, { baseline, update_baseline: true })).baseline).toMatchObject({
    new: 0,
    new_checks: 0,
    fixed: [],
  });
  expect(readFileSync(baseline, 'utf8')).toBe(written);
});

test.each([
  [['/gone?id=123456'], ['/gone?id=123456', '/gone?id=123457']],
  [['/gone?id=1'], ['/gone?id=2']],
  [['/tea-prices.pdf'], ['/tea-coffee.pdf']],
])('after %j, %j has a new finding', async (before, after) => {
  const routes = { '/': links(...before) };
  expect((await comparedAfter(routes, () => (routes['/'] = links(...after)))).baseline!.new).toBe(1);
});

test.each(['/', '/sitemap.xml'])(
  'a link to a missing /sitemap.xml is broken when %s answers last',
  async (slow) => {
    const routes = routed({ '/': links('/sitemap.xml') });
    const { origin } = await server(
      (request, response) => void setTimeout(() => routes(request, response), request.url === slow ? 100 : 0),
    );
    expect(urlsWith(await crawl(origin), 'broken_link')).toEqual(['/sitemap.xml']);
  },
);

test('where HEAD is sent to an error page, GET decides', async () => {
  const { origin } = await site({
    '/': '<img src=/a.png>',
    '/a.png': (request, response) =>
      (request.method === 'HEAD' ? redirect('/error', 302) : answer(200, { 'content-type': 'image/png' }))(
        request,
        response,
      ),
  });
  expect((await crawl(origin)).findings).toEqual([]);
});

test('a full disk and a stray % in a Redis password are named, without a stack trace', async () => {
  const cwd = folder({ 'a.html': links('#a b') });
  const toFullDisk = spawnSync(process.execPath, [CLI, 'check', '.', '--no-report'], {
    cwd,
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  });
  const { origin } = await server(treeSite(3000, 20));
  const smallState = await hreflint(['crawl', origin, '--no-report'], { cwd, shell: 'ulimit -f 2000' });
  for (const stderr of [String(toFullDisk.stderr), smallState.stderr]) {
    expect(stderr).toContain('The disk is full');
    expect(stderr).not.toMatch(/^\s+at |fault in hreflint/m);
  }
  expect([toFullDisk.status, smallState.code]).toEqual([3, 3]);
  expect(await hreflint(['crawl', origin, '--redis', 'redis://:50%off@127.0.0.1:1'])).toMatchObject({
    code: 2,
    stderr: 'error: --redis: a % in it must be written as %25.\n',
  });
});

test('a start URL that is missing is exit 3, although another one answers', async () => {
  const { origin } = await site({ '/': links('/') });
  const { run } = await crawl([origin, `${origin}/members/`]);
  expect([run.exit_code, run.untrusted]).toEqual([
    3,
    [`A start URL leads nowhere: ${origin}/members/ answered 404.`],
  ]);
});
