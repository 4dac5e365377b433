import fc from 'fast-check';
import { expect, test } from 'vitest';
import { comparisonKey, differences, LEVELS } from '../../src/uri/keys.js';
import { SEEDED, urlLike } from '../support/arbitraries.js';

const EXAMPLE = [
  ...['email', '%65%6d%61%69%6c', 'email%20', 'email+', 'EMAIL'].map(
    (value) => `/page?utm_source=${value}&campaign=test`,
  ),
  '/page?utm_source=email&%63ampaign=test',
];

test('the worked example gives 4, 3 and 1 groups', () => {
  expect(LEVELS.map((level) => new Set(EXAMPLE.map((url) => comparisonKey(url, { level }))).size)).toEqual([
    4, 3, 1,
  ]);
});

test.each([
  ['%2f%6c%61%6e%64%69%6e%67', '%2Flanding', '%2Flanding', '/landing'],
  ['HTTPS://München.example:443', ...Array(3).fill('https://xn--mnchen-3ya.example/')],
  [
    '/a/../Ü b/?z=1&a=2+3&z=0#x',
    '/%C3%9C%20b/?z=1&a=2+3&z=0#x',
    '/%C3%9C%20b/?a=2%203&z=1&z=0',
    '/%C3%BC%20b?a=2%203&z=1&z=0',
  ],
  ['/a%2fb?q=a%2bb', ...Array(3).fill('/a%2Fb?q=a%2Bb')],
  ['/Page/ ', '/Page/%20', '/Page/%20', '/page'],
  ['https://example.com/A/', 'https://example.com/A/', 'https://example.com/A/', 'https://example.com/a'],
])('%s has its three keys', (url, ...keys) => {
  expect(LEVELS.map((level) => comparisonKey(url, { level }))).toEqual(keys);
});

test('tracking parameters are stripped only on request', () => {
  expect([false, true].map((stripTracking) => comparisonKey('/a?gclid=1&b=2', { stripTracking }))).toEqual([
    '/a?b=2&gclid=1',
    '/a?b=2',
  ]);
});

test('each key is idempotent, and each level only merges the groups of the one before', () => {
  const property = fc.property(urlLike, (url) => {
    const keys = LEVELS.map((level) => comparisonKey(url, { level }));
    for (const [index, level] of LEVELS.entries()) {
      for (const finer of keys.slice(0, index + 1)) expect(comparisonKey(finer, { level })).toBe(keys[index]);
    }
  });
  fc.assert(property, SEEDED);
});

test.each([
  ['/caf%c3%a9', '/caf%C3%A9', ['case of escapes']],
  ['/Page', '/page/', ['letter case', 'trailing slash']],
  ['/p?b=1&a=%65', '/p?a=e&b=1', ['needless escapes', 'parameter order']],
  ['/p?q=a+b', '/p?q=a%20b', ['+ for a space']],
])('%s differs from %s by %j', (a, b, expected) => {
  expect(differences(a, b)).toEqual(expected);
});
