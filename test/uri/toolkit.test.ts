import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildUrl, decodeUrl, encodeUrl, explainUrl, slugify } from '../../src/index.js';
import { SEEDED } from '../support/arbitraries.js';
import { hreflint } from '../support/index.js';

test.each([
  ['path-segment', 'a b/c+ü%', 'a%20b%2Fc%2B%C3%BC%25'],
  ['query-value', 'a b&c=d+', 'a%20b%26c%3Dd%2B'],
  ['form', 'a b+c', 'a+b%2Bc'],
  ['fragment', 'a b/c?#', 'a%20b/c?%23'],
  [
    'url',
    'https://münchen.example/a b/%2F100%?q=ü&r=a+b#x',
    'https://xn--mnchen-3ya.example/a%20b/%2F100%25?q=%C3%BC&r=a+b#x',
  ],
] as const)('as %s, %s is %s', (as, text, encoded) => {
  expect([encodeUrl(text, { as }), decodeUrl(encoded, { as })]).toEqual([encoded, text]);
});

test('decode undoes encode', () => {
  const context = fc.constantFrom('path-segment', 'query-value', 'form', 'fragment' as const);
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(text, context, (value, as) => decodeUrl(encodeUrl(value, { as }), { as }) === value),
    SEEDED,
  );
});

test.each([
  ['ab%zz', '"%zz" at position 3'],
  ['a%C3%BC%FC%', '"%FC" at position 8'],
])('decoding %s names %s', (text, message) => {
  expect(() => decodeUrl(text)).toThrow(message);
});

test('build encodes each parameter once, before the fragment', () => {
  expect(
    buildUrl('https://example.com/a%20b?x=%C3%BC&utm_source=old#top', {
      utm_source: 'news letter',
      q: '50% & more',
    }),
  ).toBe('https://example.com/a%20b?x=%C3%BC&utm_source=news%20letter&q=50%25%20%26%20more#top');
});

test.each([
  ["Grüße aus Köln: it's 100%!", 'grüße-aus-köln-its-100', 'gruesse-aus-koeln-its-100'],
  ['Чай и сахар', 'чай-и-сахар', 'chay-i-sakhar'],
  ['北京 杂货', '北京-杂货', 'beijing-zahuo'],
])('%s has the slugs %s and %s', (text, own, ascii) => {
  expect([slugify(text), slugify(text, { ascii: true })]).toEqual([own, ascii]);
});

test('explain shows parts, bytes, the request, keys and the fix, and no password', () => {
  const explanation = explainUrl('https://ann:s3cret@Example.com/caf%c3%a9 %FC#x');
  expect(explanation).toMatchObject({
    components: { path: { raw: '/caf%c3%a9 %FC', decoded: '/café %FC' } },
    escapes: [
      { bytes: [0xc3, 0xa9], character: 'é' },
      { bytes: [0xfc], character: null },
    ],
    request: 'https://example.com/caf%c3%a9%20%FC',
    suggestion: { url: 'https://example.com/caf%C3%A9%20%FC#x' },
  });
  expect(JSON.stringify(explanation)).not.toContain('s3cret');
});

test('normalize gives one line out per line in', async () => {
  expect(
    (await hreflint(['url', 'normalize', '--level', 'loose'], { input: '\ufeff/A/\r\n\r\nhttp://[\r\n/%62' }))
      .stdout,
  ).toBe('/a\n\nhttp://[/\n/b\n');
  const { stdout } = await hreflint(['url', 'normalize', '--format', 'json', '/%61']);
  expect(JSON.parse(stdout)).toEqual({ raw: '/%61', normalized: '/a', key: '6a50dc8584134c7d' });
});

test('a bad escape on stdin is exit 2, with its line', async () => {
  expect(await hreflint(['url', 'decode'], { input: 'a%20b\n%g\n' })).toMatchObject({
    code: 2,
    stdout: 'a b\n',
    stderr: expect.stringContaining('Line 2: Bad escape'),
  });
});
