import { expect, test } from 'vitest';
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
  ['/', '/', true],
  ['/', '/a', false],
])('%s against %s is %s', (pattern, path, expected) => {
  expect(matcherFor([pattern])(`https://example.com${path}`)).toBe(expected);
});
