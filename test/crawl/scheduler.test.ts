import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, links, pageAt, site } from '../support/index.js';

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
