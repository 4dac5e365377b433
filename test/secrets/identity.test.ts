// A crawl works with real URLs, whatever its outputs mask.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { fetchResource } from '../../src/document/load/browser/resources.js';
import { Secrets } from '../../src/secrets/secrets.js';
import { Site } from '../../src/uri/site.js';
import {
  answer,
  folder,
  hreflint,
  links,
  outcomes,
  routed,
  server,
  site,
  urlsWith,
} from '../support/index.js';

const KEY = '5f4dcc3b5aa765d61d8327deb882cf99a1b2c3d4';
const content = ({ pages, findings, summary }) => ({ pages, findings, summary });

test.each([
  'redirect_to=%2Facme%2Fhandbook2026',
  'auth_return=%2Facme%2Fhandbook2026',
  'session_last=/acme/handbook2026/Issues',
  `session=${encodeURIComponent('{"last":"/acme/handbook2026/Issues","id":"k3j4h5g6f7d8s9"}')}`,
])('the cookie %s hides no path of the site', async (cookie) => {
  const paths = ['/acme/handbook2026', '/acme/handbook2026/Issues'];
  const { origin } = await site({
    '/': answer(200, { 'set-cookie': cookie }, links(...paths, '/gone?id=k3j4h5g6f7d8s9')),
    [paths[0]]: links(`ORIGIN${paths[1]}`),
    [paths[1]]: links('/'),
  });
  const report = await crawl(origin);
  expect(outcomes(report)).toMatchObject({ [paths[0]]: 'checked', [paths[1]]: 'checked' });
  expect(urlsWith(report, 'broken_link')).toEqual([
    cookie.includes('k3j4') ? '/gone?id=REDACTED-session-' : '/gone?id=k3j4h5g6f7d8s9',
  ]);
});

test("with credentials, the site's own keys are requested as they are, and shown nowhere", async () => {
  const other = [...KEY].reverse().join('');
  const feeds = [`/issues.atom?key=${KEY}`, `/issues.atom?key=${other}`];
  const ordinary = ['/issue?key=PROJ-1234', '/list?sort_key=published_at', '/commit?id=0a1b2c3d4e5f6a7b8c9d'];
  const served = await site({
    [`/feed?key=${KEY}`]: 'A page whose address is quoted by a finding',
    '/': links(
      `/feed?key=${KEY}`,
      `/a#access_token=${other}`,
      ...feeds,
      `/in?next=${encodeURIComponent(feeds[0])}`,
      ...ordinary,
    ),
  });
  const root = folder();
  const files = { state: join(root, 's.db'), baseline: join(root, 'b.json') };
  const report = await crawl(served.origin, { basic_auth: 'ann:pw', update_baseline: true, ...files });
  expect(served.paths()).toEqual(expect.arrayContaining(feeds));
  expect(urlsWith(report, 'broken_link')).toEqual(
    expect.arrayContaining(['/issues.atom?key=REDACTED-key-', ...ordinary]),
  );
  for (const text of [
    JSON.stringify(report),
    ...Object.values(files).map((file) => readFileSync(file, 'latin1')),
  ])
    expect([text.includes(KEY.slice(0, 12)), text.includes(other.slice(0, 12))]).toEqual([false, false]);
  expect(urlsWith(await crawl(served.origin), 'broken_link')).toContain(feeds[0]);
});

test('a continued crawl finds the masked URLs again on one page that linked to them', async () => {
  const pathOf = (number) => `/p/${number}?key=${KEY}`;
  const routes = { '/': links(pathOf(1)) };
  for (let number = 1; number <= 20; number++)
    routes[pathOf(number)] =
      `<title>${number}</title>Page ${'abcdefghijklmnopqrstu'[number]}${links(pathOf(number + 1))}`;
  const served = await site(routes);
  const options = { headers: { 'X-Key': KEY }, limits: { family_sample: 0 } };
  const state = join(folder(), 'state.db');
  await crawl(served.origin, { ...options, state, limits: { ...options.limits, pages: 12 } });
  expect(readFileSync(state, 'latin1')).not.toContain(KEY.slice(0, 12));

  served.requests.length = 0;
  const continued = await crawl(served.origin, { ...options, state });
  const requested = served.paths().filter((path) => path in routes);
  expect(requested).toEqual(['/', ...Array.from({ length: 9 }, (_, index) => pathOf(12 + index))]);
  expect(content(continued)).toEqual(content(await crawl(served.origin, options)));
});

test('a session value stays masked after the site has replaced it many times', async () => {
  const valueOf = (number) => `${KEY.slice(number % 7, 20)}x${number}y`;
  const pages = routed({ '/robots.txt': answer(404), '/sitemap.xml': answer(404) });
  const { origin } = await server((request, response) => {
    const number = request.url === '/' ? 0 : Number(request.url.slice(1));
    if (!(number < 30)) return pages(request, response);
    const body = links(`/${number + 1}`, `https://x.example/a|b?s=${valueOf(number)}`);
    answer(200, { 'set-cookie': `sid=${valueOf(number)}` }, body)(request, response);
  });
  const urls = urlsWith(await crawl(origin), 'invalid_characters');
  expect(urls).toEqual(Array(30).fill('https://x.example/a|b?s=REDACTED-sid-'));
});

test("a rendered page's request to another site is not sent if it holds a secret", async () => {
  const secrets = new Secrets({ values: [KEY], passwords: [], origins: [], hidesSiteKeys: true });
  const sent = [];
  const network = {
    site: new Site({ hosts: ['localhost'], subdomains: false, mappedOrigins: {} }),
    origins: ['http://localhost'],
    holdsSecret: (url) => secrets.areIn(url),
    others: {
      send: async (request) => (sent.push(request), { status: 200, headers: {}, body: Buffer.of() }),
    },
    maxRedirects: 5,
  };
  // The client is a stub, so nothing is sent to this address.
  const other = 'http://93.184.216.34';
  for (const path of [`/t?page=${encodeURIComponent(`/?k=${KEY}`)}`, '/map.js?key=a1b2c3d4e5f6a7b8']) {
    const request = {
      url: () => other + path,
      method: () => 'GET',
      resourceType: () => 'script',
      headers: () => ({ referer: `http://localhost/?k=${KEY}`, accept: '*/*' }),
      postDataBuffer: () => null,
      frame: () => ({ page: () => ({ context: () => ({ cookies: async () => [] }) }) }),
    };
    await fetchResource(request, { url: 'http://localhost/' }, network);
  }
  expect(sent.map(({ url, headers }) => [url, headers])).toEqual([
    [`${other}/map.js?key=a1b2c3d4e5f6a7b8`, { accept: '*/*' }],
  ]);
});

test.each([
  [['--header', 'X-Key:', 'hunter2hunter2'], ''],
  [['--header', 'X-Key:', 'hunter2.hunter2.jwt'], ''],
  [['--header=X-Key:', '-hunter2'], ''],
  [['--header', 'Authorization:Bearer', 'hunter2.x'], ''],
  [['--basic-auth', 'ann:my', 'hunter2'], ''],
  [[], 'login:\n  url: /in\n  fields:\n    password: *hunter2'],
  [[], 'basic_auth: *hunter2'],
  [[], 'headers:\n  X-Key: &hunter2'],
  [[], 'headers:\n  X-Key: !hunter2'],
  [[], 'headers: { X-Key:hunter2 }'],
  [[], '{ basic_auth:ann:hunter2 }'],
])('the mistake in %j or %j is refused without its secret', async (flags, config) => {
  const served = await site({ '/': '' });
  const cwd = folder({ 'crawler.config.yaml': config });
  const { code, stdout, stderr } = await hreflint(['crawl', served.origin, ...flags], { cwd });
  expect([code, served.requests]).toEqual([2, []]);
  expect(stdout + stderr).not.toContain('hunter2');
});
