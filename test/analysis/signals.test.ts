import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import {
  answer,
  folder,
  links,
  occurrences,
  pageAt,
  pathOf,
  redirect,
  site,
  urlsWith,
} from '../support/index.js';

const canonical = (url) => `<link rel=canonical href="${url}">`;
const alternates = (byCode) =>
  Object.entries(byCode)
    .map(([code, url]) => `<link rel=alternate hreflang="${code}" href="ORIGIN${url}">`)
    .join('');
const NOINDEX = '<meta name=robots content=noindex>';
const HOME = links('/');
const sitemap = (...entries) =>
  `<urlset>${entries.map((entry) => `<url>${entry.startsWith('<') ? entry : `<loc>${entry.replace(/^\//, 'ORIGIN/')}</loc>`}</url>`).join('\n')}</urlset>`;
const inSitemap = (byCode) =>
  alternates(byCode).replace(/<link rel=alternate([^>]*)>/g, '<xhtml:link rel="alternate"$1/>');

async function crawled(routes, options = {}) {
  return crawl((await site(routes)).origin, { retries: 0, ...options });
}
const pagesWith = ({ findings }, code) =>
  findings.filter((finding) => finding.code === code).map(({ page }) => pathOf(page));
const said = (report, code) =>
  occurrences(report, code).map(({ url, note, suggestion }) =>
    [url, note, suggestion?.url].join(' | ').replace(/http:\/\/127[\d.:]+/g, ''),
  );

const UNSUITABLE = {
  '/robots.txt': 'User-agent: Googlebot\nDisallow: /blocked',
  '/sitemap.xml': sitemap('/moved', '/hidden', '/by-header', '/copy', '/blocked', '/fine', '/gone'),
  '/moved': redirect('/copy', 302),
  '/hidden': NOINDEX + HOME,
  '/by-header': answer(200, { 'x-robots-tag': 'noindex' }, HOME),
  '/copy': canonical('/fine') + HOME,
  '/blocked': HOME,
  '/fine': canonical('/fine') + HOME,
};

test('an unsuitable URL is named with its cause and the URL to use, and a missing one with its role', async () => {
  const report = await crawled({ ...UNSUITABLE, '/': links('/copy', '/copy?a') });
  expect(said(report, 'unsuitable_sitemap_url')).toEqual([
    '/moved | redirects to /copy | /fine',
    '/hidden | is noindex | ',
    '/by-header | is noindex | ',
    '/copy | names /fine as its canonical | /fine',
    '/blocked | is blocked for Googlebot by robots.txt | ',
  ]);
  expect(said(report, 'broken_link')).toContain('/gone | a sitemap’s entry: answers 404 | ');
  expect(urlsWith(report, 'link_to_non_canonical')).toEqual(['/copy']);
  expect(pageAt(report, '/copy')).toMatchObject({
    depth: 1,
    inlinks: 1,
    noindex: false,
    in_sitemap: true,
    canonical: expect.stringMatching(/\/fine$/),
  });
  expect(pageAt(report, '/fine').inlinks).toBe(0);
});

test('on a site whose start page is noindex, one hint stands for those causes', async () => {
  const report = await crawled({ ...UNSUITABLE, '/': NOINDEX + links('/copy') });
  expect(urlsWith(report, 'unsuitable_sitemap_url').map(pathOf)).toEqual(['/moved', '/copy']);
  expect(report.run.hints).toEqual([expect.stringContaining('The start page is noindex')]);
});

test('production URLs are judged on staging, and http is a fault where production is https', async () => {
  const { origin } = await site({
    '/': canonical('http://example.com/') + links('/a', '/b'),
    '/a': canonical('https://example.com/old') + HOME,
    '/b': NOINDEX + canonical('https://example.com/b') + HOME,
    '/old': redirect('https://example.com/a'),
  });
  const report = await crawl(origin, { map_origin: { 'https://example.com': origin } });
  expect(said(report, 'unsuitable_canonical')).toEqual([
    'http://example.com/ | is http on an https site | https://example.com/',
    'https://example.com/old | redirects to /a | https://example.com/a',
  ]);
});

test.each([
  ['<head><div></div>CANONICAL</head>', true],
  ['<head><title>a</title>text CANONICAL', true],
  ['<body><noscript>CANONICAL</noscript>', true],
  ['<head><noscript><img src=data:,></noscript>CANONICAL</head>', false],
  ['<head></head>CANONICAL<body>', false],
])('a browser’s tree says whether the canonical of %s is outside the head', async (html, isOutside) => {
  const report = await check(
    folder({ 'index.html': html.replace('CANONICAL', canonical('https://example.com/a')) }),
  );
  expect([
    'canonical_outside_head' in report.summary.by_code,
    report.pages[0].canonical === undefined,
  ]).toEqual([isOutside, isOutside]);
});

test('a header and the head must agree on the canonical', async () => {
  const page = (url) => answer(200, { link: `<${url}>; rel=canonical` }, canonical('/%c3%a9') + links('/a'));
  const report = await crawled({ '/': page('/%C3%A9'), '/a': page('/other'), '*': HOME });
  expect(pagesWith(report, 'conflicting_canonicals')).toEqual(['/a']);
});

const CLUSTER = {
  '/':
    alternates({ en: '/', de: '/de', fr: '/fr', it: '/it', es: '/es' }) +
    '<link rel=alternate hreflang=xx type=application/rss+xml href=/feed>' +
    links('/?a'),
  '/?a': canonical('/') + alternates({ en: '/', es: '/es' }) + HOME,
  '/de': answer(
    200,
    { link: '</en>; rel=alternate; hreflang=en, </de>; rel=alternate; hreflang=de_DE' },
    HOME,
  ),
  '/en': redirect('/'),
  '/fr': HOME,
  '/it': alternates({ en: '/', nl: '/nl' }) + HOME,
  '/es': HOME,
  '/nl': HOME,
  '/feed': HOME,
};

test('a return link counts by any method, and each fault is on the link that has it', async () => {
  const report = await crawled({
    ...CLUSTER,
    '/sitemap.xml': sitemap(
      `${inSitemap({ en: '/', fr: '/fr', es: '/es' })}<loc>ORIGIN/fr</loc>`,
      `<loc>ORIGIN/it</loc>${inSitemap({ nl: '/fr', it: '/it' })}`,
    ),
  });
  expect(said(report, 'hreflang_no_return')).toEqual([
    '/es | does not name / in return | ',
    '/nl | does not name /it in return | ',
    '/es | does not name /fr in return | ',
    '/fr | does not name /it in return | ',
  ]);
  expect(said(report, 'conflicting_hreflang')).toEqual(['/fr | “nl” also stands for /nl | ']);
  expect(said(report, 'invalid_hreflang_code')).toEqual([
    '/de | hreflang="de_DE" is not valid; probably "de-DE" | ',
  ]);
  expect(pagesWith(report, 'hreflang_no_self')).toEqual(['/it']);
  expect(pagesWith(report, 'unsuitable_hreflang')).toEqual(['/de']);
});

test.each([
  [{ '/robots.txt': 'Sitemap: ORIGIN/map.xml', '/map.xml': answer(503) }, {}],
  [{}, { find_sitemaps: false }],
  [{}, { max_pages: 1 }],
])('a return link that may have gone unread is not missed (%#)', async (routes, options) => {
  expect(urlsWith(await crawled({ ...CLUSTER, ...routes }, options), 'hreflang_no_return')).toEqual([]);
});

const LISTED = {
  '/': canonical('/') + links('/a', '/old', '/unlisted', '/b/index.html') + '<link rel=next href=/orphan>',
  '/sitemap.xml': sitemap('/', '/a', '/moved', '/orphan', '/b/'),
  '/old': redirect('/moved'),
  '/b/index.html': canonical('/b/') + HOME,
  ...Object.fromEntries(
    ['/a', '/moved', '/orphan', '/unlisted', '/b/'].map((path) => [path, canonical(path) + links('/', path)]),
  ),
};

test('orphans and unlisted pages are found in a whole crawl, and in no other', async () => {
  const found = async (routes, options?) => {
    const report = await crawled({ ...LISTED, ...routes }, options);
    return [pagesWith(report, 'orphan_page'), pagesWith(report, 'missing_from_sitemap')];
  };
  expect(await found({})).toEqual([['/orphan'], ['/unlisted']]);
  expect(await found({}, { exclude: ['/a'] })).toEqual([[], []]);
  expect(await found({}, { max_pages: 5 })).toEqual([[], []]);
  expect(await found({ '/a': answer(503) })).toEqual([[], []]);
  expect(await found({ '/a': '<script src=/app.js></script>' })).toEqual([[], ['/unlisted']]);
});

test('files show the same, whichever of its URLs a file is named by', async () => {
  const files = {
    'index.html':
      canonical('ORIGIN/') +
      alternates({ en: '/', de: '/de/', fr: '/fr' }) +
      links('/de/', '/fr.html', '/private/'),
    'de/index.html': canonical('ORIGIN/de/') + alternates({ en: '/index.html', de: '/de/' }),
    'fr.html': canonical('ORIGIN/fr'),
    'lost.html': canonical('ORIGIN/lost') + links('/lost'),
    'private/index.html': '',
    'robots.txt': 'User-agent: *\nDisallow: /private',
    'sitemap.xml': sitemap('/', '/de/', '/lost', '/private/', 'http://example.com/de/'),
  };
  const root = folder(
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, text.replaceAll('ORIGIN', 'https://example.com')]),
    ),
  );
  const report = await check(root, { base_url: 'https://example.com/' });
  expect(report.findings.map(({ page, code, n }) => `${pathOf(page)} ${code} ${n}`)).toEqual([
    '/fr.html missing_from_sitemap 1',
    '/index.html hreflang_no_return 1',
    '/index.html link_to_non_canonical 1',
    '/lost.html orphan_page 1',
    '/sitemap.xml insecure_link 1',
    '/sitemap.xml unsuitable_sitemap_url 2',
  ]);
  expect(pageAt(report, '/de/index.html')).toMatchObject({ inlinks: 1, in_sitemap: true });
});

test('a sitemap is malformed by its size or a raw ampersand', async () => {
  const entries = (total) => 'https://other.example/\n'.repeat(total);
  const report = await check(
    folder({
      'sitemap-full.txt': entries(50_000),
      'sitemap-long.txt': entries(50_001),
      'sitemap-huge.xml': Buffer.alloc(50 * 1024 * 1024 + 1, ' '),
      'sitemap.xml': sitemap(
        'https://a.example/?a&amp;b',
        '<loc><![CDATA[https://a.example/?c&d]]></loc>',
        'https://a.example/?e&f',
      ),
    }),
  );
  expect(said(report, 'malformed_sitemap')).toEqual([
    '/sitemap-huge.xml | over 50 MB | ',
    '/sitemap-long.txt | over 50,000 URLs | ',
    'https://a.example/?e&f | an & that is not written as &amp; | ',
  ]);
});

test('a chain is listed with its end, but a login is not suggested', async () => {
  const report = await crawled({
    '/': links('/a#x', '/account'),
    '/a': redirect('/b'),
    '/b': redirect('/c', 307),
    '/account': redirect('/account/'),
    '/account/': redirect('/login?next=/account/', 302),
    '/c': `<p id=x>${HOME}`,
    '/login?next=/account/': HOME,
  });
  expect(said(report, 'redirect_chain')).toEqual([
    '/a#x | 301 to /b, then 307 to /c | /c#x',
    '/account | 301 to /account/, then 302 to /login?next=/account/ | ',
  ]);
});
