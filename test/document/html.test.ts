import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { answer, folder, links, occurrences, outcomes, site, urlsWith } from '../support/index.js';
import { bothReadings, extract } from '../support/oracle.js';

const urlsOf = (html) => extract(html).links.map(({ written }) => written.text);
const lint = (html, options = {}) => check(folder({ 'index.html': html }), options);

test.each([
  [
    '<a href="/s?a=1&amp;b=2&copy=3"><a href="&#109;ailto:a@example.com">',
    ['/s?a=1&b=2&copy=3', 'mailto:a@example.com'],
  ],
  ['<img srcset="/i/w_80,h_60/a.png 1x,\n /b.png 2x,">', ['/i/w_80,h_60/a.png', '/b.png']],
  [
    '<source srcset="/a.png, /b.png 2x,/c.png"><link imagesrcset="/d.png 9w">',
    ['/a.png', '/b.png', '/c.png', '/d.png'],
  ],
  [
    '<!-- <a href=/a> --><script>"<a href=/b>"</script><textarea><a href=/c></textarea><title><a href=/d></title>',
    [],
  ],
  ['<template><template></template><a href=/a></template><a :href=/b data-href=/c><div href=/d>', []],
  ['<template shadowrootmode=open><a href=/a></template>', ['/a']],
  [
    '<noscript><img src=/a></noscript><svg><use href=/b /><image xlink:href="/c"/><title/><a href=/d></a></svg>',
    ['/a', '/b', '/c', '/d'],
  ],
  [
    '<style>@import "/a"; @import url(/b); p { background: URL( "/c" ), image-set("/d" 1x) } /* url(/e) */</style>',
    ['/a', '/b', '/c', '/d'],
  ],
  [
    `<style>@namespace url(http://n.example); p { content: "url(/x)"; mask: url("data:,<a b='url(/y)'>") }</style>`,
    [`data:,<a b='url(/y)'>`],
  ],
  ['<p style="background: url(&quot;/a\\20 b&quot;)">', ['/a b']],
  ['<a href="/good" HREF="/bad one">', ['/good']],
  [
    `<meta http-equiv=Refresh content="0; URL='/next'"><meta http-equiv=refresh content="0,/next"><meta http-equiv=refresh content="45">`,
    ['/next', '/next'],
  ],
  ['<a href=" /a\u00a0\n">', ['/a\u00a0']],
  [
    '<video poster=/a></video><form action=/b><button formaction=/c></form><q cite=/d></q><object data=/e></object><a ping="/f /g">',
    ['/a', '/b', '/c', '/d', '/e', '/f', '/g'],
  ],
  [
    '<meta property=og:image content=/a><meta name=twitter:image content=/b><meta property=og:image:alt content="c d">',
    ['/a', '/b'],
  ],
  [
    '<script type="application/ld+json">{"@context":"https://schema.org","name":"url","url":"\\/a","sameAs":["/b","/c"],"logo":{"caption":"x y","url":"/d"},"target":"/s?q={q}"}</script>',
    ['/a', '/b', '/c', '/d'],
  ],
])('%j holds %j', (html, urls) => {
  expect(urlsOf(html)).toEqual(urls);
});

test.each([
  '<a href=a>1<a href=b>2<table><tr><td><a href=c></table><iframe src=d><a href=no></iframe><script src=e /><a href=no></script>',
  '<svg><foreignObject><style><a href=no></style><a href=a></a></foreignObject><style/><a href=b /></svg><a href="c\r\nd\0">',
])('the extractor agrees with default cheerio on %j', (html) => {
  const { ours, oracle } = bothReadings(html);
  expect(ours).toEqual(oracle);
});

test.each([
  ['<!-- a\r\nb\r\n<a href="#a b"> -->\r\n🦙<a href="#a b">', 4, 14],
  ['<a href="#&amp;&#x1F999;&lt;">', 1, 25],
  ['<a\nhref="\n  #a|">', 3, 5],
  ['<img srcset="a.png 1x,\n  b|.png 2x">', 2, 4],
  ['<p style="background:url(&quot;\\41 |&quot;)">', 1, 36],
  ['<script type="application/ld+json">\n{"url":"\\/\\u0041 b"}</script>', 2, 17],
])('in %j the offending character is at %i:%i', async (html, line, column) => {
  expect(occurrences(await lint(html), 'invalid_characters')).toMatchObject([{ line, column }]);
});

test('a link knows its text and its region', () => {
  const html = `<header><nav><ul><li><a href=a> Tea &amp;\n <b>cake</b></a></ul></nav><a href=b><img alt=Logo></a></header>
    <main><p><a href=c aria-label=Close></a></main><div role=contentinfo><a href=d>D</div><a href=e>E</a>`;
  expect(extract(html).links.map(({ text, region }) => [text, region])).toEqual([
    ['Tea & cake', 'nav'],
    ['Logo', 'header'],
    ['Close', 'main'],
    ['D', 'footer'],
    ['E', undefined],
  ]);
});

test('many unclosed paragraphs are not deep nesting', () => {
  expect(urlsOf(`${'<p>x<li>y'.repeat(60_000)}<a href=a>`)).toEqual(['a']);
});

test('the first base counts, and the scope does not move with it', async () => {
  const other = await site({});
  const server = await site({
    '/': `<base href="/v2/"><base href="/v3/">${links('a')}`,
    '/v2/a': `<base href="${other.origin}/">${links('b')}`,
  });
  expect(outcomes(await crawl(server.origin))).toEqual({ '/': 'checked', '/v2/a': 'checked' });
  expect(other.requests).toEqual([]);
});

test('a header resolves against the page, whatever its base', async () => {
  const server = await site({
    '/': answer(200, { link: '<next>; rel=next' }, '<base href="/v2/">'),
    '/next': '',
  });
  expect(outcomes(await crawl(server.origin))).toEqual({ '/': 'checked', '/next': 'checked' });
});

test('hints to the browser and form actions are linted, never requested', async () => {
  const server = await site({
    '/': '<link rel=preconnect href="/a b"><link rel=dns-prefetch href="/c d"><form action="/e f"></form><a ping="/g|">',
  });
  expect(urlsWith(await crawl(server.origin), 'invalid_characters')).toEqual(['/a b', '/c d', '/e f', '/g|']);
  expect(server.paths()).toEqual(['/robots.txt', '/', '/sitemap.xml']);
});

test("the site's stylesheets and its headers are read", async () => {
  const server = await site({
    '/': answer(200, {
      link: '</a b.css>; rel=stylesheet, </de/>; rel="alternate"; hreflang=de',
      refresh: '5; url=/n|',
    }),
    '/a%20b.css': '\n.x { background: url(my image.png) }',
  });
  const report = await crawl(server.origin);
  expect(occurrences(report, 'invalid_characters')).toMatchObject([
    { url: '/a b.css', element: 'header', attribute: 'link', line: null },
    { url: '/n|', attribute: 'refresh' },
    { url: 'my image.png', line: 2, column: 24 },
  ]);
  expect(urlsWith(report, 'relative_hreflang')).toEqual(['/de/']);
});

const latin1 = (html) => Buffer.from(html, 'latin1');

test.each([
  ['a BOM over the header', 'windows-1252', Buffer.from('\ufeff<meta charset=koi8-r><a href="#ü€">')],
  ['the header over a meta', 'windows-1252', latin1('<meta charset=koi8-r><a href="#\xfc\x80">')],
  ['a meta over an unknown label', 'klingon', latin1('<meta charset=iso-8859-1><a href="#\xfc\x80">')],
  ['UTF-8 by default', '', Buffer.from('<a href="#ü€">')],
  ['UTF-16', '', Buffer.from('\ufeff<a href="#ü€">', 'utf16le')],
])('encodings: %s', async (_name, charset, body) => {
  const server = await site({ '/': answer(200, { 'content-type': `text/html; charset=${charset}` }, body) });
  expect(urlsWith(await crawl(server.origin), 'unencoded_non_ascii')).toEqual(['#ü€']);
});

test('a legacy page has its query requested in its own encoding, and its path in UTF-8', async () => {
  const server = await site({ '/': latin1('<meta charset=shift_jis><a href="/\x93\xfa?q=\x93\xfa">') });
  const report = await crawl(server.origin);
  expect(server.paths()).toContain('/%E6%97%A5?q=%93%FA');
  expect(occurrences(report, 'unencoded_non_ascii')[0].suggestion?.url).toBe('/%E6%97%A5?q=日');
});

test('the config adds attributes and leaves out parts of a page', async () => {
  const html =
    '<div data-src="#a b"></div><ul id=comments><li><a href="#c d"></a></ul><a class=ad href="#e f"></a><a href="#g h">';
  const report = await lint(html, { attributes: ['data-src'], ignore_selectors: ['#comments', 'a.ad'] });
  expect(urlsWith(report, 'invalid_characters')).toEqual(['#a b', '#g h']);
  await expect(lint('', { ignore_selectors: ['a[['] })).rejects.toThrow('is not a CSS selector');
});
