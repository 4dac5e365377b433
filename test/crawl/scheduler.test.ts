import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, folder, links, pageAt, redirect, site, urlsWith } from '../support/index.js';
import { prose } from '../support/prose.js';

test('a slow page holds up no other branch, and depth stays the shortest path', async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const served = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': links('/slow', '/a'),
    '/slow': (request, response) => void released.then(() => answer(200, {}, links('/d'))(request, response)),
    '/a': links('/b'),
    '/b': links('/c', '/private', '/logout', '/excluded'),
    '/c': links('/d'),
    // The slow page answers only once the other branch has come to its end.
    '/d': (request, response) => {
      release();
      answer(200, {}, links('/'))(request, response);
    },
  });
  const report = await crawl(served.origin, { exclude: ['/excluded'], timeout: 10, retries: 0 });
  expect(['/slow', '/c', '/d'].map((path) => pageAt(report, path).depth)).toEqual([1, 3, 2]);
  expect(served.paths().sort()).toEqual([
    '/',
    '/a',
    '/b',
    '/c',
    '/d',
    '/robots.txt',
    '/sitemap.xml',
    '/slow',
  ]);
});

test('an early request that is told to wait for an hour stops the crawl at once', async () => {
  const { origin } = await site({
    '/': links('/a', '/slow'),
    '/a': links('/busy'),
    '/slow': () => {},
    '/busy': answer(429, { 'retry-after': '3600' }),
  });
  const { run } = await crawl(origin, { timeout: 600 });
  expect([run.stopped_by, run.untrusted.join()]).toEqual([
    'site_unavailable',
    expect.stringContaining('3,600 s'),
  ]);
});

test('under a rate limit the current depth goes first, and no answer is fetched again after a stop', async () => {
  const abort = new AbortController();
  const pages = Array.from({ length: 20 }, (_, index) => `/a/${index}`);
  const routes = Object.fromEntries(pages.map((path, index) => [path, prose(index) + links(`/b/${index}`)]));
  const served = await site({
    '/': links(...pages),
    ...routes,
    '/a/9': (request, response) => (abort.abort(), answer(200, {}, routes['/a/9'])(request, response)),
  });
  const options = { rate: 20, state: join(folder(), 'state.db'), find_sitemaps: false };
  await crawl(served.origin, { ...options, signal: abort.signal });
  expect(served.paths().filter((path) => path.startsWith('/b/'))).toEqual([]);
  await crawl(served.origin, { ...options, rate: 1000 });
  // The last two requests may have been under way at the stop.
  const repeated = pages.filter((page) => served.paths().filter((path) => path === page).length > 1);
  expect(repeated.filter((page) => !['/a/8', '/a/9'].includes(page))).toEqual([]);
});

test('a page that the guessed sitemap redirects to is checked', async () => {
  const { origin } = await site({
    '/': links('/sitemap/'),
    '/sitemap.xml': redirect('/sitemap/'),
    '/sitemap/': links('/gone'),
  });
  expect(urlsWith(await crawl(origin), 'broken_link')).toEqual(['/gone']);
});
