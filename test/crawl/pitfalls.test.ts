// Each runs the real command, so it also shows that the process exits by itself.
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  mockSite,
  occurrences,
  outcomes,
  pathOf,
  redirect,
  routed,
  server,
  site,
  urlsWith,
} from '../support/index.js';
import { prose } from '../support/prose.js';

const crawl = ({ origin }, ...flags) => audited(['crawl', origin, ...flags], { isProcess: true });
const urlset = (...urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

test('it requests what a browser would, never a comparison key', async () => {
  const paths = ['/About/', '/a%5Cb', '/app?/topic/7&z=1&flag', '/caf%c3%a9', '/empty?'];
  const served = await site({ '/': links(...paths.map((path) => `${path}#x`)), '*': '' });
  await crawl(served);
  expect(served.paths().slice(3).sort()).toEqual(paths);
});

test('links resolve against the final URL of a redirect', async () => {
  const served = await mockSite(
    http.get('*/', ({ request }) =>
      new URL(request.url).pathname === '/' ? HttpResponse.html(links('/docs')) : undefined,
    ),
    http.get(/\/docs$/, () => new HttpResponse(null, { status: 301, headers: { location: 'docs/' } })),
    http.get(/\/docs\/$/, () => HttpResponse.html(links('intro'))),
    http.get('*/docs/intro', () => HttpResponse.html('')),
  );
  const { report } = await crawl(served);
  expect(outcomes(report)).toEqual({
    '/': 'checked',
    '/docs': 'redirected',
    '/docs/': 'checked',
    '/docs/intro': 'checked',
  });
  expect(occurrences(report, 'redirected_link')).toMatchObject([
    { url: '/docs', line: 1, column: 10, text: 'link', suggestion: { url: '/docs/' } },
  ]);
});

test('a Location is reported as written, escaped once and followed', async () => {
  const raw = Buffer.from('/münchen').toString('latin1');
  const served = await site({
    '/': links('/a', '/b', '/c'),
    '/a': redirect(raw, 302),
    '/b': redirect('/id/{7}', 302),
    '/c': redirect('/\xe9', 302),
    '*': '',
  });
  const { report } = await crawl(served);
  expect(served.paths()).toEqual(expect.arrayContaining(['/m%C3%BCnchen', '/id/%7B7%7D', '/%E9']));
  expect([urlsWith(report, 'unencoded_non_ascii'), urlsWith(report, 'invalid_characters')]).toEqual([
    ['/münchen'],
    ['/id/{7}'],
  ]);
});

test('a redirect to itself that sets a cookie is no loop, and a real loop is one', async () => {
  const once = (cookie, to) => (request, response) =>
    (request.headers.cookie?.includes(cookie)
      ? answer(200)
      : answer(302, { location: to, 'set-cookie': cookie }))(request, response);
  const hops = Object.fromEntries(
    Array.from({ length: 11 }, (_, hop) => [`/h${hop}`, redirect(`/h${hop + 1}`)]),
  );
  const served = await site({
    '/': links('/self', '/via', '/loop', '/h0', '/ten'),
    '/self': once('a=1', '/self'),
    '/via': once('b=1', '/consent'),
    '/consent': redirect('/via', 302),
    '/loop': redirect('/pool'),
    '/pool': redirect('/loop'),
    '/ten': redirect('/h2', 302),
    ...hops,
    '/h11': '',
  });
  const { report } = await crawl(served);
  expect(outcomes(report)).toMatchObject({ '/self': 'checked', '/via': 'checked' });
  expect(urlsWith(report, 'redirect_loop')).toEqual(['/loop', '/h0']);
});

test('a redirect to another site is never requested', async () => {
  const other = await site({});
  const { code, stderr } = await crawl(await site({ '/': redirect(`${other.origin}/sso`, 302) }));
  expect([code, other.requests]).toEqual([3, []]);
  expect(stderr).toContain(`redirects to ${other.origin}/sso`);
});

test('sitemaps are read as gzip files, plain, with Content-Encoding, as text, and from an index that lists itself', async () => {
  const zipped = (path, headers) => (request, response) =>
    answer(200, headers, gzipSync(urlset(`http://${request.headers.host}${path}`)))(request, response);
  const maps = ['/index.xml', '/file.xml.gz', '/plain.xml.gz', '/encoded.xml.gz', '/list.txt'];
  const served = await site({
    '/robots.txt': 'Sitemap: /index.xml',
    '/index.xml': `<sitemapindex>${maps.map((path) => `<sitemap><loc>ORIGIN${path}</loc></sitemap>`).join('')}</sitemapindex>`,
    '/file.xml.gz': zipped('/a', { 'content-type': 'application/gzip' }),
    '/plain.xml.gz': urlset('\n<![CDATA[ORIGIN/b?x=1&y=]]>2&amp;z=|\n', '/relative'),
    '/encoded.xml.gz': zipped('/c', { 'content-encoding': 'gzip' }),
    '/list.txt': 'ORIGIN/d\r\n\r\nORIGIN/e f\r\n',
    '*': '<p>A page',
  });
  const { report } = await crawl(served);
  const pages = report.pages.filter(({ kind }) => kind === 'html').map(({ url }) => pathOf(url));
  expect(pages).toEqual(['/', '/a', '/b?x=1&y=2&z=|', '/c', '/d', '/e%20f', '/relative']);
  const from = served.origin.length;
  expect(occurrences(report, 'invalid_characters')).toMatchObject([
    { line: 3, column: from + 3 },
    { line: 2, column: from + 30 },
  ]);
  expect(urlsWith(report, 'relative_sitemap_url')).toEqual(['/relative', '/index.xml']);
  expect(served.paths().filter((path) => path === '/index.xml')).toHaveLength(1);
});

test.each([
  ['503', answer(503), 'robots.txt could not be read', '30'],
  ['nothing', () => {}, 'no complete answer within 2 s (--timeout) (when robots.txt was requested', '2'],
])('when robots.txt answers %s, nothing is crawled', async (_name, route, message, seconds) => {
  const served = await site({ '/robots.txt': route, '/': '' });
  const { code, stderr } = await crawl(served, '--timeout', seconds, '--retries', '0');
  expect([code, served.paths(), stderr]).toEqual([3, ['/robots.txt'], expect.stringContaining(message)]);
});

test.each([
  [429, () => '1'],
  [503, () => new Date(Date.now() + 2000).toUTCString()],
])('%i with Retry-After pauses the whole host, and is no broken link', async (status, retryAfter) => {
  let refusedAt = 0;
  const busy = (request, response) => {
    (refusedAt ? answer(200) : answer(status, { 'retry-after': retryAfter() }))(request, response);
    refusedAt ||= performance.now();
  };
  const served = await site({ '/': links('/a', '/b', '/c'), '/a': busy, '/b': '', '/c': '' });
  const { code, report } = await crawl(served, '--concurrency', '1');
  expect([code, report.summary.pages_checked]).toEqual([0, 4]);
  expect(served.requests.find(({ at }) => at > refusedAt)!.at - refusedAt).toBeGreaterThan(950);
  expect(report.run.hints).toEqual([expect.stringContaining('--rate')]);
});

test('a body that drips and a server that stays silent each meet the deadline', async () => {
  const drip = (_request, response) => {
    response.writeHead(200, { 'content-type': 'text/html' });
    const timer = setInterval(() => response.write('.'), 20);
    response.on('close', () => clearInterval(timer));
  };
  const { report } = await crawl(
    await site({ '/': links('/drip', '/silent'), '/drip': drip, '/silent': () => {} }),
    '--timeout',
    '1',
    '--retries',
    '0',
  );
  expect(report.pages.map(({ cause }) => cause)).toEqual([
    undefined,
    ...Array(2).fill('no complete answer within 1 s (--timeout)'),
  ]);
});

test('more downloads than connections are each released unread', async () => {
  const unending = (_request, response) =>
    void response.writeHead(200, { 'content-type': 'application/pdf' }).write(Buffer.alloc(1 << 18));
  const downloads = Array.from({ length: 20 }, (_, index) => `/download/${index}`);
  const { code, report } = await crawl(
    await site({ '/': links(...downloads), '/robots.txt': '', '/sitemap.xml': answer(404), '*': unending }),
    '--concurrency',
    '2',
  );
  expect([code, outcomes(report)]).toEqual([0, { '/': 'checked' }]);
});

test('a 20 KB Link header and brotli that was not asked for are both read', async () => {
  const headers = {
    link: `<https://x.example/${'a'.repeat(20_000)}|>; rel=preload`,
    'content-encoding': 'br',
  };
  const { report } = await crawl(
    await site({ '/': answer(200, headers, brotliCompressSync(links('#a b'))) }),
  );
  expect(occurrences(report, 'invalid_characters').map(({ element }) => element)).toEqual(['header', 'a']);
});

test('a compression bomb, an endless body and deep nesting are refused under a 512 MB heap', async () => {
  const bomb = Buffer.concat(Array(400).fill(gzipSync(Buffer.alloc(10 << 20, 32))));
  const endless = (_request, response) => {
    const pump = () =>
      response.destroyed || response.write(Buffer.alloc(1 << 20, 32), () => setImmediate(pump));
    response.writeHead(200, { 'content-type': 'text/html' });
    pump();
  };
  const served = await site({
    '/': links('/bomb', '/deep', '/endless', '/ok'),
    '/bomb': answer(200, { 'content-encoding': 'gzip' }, bomb),
    '/sitemap.xml': bomb,
    '/deep': '<div>'.repeat(1_000_000),
    '/endless': endless,
    '/ok': '',
  });
  const { report } = await audited(['crawl', served.origin], {
    env: { NODE_OPTIONS: '--max-old-space-size=512' },
  });
  const tooLarge = 'it is larger than 50 MB (limits.document_mb)';
  expect(
    Object.fromEntries(report.pages.map(({ url, cause, outcome }) => [pathOf(url), cause ?? outcome])),
  ).toEqual({
    '/': 'checked',
    '/bomb': tooLarge,
    '/deep': 'its elements nest more than 50,000 deep (limits.nesting)',
    '/endless': tooLarge,
    '/ok': 'checked',
    '/sitemap.xml': tooLarge,
  });
});

test('a refused HEAD is confirmed with GET before a link is called broken', async () => {
  const served = await mockSite(
    http.head('*/a.png', () => new HttpResponse(null, { status: 405 })),
    http.get(/\/[ab]\.png$/, () => new HttpResponse('', { headers: { 'content-type': 'image/png' } })),
    http.get(/\d\/$/, () => HttpResponse.html('<img src=a.png><img src=b.png><img src=c.png alt=Gone>')),
  );
  expect(occurrences((await crawl(served)).report, 'broken_link')).toMatchObject([
    { url: 'c.png', text: 'Gone', column: 40 },
  ]);
});

test('another host never sees a header, by link or by redirect', async () => {
  const other = await site({ '*': '' });
  const served = await site({
    '/': links(`${other.origin}/linked`, '/out'),
    '/out': redirect(`${other.origin}/redirected`),
  });
  await crawl(
    served,
    '--header',
    'X-Preview-Key: k',
    '--basic-auth',
    'a:b',
    '--host',
    `127.0.0.1:${other.port}`,
  );
  expect(served.requests.every(({ headers }) => headers['x-preview-key'] === 'k')).toBe(true);
  expect(other.paths().sort()).toEqual(['/linked', '/redirected', '/robots.txt']);
  expect(other.requests.filter(({ headers }) => headers['x-preview-key'] ?? headers.authorization)).toEqual(
    [],
  );
});

test.each([
  ['one link, on pages that differ', (path) => path + links('www.example.net/terms/')],
  ['several links, on one and the same page', () => links('www.example.net/terms/', 'a/', 'b/')],
])('a trap is cut, and its link named: %s', async (_name, page) => {
  const served = await server((request, response) => routed({ '*': page(request.url) })(request, response));
  const { report } = await crawl(served);
  expect(served.requests.length).toBeLessThan(10);
  expect(report.pages.map(({ cause }) => cause)).toContainEqual(
    expect.stringMatching(/^a crawler trap.*“www.example.net\/terms\/”$/),
  );
  expect(report.run.hints.join()).toContain('--exclude');
});

test('pages that share bad footer links fit a small heap, also while reports are written', async () => {
  const footer = links(
    ...Array.from({ length: 20 }, (_, index) => `https://x.example/${'long '.repeat(40)}${index}`),
  );
  const served = await server((request, response) => {
    const page = Number(request.url!.slice(1));
    answer(
      Number.isNaN(page) ? 404 : 200,
      {},
      links(...[2 * page + 1, 2 * page + 2].filter((next) => next < 4000).map((next) => `/${next}`)) +
        prose(page) +
        footer,
    )(request, response);
  });
  const cwd = folder();
  const { code, stdout } = await hreflint(['crawl', served.origin], {
    cwd,
    env: { NODE_OPTIONS: '--max-old-space-size=64' },
  });
  expect([code, stdout]).toEqual([1, expect.stringContaining('and on 3,999 more pages')]);
});
