import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { globMatcher } from '../../src/uri/glob.js';
import { matcherFor } from '../../src/uri/pattern.js';

test.each([
  ['/blog/**', '/blog/', true],
  ['/blog/**', '/blog/a/.b?c=/d', true],
  ['/blog/**', '/blogger', false],
  ['/blog/*', '/blog/a/b', false],
  ['/search?*', '/search?q=a/b', true],
  ['/search?*', '/search-tips', false],
  ['/**?sort=*', '/a/b/?sort=up', true],
  ['/**?sort=*', '/a?sort=up', true],
  ['/private**', '/private/a/b', true],
  ['*.pdf', '/a/b.pdf', true],
  ['**/*.{pdf,zip}', '/a/b.zip', true],
  ['/über uns/(a)+[b]', '/%C3%BCber%20uns/(a)+[b]', true],
  ['https://example.com/**', '/css?family=a|b#c', true],
  ['https://*.example.com/**', '/a', false],
  ['**', '/', true],
  ['/**?*=*&*=*&*=*&x=*', `/a?${'p=1&'.repeat(2000)}y=1`, false],
  ['/**?*=*&*=*&*=*&x=*', `/a?${'p=1&'.repeat(2000)}x=1`, true],
  ['/v{1..3}/{a,b{c,d}}', '/v2/bd', true],
  ['/a\\*', '/ab', false],
  ['/', '/', true],
  ['/', '/a', false],
])('%s matches as expected (%#)', (pattern, path, expected) => {
  expect(matcherFor([pattern])(`https://example.com${path}`)).toBe(expected);
});

test('a glob matches what it did in 0.1, which used picomatch', () => {
  const path = (...segments) =>
    fc.array(fc.constantFrom(...segments), { minLength: 1, maxLength: 4 }).map((all) => `x/${all.join('/')}`);
  const ended = (paths) => fc.tuple(paths, fc.constantFrom('', '', '/')).map((parts) => parts.join(''));
  const globs = ended(path('a', 'b', '*', '**', 'a*', '*b', 'a**', '**b', '{a,b}', '*.{a,b}', 'a*b*'));
  fc.assert(
    fc.property(globs, ended(path('a', 'b', 'ab', 'a.b', 'aabb')), (glob, text) => {
      const before = picomatch.makeRe(glob.replace(/(?<=[^/*])\*\*|\*\*(?=[^/*])/g, '{*,*/,*/**/*,*/**/}'), {
        dot: true,
        fastpaths: false,
      });
      expect(globMatcher(glob)(text), `${glob} ${text}`).toBe(before.test(text));
    }),
    { seed: 22, numRuns: 5000 },
  );
});
