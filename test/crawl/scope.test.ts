import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { Site } from '../../src/uri/site.js';
import {
  answer,
  folder,
  links,
  outcomes,
  pageAt,
  redirect,
  routed,
  server,
  site,
  urlsWith,
} from '../support/index.js';

test.each([
  ['http://www.example.com/', false, true],
  ['https://example.com:8443/', false, false],
  ['https://shop.example.com/', false, false],
  ['https://shop.example.com/', true, true],
  ['https://notexample.com/', true, false],
  ['https://example.com.evil.example/', true, false],
  ['ftp://example.com/', false, false],
])('%s, with subdomains %s, belongs to example.com: %s', (url, subdomains, owned) => {
  expect(new Site({ hosts: ['example.com'], subdomains, mappedOrigins: {} }).owns(new URL(url))).toBe(owned);
});

test('a start folder limits pages but not their assets, and logout links are left alone', async () => {
  const served = await site({
    '/blog/': `${links('a', '/shop', 'logout', '?action=log_out', 'how-to-logout')}<img src="/logo.png">`,
    '*': '',
  });
  const report = await crawl(`${served.origin}/blog/`, { find_sitemaps: false });
  expect(served.paths().sort()).toEqual([
    '/blog/',
    '/blog/a',
    '/blog/how-to-logout',
    '/logo.png',
    '/robots.txt',
  ]);
  expect(pageAt(report, '/shop')).toMatchObject({
    outcome: 'skipped',
    cause: "it is outside the start URL's folder",
    linked_from: `${served.origin}/blog/`,
  });
  expect(report.run.complete).toBe(true);
});

test('patterns and robots.txt also hold for redirect targets', async () => {
  const served = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /a/private',
    '/': links('/a/1', '/a/2', '/b'),
    '/a/1': redirect('/a/private'),
    '/a/2': redirect('/a/x?sort=1'),
  });
  const report = await crawl(served.origin, {
    include: ['/a/**'],
    exclude: ['/**?sort=*'],
    find_sitemaps: false,
  });
  expect(served.paths().sort()).toEqual(['/', '/a/1', '/a/2', '/robots.txt']);
  expect(report.summary.pages_skipped).toBe(3);
});

test('robots.txt that blocks everything is exit 3 with a hint, unless it is ignored', async () => {
  const { origin } = await site({ '/robots.txt': 'User-agent: hreflint\nDisallow: /', '/': '' });
  expect((await crawl(origin)).run).toMatchObject({
    exit_code: 3,
    hints: [expect.stringContaining('--ignore-robots')],
  });
  expect((await crawl(origin, { ignore_robots: true })).run.exit_code).toBe(0);
});

test('a site that redirects every path, /sitemap.xml too, still has its landing page checked', async () => {
  const { origin } = await site({ '*': redirect('/welcome', 302), '/welcome': '' });
  expect(outcomes(await crawl(`${origin}/tea`))).toEqual({ '/tea': 'redirected', '/welcome': 'checked' });
});

test('robots.txt is read up to its limit', async () => {
  const { origin } = await site({
    '/robots.txt': `User-agent: *\nDisallow: /a\n${'#\n'.repeat(300_000)}Disallow: /b`,
    '/': links('/a', '/b'),
    '/b': '',
  });
  expect(outcomes(await crawl(origin))).toMatchObject({ '/a': 'skipped', '/b': 'checked' });
});

test('a capped crawl picks pages by depth, then URL, whichever answers first', async () => {
  const slowly = (body) => (request, response) =>
    void setTimeout(() => answer(200, {}, body)(request, response), 150);
  const { origin } = await site({
    '/': links('/c', '/b', '/a', '/0'),
    '/a': slowly(links('/x')),
    '/b': links('/y', '/z'),
    '/c': '',
    '/x': '',
    '/y': '',
    '/z': '',
  });
  const report = await crawl(origin, { max_pages: 5, severity: { broken_link: 'off' } });
  expect(outcomes(report)).toEqual({
    '/': 'checked',
    '/0': 'missing',
    '/a': 'checked',
    '/b': 'checked',
    '/c': 'checked',
    '/x': 'checked',
    '/y': 'skipped',
    '/z': 'skipped',
  });
  expect(report.run).toMatchObject({ complete: false, stopped_by: 'max_pages', exit_code: 0 });
});

test('depth is the shortest path, and a redirect adds none', async () => {
  const { origin } = await site({
    '/': links('/a', '/r'),
    '/a': links('/b', '/c'),
    '/r': redirect('/c', 302),
    '/c': '',
  });
  const report = await crawl(origin, { max_depth: 1 });
  expect([outcomes(report)['/b'], outcomes(report)['/c'], report.run.stopped_by]).toEqual([
    'skipped',
    'checked',
    'max_depth',
  ]);
});

test('the built-in page cap and too few pages are exit 3', async () => {
  const { origin } = await site({ '/': links('/a', '/b'), '/a': '', '/b': '' });
  const state = join(folder(), 'state.db');
  expect((await crawl(origin, { state, limits: { pages: 2 } })).run).toMatchObject({
    exit_code: 3,
    stopped_by: 'page_cap',
  });
  expect((await crawl(origin, { min_pages: 4 })).run.untrusted).toEqual([
    'Only 3 pages checked, fewer than --min-pages 4.',
  ]);
});

test('a list of pages is fetched without following links', async () => {
  const served = await site({ '/a': links('/x y'), '/b': '' });
  const pages = join(
    folder({ 'urls.txt': `URL\r\n${served.origin}/a\r\n\r\n/b\r\nhttps://other.example/` }),
    'urls.txt',
  );
  const report = await crawl([], { pages });
  expect([served.paths().sort(), urlsWith(report, 'invalid_characters')]).toEqual([
    ['/a', '/b', '/robots.txt'],
    ['/x y'],
  ]);
  expect(report.run.hints).toEqual([expect.stringContaining('https://other.example/')]);
});

test.each([
  [{ rate: 10 }, '', 100],
  [{}, 'User-agent: *\nCrawl-delay: 0.2', 200],
])('requests keep their distance with %j and robots.txt %j', async (options, robots, gap) => {
  const served = await site({ '/robots.txt': robots, '/': links('/a', '/b', '/c', '/d'), '*': '' });
  const before = performance.now();
  await crawl(served.origin, options);
  expect(served.requests.at(-1)!.at - before).toBeGreaterThanOrEqual(gap * (served.requests.length - 1));
});

test('no more requests are open at once than the concurrency allows', async () => {
  const open = { now: 0, most: 0 };
  const pages = routed({ '/': links(...'abcdefghij'), '*': '' });
  const served = await server((request, response) => {
    open.most = Math.max(open.most, ++open.now);
    setTimeout(() => (open.now--, pages(request, response)), 50);
  });
  await crawl(served.origin, { concurrency: 3 });
  expect(open.most).toBe(3);
});

const LOGIN = '<title>Sign in</title><form><input type=password></form>';

test.each([
  ['at every path', { '*': LOGIN }, 3],
  [
    'after a redirect',
    { '/': redirect('/login', 302), '/login': LOGIN + links('/forgot'), '/forgot': '<title>Forgot</title>' },
    3,
  ],
  [
    'as a box on real pages',
    {
      '/': `<title>Home</title><input type=password>${links('/a')}`,
      '/a': '<title>A</title><input type=password>',
    },
    0,
  ],
])('a login form %s is judged', async (_name, routes, code) => {
  const { run } = await crawl((await site(routes)).origin);
  expect([run.exit_code, run.hints.join().includes('--basic-auth')]).toEqual([code, code === 3]);
});

test('in check, a link finds x, x.html or x/index.html', async () => {
  const root = folder({
    'index.html': `${links('a', '/a.html?q#x', 'b', 'b/', 'ü 1.pdf', '/c', 'a/', '/%2e%2e/%2e%2e%2fetc/passwd', 'https://example.com/d')}<img src=e.png>`,
    'a.html': '',
    'b/index.html': '',
    'ü 1.pdf': '',
  });
  const broken = ['/c', 'a/', '/%2e%2e/%2e%2e%2fetc/passwd'];
  expect(urlsWith(await check(root), 'broken_link')).toEqual([...broken, 'e.png']);
  expect(urlsWith(await check(root, { base_url: 'https://example.com' }), 'broken_link')).toEqual([
    ...broken,
    'https://example.com/d',
    'e.png',
  ]);
  expect(urlsWith(await check(root, { base_url: 'https://example.com/docs' }), 'broken_link')).toEqual([
    'a/',
    'e.png',
  ]);
});
