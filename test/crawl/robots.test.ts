import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { audited, links, outcomes, redirect, routed, server, site } from '../support/index.js';

const RULES = 'User-agent: *\nDisallow: /private';
const PAGES = { '/': links('/private', '/open'), '/open': '' };

test('robots.txt is followed to another host, which gets no secret and no other request', async () => {
  const other = await site({ '/rules.txt': RULES });
  const served = await site({ ...PAGES, '/robots.txt': redirect(`${other.origin}/rules.txt`) });
  const report = await crawl(served.origin, { headers: { 'X-Key': 'k' } });
  expect(outcomes(report)).toEqual({ '/': 'checked', '/open': 'checked', '/private': 'skipped' });
  expect(other.requests.map(({ url, headers }) => [url, headers['x-key']])).toEqual([
    ['/rules.txt', undefined],
  ]);

  await crawl(served.origin, { ignore_robots: true });
  expect(other.requests).toHaveLength(1);
});

test("a public site's robots.txt cannot lead to a private address", async () => {
  const inside = await site({ '/robots.txt': RULES });
  // The proxy plays the public site, and would also see a request for the private one.
  const proxy = await server(
    routed({ 'http://shop.example/robots.txt': redirect(`${inside.origin}/robots.txt`) }),
  );
  const { code, stderr } = await audited(['crawl', 'http://shop.example/'], {
    env: { HTTP_PROXY: proxy.origin },
  });
  expect([code, proxy.paths(), inside.requests]).toEqual([3, ['http://shop.example/robots.txt'], []]);
  expect(stderr).toContain('private address');
});

test.each([`\0${RULES}`, `${RULES}\0\n`, `# \x01\x02\x03\0\n${RULES}`, Buffer.from(RULES, 'utf16le')])(
  'robots.txt is obeyed although it holds a NUL (%#)',
  async (rules) => {
    const served = await site({ ...PAGES, '/robots.txt': rules });
    expect(outcomes(await crawl(served.origin))).toMatchObject({ '/open': 'checked', '/private': 'skipped' });
  },
);
