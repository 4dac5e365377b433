import fc from 'fast-check';
import { expect, test } from 'vitest';
import { htmlExtractor } from '../../src/document/extract/html/links.js';
import { byBothPaths, extract, takesFastPath } from '../support/oracle.js';
import { cases } from '../support/effort.js';

const NAMES =
  `a a a b span p div nav header main ul li dl dd table tbody tr td caption col h1 h2 form button select option
  pre object svg svg g title desc style script foreignObject math mi template textarea iframe noscript html head body
  frameset frame image img br link`.split(/\s+/);
const ATTRIBUTES = [
  ...[
    '',
    '',
    '',
    '',
    '/',
    ' href=a',
    ' href="b&amp;c" name=n',
    ' xlink:href=d href=e',
    " src='f' alt='&lt;'",
    ' id=i',
    ' id="j&amp;"',
  ],
  ...[
    ' role=navigation',
    ' style="background:url(g)"',
    ' background=h',
    ' action=k',
    ' shadowrootmode=open',
    ' srcdoc="<img src=l>"',
  ],
];
const TEXTS = [
  'x',
  ' ',
  '\r\n',
  '&amp;',
  '&am',
  'p;',
  'url(m&amp;n)',
  '<![CDATA[ > <img src=o> ]]>',
  '<!-- -->',
  '<',
  '\0',
];

const name = fc.constantFrom(...NAMES);
const attribute = fc.constantFrom(...ATTRIBUTES);
const stray = fc.oneof(
  fc.tuple(name, attribute).map(([tag, more]) => `<${tag}${more}>`),
  name.map((tag) => `</${tag}>`),
);
const WRAPPERS = [
  ['', ''],
  ['', ''],
  ['<ul><li>', '</ul>'],
  ['<table><tr><td>', '</table>'],
  ['<a href=q>', '</a>'],
];
/** Trees with a stray tag here and there, since pure soup hardly ever takes the fast path. */
const { content } = fc.letrec((tie) => ({
  content: fc
    .array(fc.oneof({ maxDepth: 4 }, fc.constantFrom(...TEXTS), stray, tie('element'), tie('element')), {
      maxLength: 4,
    })
    .map((pieces) => pieces.join('')),
  element: fc
    .tuple(fc.constantFrom(...WRAPPERS), name, attribute, tie('content'))
    .map(([[before, after], tag, more, inside]) => `${before}<${tag}${more}>${inside}</${tag}>${after}`),
}));

test('the fast path gives what cheerio gives, in foreign content, templates and tables too', () => {
  let compared = 0;
  const property = fc.property(content, (soup) => {
    const html = `${soup}<a href=z>z</a>`;
    if (!takesFastPath(html)) return;
    const { fast, tree } = byBothPaths(html);
    compared++;
    expect(fast).toEqual(tree);
  });
  fc.assert(property, { seed: 15, numRuns: cases(15_000) });
  expect(compared).toBeGreaterThan(cases(4000));
});

const urlsIn = (html) => extract(html).links.map(({ written }) => written.text);

test.each([
  ['<svg><p><script>"<a href=no>"</script><textarea><img src=no></textarea><a href=a>', ['a']],
  [
    '<svg><style>a { fill: url("a?b&amp;c") } <![CDATA[ b { fill: url("d&amp;") } ]]></style></svg>',
    ['a?b&c', 'd&amp;'],
  ],
  ['<iframe srcdoc="<a href=&quot;a?b&amp;amp;c&quot;>"></iframe>', ['a?b&c']],
  ['<table background=a><tr><td background=b><div background=no>', ['a', 'b']],
  ['<p><a href=a>one<p>two</a><b><a href=b><div></b>', ['a', 'b']],
  ['<frameset><frame src=a></frameset><a href=no>', ['a']],
  ['<form role=main><b></form><a href=a></a>', ['a']],
  ['text<body background="a?b&amp;c">', ['a?b&c']],
])('%j holds %j', (html, urls) => {
  expect(urlsIn(html)).toEqual(urls);
});

test('a link in srcdoc has its place in the outer page', () => {
  const html = '<iframe srcdoc="&lt;a href=&quot;here&quot;>"></iframe>';
  expect(extract(html).links[0].written.start).toBe(html.indexOf('here'));
});

test('deep nesting is refused, also where it needs the tree', () => {
  const extractors = (['auto', 'cheerio'] as const).map((parser) =>
    htmlExtractor({ attributes: [], maxNesting: 5000, parser }),
  );
  for (const html of [
    '<div>'.repeat(5001),
    `<math></math>${'<span><div></span>'.repeat(20_000)}`,
    '<b>'.repeat(5001),
  ])
    for (const read of extractors) expect(() => read(html)).toThrow('limits.nesting');
  expect(() => extract('<div>'.repeat(50_001))).toThrow('limits.nesting');
  expect(urlsIn(`${'<div>'.repeat(49_000)}<a href=a></a>`)).toEqual(['a']);
});

test('more names than are remembered, and long or non-ASCII ones, are read like any other', () => {
  const names = Array.from({ length: 6000 }, (_, index) => `x-${index}`).concat('x'.repeat(3000), 'x-é');
  const html = names.map((name) => `<${name} ${name}=1><a ${name} href="${name}"></a></${name}>`).join('');
  expect(takesFastPath(html)).toBe(true);
  expect(urlsIn(html)).toEqual(names);
});
