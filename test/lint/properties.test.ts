import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lintUrl } from '../../src/index.js';
import { bytesOf } from '../../src/uri/percent.js';
import { join, split } from '../../src/uri/split.js';
import { SEEDED, urlLike } from '../support/arbitraries.js';

const page = 'https://example.com/dir/page.html';
const suggest = (url) => lintUrl(url, { page }).suggestion;

test('linting never throws', () => {
  const anything = fc.oneof(urlLike, fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(anything, (url) => Array.isArray(lintUrl(url, { page }).findings)),
    SEEDED,
  );
});

test('a suggestion passes, and suggesting twice changes nothing', () => {
  let suggested = 0;
  const property = fc.property(urlLike, (url) => {
    const suggestion = suggest(url);
    if (!suggestion) return;
    suggested++;
    const again = lintUrl(suggestion.url, { page });
    expect(again.findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(again.suggestion).toBeUndefined();
  });
  fc.assert(property, SEEDED);
  expect(suggested).toBeGreaterThan(500);
});

test('after a safe suggestion, a server that decodes the URL sees the same thing', () => {
  const seen = (url) =>
    URL.parse(url, page)?.href.replace(/(?:%[\da-f]{2})+/gi, (run) => bytesOf(run).toString('latin1'));
  const property = fc.property(urlLike, (url) => {
    const suggestion = suggest(url);
    if (suggestion?.safety === 'safe' && !/^(?:tel|mailto):/.test(url) && seen(url))
      expect(seen(suggestion.url)).toBe(seen(url));
  });
  fc.assert(property, SEEDED);
});

test('joining the components of any string gives it back', () => {
  fc.assert(
    fc.property(urlLike, (url) => join(split(url)) === url),
    SEEDED,
  );
});
