import { get } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect } from 'vitest';
import { exportRedirects, verifyRedirects } from '../../src/index.js';
import { folder, pathOf } from '../support/index.js';
import { testWith } from '../support/programs.js';
import { webServer } from '../support/web-servers.js';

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

const PAIRS = [
  ...PIECES.map((piece, index) => [`/p${index}/a${piece}b`, `/new/a${piece}b`]),
  ...fc
    .sample(fc.tuple(word, query, word, query), { seed: 19, numRuns: 150 })
    .map(([from, fromQuery, to, toQuery], index) => [
      `/s${index}/${from}${fromQuery}`,
      `/new/${to}${toQuery}`,
    ]),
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
const NEAR_MISSES = [
  ...[
    '/aXb',
    '/a.b/',
    '/a.bc',
    '/x/a.b',
    '/A.B',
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

const planOf = (pairs) =>
  join(
    folder({
      'plan.csv': [
        'old,new',
        ...pairs.map((pair) => pair.map((url) => `"${url.replaceAll('"', '""')}"`)),
      ].join('\n'),
    }),
    'plan.csv',
  );

function locationOf(origin, path, host?) {
  return new Promise((resolve, reject) =>
    get(origin, { path, headers: host && { host } }, (response) =>
      resolve(response.resume().headers.location),
    ).on('error', reject),
  );
}

describe.each([
  { kind: 'nginx', as: 'nginx', program: 'nginx' },
  { kind: 'apache', as: 'apache', program: 'apache2' },
  { kind: 'htaccess', as: 'apache', program: 'apache2' },
] as const)('$kind', ({ kind, as, program }) => {
  const test = testWith(program);

  test('the rules for awkward URLs prove their plan, and catch no near miss', async () => {
    const plan = planOf(PAIRS);
    const { text, rules, hints } = await exportRedirects(plan, { as });
    expect([rules, hints]).toEqual([PAIRS.length, []]);
    const site = await webServer(kind, text);
    const { redirects } = await verifyRedirects(plan, { site });
    expect(redirects!.filter(({ verdict, hops }) => verdict !== 'passed' || hops.length !== 1)).toEqual([]);
    expect(redirects).toHaveLength(PAIRS.length);
    for (const path of NEAR_MISSES) expect(await locationOf(site, path), path).toBeUndefined();
    const others = ['/item?utm_source=a%20b', '/search?q=green+tea', '/p1/a%c3%bcb', '/faq?a=1'];
    expect(await Promise.all(others.map(async (path) => pathOf(await locationOf(site, path))))).toEqual([
      '/new/items?utm_source=a%20b',
      '/new/tea',
      '/new/a%C3%BCb',
      '/new/help#faq',
    ]);
  });

  test('rules for several hosts hold for their own host only', async () => {
    const plan = planOf([
      ['https://a.example/x', 'https://b.example/x'],
      ['https://c.example/x', 'https://b.example/y'],
    ]);
    const site = await webServer(kind, (await exportRedirects(plan, { as })).text);
    expect(
      await Promise.all(
        ['a.example', 'C.example:8080', 'b.example', 'aXexample'].map((host) => locationOf(site, '/x', host)),
      ),
    ).toEqual(['https://b.example/x', 'https://b.example/y', undefined, undefined]);
  });
});
