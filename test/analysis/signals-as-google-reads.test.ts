// Search signals, as Google's documentation describes them.
import { expect, test } from 'vitest';
import { parseRobots } from '../../src/crawl/robots-rules.js';
import { readSitemap } from '../../src/document/extract/sitemap.js';
import { check, crawl } from '../../src/index.js';
import { answer, folder, links, occurrences, pageAt, pathOf, site } from '../support/index.js';

const checked = (files) => check(folder(files), { base_url: 'https://example.com/' });
const alternate = (code, path) => `<link rel=alternate hreflang="${code}" href="https://example.com${path}">`;

test('a language tag is valid in any letter case', async () => {
  const codes = ['zh-hans', 'sr-latn', 'ZH-HANT-tw', 'zh-abcd'];
  const report = await checked({ 'index.html': codes.map((code) => alternate(code, `/${code}`)).join('') });
  expect(occurrences(report, 'invalid_hreflang_code').map(({ values }) => values.hreflang)).toEqual([
    'zh-abcd',
  ]);
});

test('the headers of a download count', async () => {
  const pdf = (headers) => (request, response) =>
    answer(200, { 'content-type': 'application/pdf', ...headers(`http://${request.headers.host}`) })(
      request,
      response,
    );
  const alternates = (origin) => ({
    link: ['de', 'en'].map((code) => `<${origin}/${code}.pdf>; rel=alternate; hreflang=${code}`).join(', '),
  });
  const { origin } = await site({
    '/': links('/copy.pdf', '/de.pdf', '/lost.pdf'),
    '/paper': 'The paper',
    '/sitemap.xml': 'ORIGIN/hidden.pdf\nORIGIN/copy.pdf\nORIGIN/de.pdf',
    '/hidden.pdf': pdf(() => ({ 'x-robots-tag': 'noindex' })),
    '/copy.pdf': pdf((own) => ({ link: `<${own}/paper>; rel="canonical"` })),
    '/lost.pdf': pdf((own) => ({ link: `<${own}/gone>; rel="canonical"` })),
    '/de.pdf': pdf(alternates),
    '/en.pdf': pdf(alternates),
  });
  const report = await crawl(origin);
  const found = (code) =>
    occurrences(report, code).map(({ url, values }) => `${pathOf(url)} ${values.cause ?? ''}`.trim());
  expect(found('unsuitable_sitemap_url')).toEqual(['/hidden.pdf noindex', '/copy.pdf canonical']);
  expect([found('broken_link'), found('hreflang_no_return')]).toEqual([['/gone'], []]);
  expect(pageAt(report, '/copy.pdf')).toMatchObject({ kind: 'asset', canonical: `${origin}/paper` });
});

test.each(['hreflang=de', 'lang=de', 'media=print', 'type=text/html'])(
  'a canonical with %s does not count',
  async (attribute) => {
    const html = `<link rel=canonical href="https://example.com/"><link rel=canonical ${attribute} href="https://example.com/a.html">`;
    expect((await checked({ 'index.html': html, 'a.html': '' })).findings).toEqual([]);
  },
);

test.each([
  ['2020-09-21', true],
  ['25-Aug-2007 15:00:00 EST, nofollow', true],
  ['Friday, 25-Jun-10 15:00:00 GMT', true],
  ['Fri, 25 Jun 2010 15:00:00 GMT', true],
  ['2999-01-01T00:00:00Z', false],
  ['1', false],
])('unavailable_after: %s means noindex: %s', async (date, noindex) => {
  const { origin } = await site({
    '/': links('/meta', '/header'),
    '/meta': `<meta name=robots content="max-snippet:5, unavailable_after: ${date}">Meta`,
    '/header': answer(200, { 'x-robots-tag': `googlebot: unavailable_after: ${date}` }, 'Header'),
  });
  const report = await crawl(origin);
  expect(['/meta', '/header'].map((path) => pageAt(report, path).noindex)).toEqual([noindex, noindex]);
});

test.each([
  ['<urlset xmlns="https://www.sitemaps.org/schemas/sitemap/0.9">', 1],
  ["<s:urlset xmlns='urn:other' xmlns:s='http://www.sitemaps.org/schemas/sitemap/0.9'>", 0],
  [
    '<urlset xmlns:xhtml="http://www.w3.org/1999/xhtml"\n xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
    0,
  ],
])('the namespace of %s gives %i findings', async (root, total) => {
  const report = await checked({
    'index.html': '',
    'sitemap.xml': `${root}<url><loc>https://example.com/</loc></url>`,
  });
  expect(occurrences(report, 'malformed_sitemap')).toHaveLength(total);
});

test('Crawl-delay does not end a group, and holds only for the agents above it', () => {
  const text = 'User-agent: Googlebot\nCrawl-delay: 9\n\nUser-agent: hreflint\nDisallow: /private';
  const [google, ours] = ['Googlebot', 'hreflint'].map((agent) => parseRobots(text, agent));
  expect([google.allows('/private'), google.crawlDelaySeconds, ours.crawlDelaySeconds]).toEqual([
    false,
    9,
    undefined,
  ]);
});

test.each([
  `<feed><link rel="self" href="/feed"/><link href="/"/><entry><link href="/edit" rel="edit"/><link href="/post"/>
    <link rel="replies" href="/comments"></link><source><link href="/elsewhere"/></source></entry><link href="/after"/></feed>`,
  '<rss><channel><link>/</link><atom:link rel="self" href="/feed"/><item><title/><link>/post</link></item></channel></rss>',
])('in a feed, only an entry’s own link is a page (%#)', (feed) => {
  const pages = readSitemap(feed)!.links.filter(({ role }) => role !== 'reference');
  expect(pages.map(({ written }) => written.text)).toEqual(['/post']);
});
