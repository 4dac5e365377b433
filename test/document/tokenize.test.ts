import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bothReadings, extract } from '../support/oracle.js';
import { cases } from '../support/effort.js';

const SYNTAX = `< < > > / = " ' - -- ! ? x é 丼 <!-- --> --!> </ <! <![CDATA[ ]]>`.split(' ');
const TAGS = 'script style title textarea xmp noembed noframes div SCRIPT'
  .split(' ')
  .flatMap((name) => [`<${name}`, `<${name}>`, `</${name}`, `</${name}>`]);
const LINKS = ['<img src=a>', '<img src="b">', "<IMG SRC='c'/>", '<img ', ' src', ' src=d'];
const soup = fc
  .array(
    fc.oneof(
      fc.constantFrom(...SYNTAX, ' ', '\n', '\f'),
      fc.constantFrom(...TAGS),
      fc.constantFrom(...LINKS),
    ),
    { maxLength: 16, size: 'max' },
  )
  .map((pieces) => pieces.join(''));

test('tag soup has the links that parse5 finds in it', () => {
  let links = 0;
  const property = fc.property(soup, (html) => {
    const { ours, oracle } = bothReadings(html);
    links += oracle.length;
    expect(ours).toEqual(oracle);
  });
  fc.assert(property, { seed: 3986, numRuns: cases(10_000) });
  expect(links).toBeGreaterThan(cases(2000));
});

test.each([
  ['<script><!-- <script> </script> <img src=no> --></script><img src=a>', ['a']],
  ['<script><!-- </script><img src=a>', ['a']],
  ['<!--><img src=a><!---><img src=b><!-- --!><img src=c><!--!><img src=no>', ['a', 'b', 'c']],
  ['</div title="><img src=no>"><img src=a>', ['a']],
  ['<svg><![CDATA[ > <a href=no> ]]></svg><![CDATA[ > <img src=a> ]]>', ['a']],
  ['<img src=a><plaintext></plaintext><img src=no>', ['a']],
  ['<img src=a><img src="no', ['a']],
  ['<img src=a><img src=no', ['a']],
])('%j holds %j, as parse5 agrees', (html, urls) => {
  expect(bothReadings(html)).toEqual({ ours: urls, oracle: urls });
});

test('nothing of one page reaches the next', () => {
  const linksOf = (html) => extract(html).links.map(({ written, region }) => [written.text, region]);
  const names = Array.from({ length: 600 }, (_, index) => `<x-${index}>`).join('');
  for (const before of ['<div><nav><a href="long, and never closed">', names]) {
    extract(before);
    expect(linksOf('<footer></div></nav><a href=a></footer><a href="b')).toEqual([['a', 'footer']]);
  }
  expect(() => extract('<div>'.repeat(50_001))).toThrow('limits.nesting');
  expect(linksOf('<footer></div><a href=a>')).toEqual([['a', 'footer']]);
});

test('a page of several megabytes is read to its end', () => {
  expect(extract(`${'<p>é'.repeat(400_000)}<a href=a>`).links).toMatchObject([
    { written: { text: 'a', start: 1_600_008 } },
  ]);
});
