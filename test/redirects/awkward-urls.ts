import { join } from 'node:path';
import fc from 'fast-check';
import { folder } from '../support/index.js';

const PIECES = [
  ...[
    ' ',
    'ü',
    '%c3%a4',
    '茶',
    '☕',
    '%25',
    '%2520',
    '+',
    '%2B',
    '[',
    ']',
    '(',
    ')',
    '$',
    '$1',
    '${uri}',
    '%24',
    '%251',
  ],
  ...[
    ';',
    '"',
    "'",
    '%5C',
    '.',
    '*',
    '^',
    '|',
    '{2}',
    '&',
    '=',
    '%3F',
    '%23',
    '%FC',
    '%2F',
    '~',
    ',',
    ':',
    '@',
    '<',
    '`',
    'a',
    'B',
  ],
  '%25%7BENV:X%7D',
];
const word = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 })
  .map((pieces) => `x${pieces.join('')}y`);
const query = fc.option(
  word.map((value) => `?q=${value}`),
  { nil: '', freq: 2 },
);

export const PAIRS = [
  ...PIECES.map((piece, index) => [`/p${index}/a${piece}b`, `/new/a${piece}b`]),
  ...fc
    .sample(fc.tuple(word, query, word, query), { seed: 19, numRuns: 150 })
    .map(([from, fromQuery, to, toQuery], index) => [
      `/s${index}/${from}${fromQuery}`,
      `/new/${to}${toQuery}`,
    ]),
  ['/about.html', '/about'],
  ['/Case', '/new/upper'],
  ['/case', '/new/lower'],
  ['/docs/index.html', '/docs/'],
  ['/?page_id=7', '/new/seven'],
  ['/item?id=1', '/new/one'],
  ['/item?id=1&lang=de', '/new/eins'],
  ['/item', '/new/items'],
  ['/new/list', '/new/list?sort=a'],
  ['/new/view?print', '/new/view'],
  ['/faq', '/new/help#faq'],
  ['/a.b', '/new/dot'],
  ['/a+b', '/new/plus'],
  ['/search?q=green tea', '/new/tea'],
];
export const NEAR_MISSES = [
  ...[
    '/aXb',
    '/a.b/',
    '/a.bc',
    '/x/a.b',
    '/A.B',
    '/CASE',
    '/x%09/x%09301%20/evil',
    '/a%20b',
    '/aab',
    '/a.b%0A',
    '/docs/',
    '/?page_id=70',
    '/?xpage_id=7',
    '/',
  ],
  ...[
    '/search?q=green%2Btea',
    '/search?q=green%20teas',
    '/search',
    '/new/list?sort=b',
    '/new/view?prints',
    '/p0/ab',
    '/p5/a%2525b',
  ],
  `/p${PIECES.indexOf('%2F')}/a/b`,
  `/p${PIECES.indexOf('%2520')}/a%20b`,
  `/p${PIECES.indexOf('{2}')}/aab`,
  `/p${PIECES.indexOf('*')}/aaab`,
];

export const planOf = (pairs) =>
  join(
    folder({
      'plan.csv': [
        'old,new,status',
        ...pairs.map((pair) => pair.map((url) => `"${url.replaceAll('"', '""')}"`)),
      ].join('\n'),
    }),
    'plan.csv',
  );
