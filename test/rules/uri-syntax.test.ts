import { expect, test } from 'vitest';
import { check, lintUrl } from '../../src/index.js';
import { folder, links, linksWithin } from '../support/index.js';

const findingOf = (url, code = 'invalid_characters') =>
  lintUrl(url).findings.find((finding) => finding.code === code);

test('its sentences are the specified ones, counted over distinct URLs', async () => {
  const root = folder({
    'index.html': links(
      'https://x.example/a|b',
      'https://x.example/a|b',
      'https://x.example/c d',
      'https://x.example/5%',
    ),
  });
  const { findings, rules, summary } = await check(root, { base_url: 'https://example.com/' });
  expect(findings.map(({ reason }) => reason)).toEqual([
    '1 URLs on https://example.com/index.html contain malformed percent-encoding, for example “https://x.example/5%”. RFC 3986 percent-encoding is a % followed by two hexadecimal digits.',
    '2 URLs on https://example.com/index.html contain characters that RFC 3986 (IETF STD 66) does not allow unencoded, for example “https://x.example/a|b” (character | U+007C). Google supports URLs as defined by IETF STD 66.',
  ]);
  expect(findings[1].occurrences).toHaveLength(3);
  expect(findings[1].fix).toBe(
    'Generate every URL with a standards-compliant encoder (encode path segments and query values separately).',
  );
  expect(rules['uri-syntax']).toMatchObject({ class: 'C3 Standard', weight: 2, applies_to: 'RFC 3986' });
  expect(summary.score).toBe(90);
});

test.each([...'"<>\\^`{|}[] \0\x1f\x7f'])('%j is invalid in a path', (character) => {
  expect(findingOf(`/a${character}b`)?.occurrences[0].span).toEqual([2, 3]);
});

test.each([
  ['/a#b#c', 4, '/a#b%23c'],
  ['ftp://a@b@example.com/', 9, 'ftp://a%40b@example.com/'],
  ['http://[::1]/[', 13, 'http://[::1]/%5B'],
  ['http://[your-site]/', 7, undefined],
  ['tel: +1 555 - 0100', 4, 'tel:+1-555-0100'],
  ['https:\\\\example.com\\a?b\\c', 6, 'https://example.com/a?b%5Cc'],
])('%s is at fault at %i', (url, index, fixed) => {
  const [{ span, suggestion }] = findingOf(url)!.occurrences;
  expect([span![0], suggestion?.url]).toEqual([index, fixed]);
});

test('a quotation shows only where it bears on the finding', () => {
  const both = ['limited-character-set', 'reserved-as-data', 'google-std66'];
  const cited = (url, code?) => findingOf(url, code)!.citations.map(({ id }) => id);
  expect(cited('/a b')).toEqual([...both, 'disallowed-printable-ascii']);
  expect(cited('/a[1]')).toEqual([...both, 'brackets-only-in-host']);
  expect(cited('/a#b#c')).toEqual(both);
  expect(cited('/5%', 'bad_percent_encoding')).toEqual(['percent-triplet', ...both]);
});

test('a URL that looks like a placeholder is quoted as it is', () => {
  expect(findingOf('/x/{url}$&{n}')!.reason).toContain('“/x/{url}$&{n}” (character { U+007B)');
});

test('non-ASCII code points are counted once per distinct URL, and fail nothing', async () => {
  const report = await check(
    folder({ 'index.html': linksWithin('#gemüse', '#gemüse', '#🦙杂', ' #padded ') }),
  );
  expect(report.pages[0].observed).toEqual({ url_count: 3, non_ascii_count: 3 });
  expect(report.run.exit_code).toBe(0);
  expect(report.summary.score).toBe(100);
});
