import { expect, test } from 'vitest';
import { matcherFor } from '../../src/uri/pattern.js';

test.each([
  ['/blog/**', '/blog/', true],
  ['/blog/**', '/blog/a/.b?c=/d', true],
  ['/blog/**', '/blogger', false],
  ['/blog/*', '/blog/a/b', false],
  ['/blog/*', '/blog/a/', true],
  ['/blog/*', '/blog/', false],
  ['/**/a*', '/ab', true],
  ['/*/**', '/a', true],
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
