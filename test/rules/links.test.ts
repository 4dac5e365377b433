import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check, lintUrl } from '../../src/index.js';
import { folder, links, occurrences } from '../support/index.js';

const { page, cases } = JSON.parse(readFileSync('test/rules/links.json', 'utf8'));

/** More of each kind. Model-labelled, like links.json. */
const MORE: [url: string, fails: string[], suggestion?: string | null][] = [
  ['hhttps://example.org/', ['malformed_scheme'], 'https://example.org/'],
  ['https;//example.org/', ['malformed_scheme'], 'https://example.org/'],
  ['https:example.org', ['malformed_scheme'], 'https://example.org'],
  ['https://http://example.org/', ['malformed_scheme'], 'http://example.org/'],
  ['https:///example.org/', ['malformed_scheme'], 'https://example.org/'],
  ['https://httpbin.example/', []],
  ['https://http.example/a', []],
  ['example.co.uk', ['missing_scheme'], 'https://example.co.uk'],
  ['www.example.com:8080/a', ['missing_scheme'], 'https://www.example.com:8080/a'],
  ['first.last+tag@mail.example.de?subject=Hi', ['missing_scheme']],
  ['jquery.min.js', []],
  ['v1.2.3/notes.html', []],
  ['/a/{% url x %}', ['bad_percent_encoding', 'invalid_characters', 'unrendered_placeholder'], null],
  ['/a/%3C%25=id%25%3E', ['unrendered_placeholder'], null],
  ['/a/%24%7Bid%7D', ['unrendered_placeholder'], null],
  ['/a/%5Bobject%20Object%5D', ['unrendered_placeholder'], null],
  ['/api?f=%7B%22off%22:%2210%25%22%7D', []],
  ['/s?a=1&amp;amp;b=2&#038;c=3', ['html_entity_in_url'], '/s?a=1&b=2&c=3'],
  ['/s?a=1§_no=2', ['html_entity_in_url'], '/s?a=1&sect_no=2'],
  ['/it%C3%A2%E2%82%AC%E2%84%A2s', ['double_encoding'], '/it%E2%80%99s'],
  ['/cafÃ©', ['double_encoding'], '/caf%C3%A9'],
  ['/a%252520b', ['double_encoding'], '/a%20b'],
  ['/s?q=a%2520b', ['double_encoding'], '/s?q=a%20b'],
  ['/out?to=https%3A%2F%2Fx.example%2Fa%2520b', []],
  ['/größe/“maß”', []],
  ['/s?q=R+&+D&page=2', ['unencoded_delimiter'], '/s?q=R+%26+D&page=2'],
  ['\u200bhttps://example.org/', ['invisible_character'], 'https://example.org/'],
  ['/gr%C3%BC%C2%AD%C3%9Fe', ['invisible_character'], '/gr%C3%BC%C3%9Fe'],
  ['/👩\u200d🔬', []],
  ['"/a b"', ['invalid_characters', 'stray_punctuation'], '/a%20b'],
  ['https://example.org/a_(b))', ['stray_punctuation'], 'https://example.org/a_(b)'],
  ['#equals(java.lang.Object)', []],
  ['http://127.0.0.1/', ['local_address'], null],
  ['http://[::1]:8080/', ['local_address'], null],
  [
    'HTTP://www.Example.com/caf%c3%a9 x;jsessionid=1?utm_source=a',
    ['insecure_link', 'invalid_characters', 'session_id'],
    'https://www.example.com/caf%C3%A9%20x?utm_source=a',
  ],
];

const failing = (findings) =>
  findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ code }) => code)
    .sort();

test.each(cases)('$url', ({ url, fails, info = [], suggestion }) => {
  const verdict = lintUrl(url, { page });
  expect(failing(verdict.findings)).toEqual(fails);
  expect(verdict.findings.map(({ code }) => code)).toEqual(expect.arrayContaining(info));
  if (suggestion !== undefined) expect(verdict.suggestion ?? null).toEqual(suggestion);
});

test.each(MORE)('%s fails %j', (url, fails, suggestion) => {
  const verdict = lintUrl(url, { page });
  expect(failing(verdict.findings)).toEqual(fails);
  if (suggestion !== undefined) expect(verdict.suggestion?.url ?? null).toBe(suggestion);
});

test.each([
  ['/annual%2520report', '%25'],
  ['/caf%C3%83%C2%A9', '%C3'],
  ['/%C3%BC%E2%80%8B', '%E2%80%8B'],
  ['https://ann:a-long-password@example.org/a b', 'ann:***@'],
])('in %s the mark is on %s', (url, marked) => {
  const [{ url: shown, span }] = lintUrl(url, { page }).findings[0].occurrences;
  expect(shown.slice(...span!)).toBe(marked);
});

test('a password is masked in the URL, the reason and the link text', async () => {
  const url = 'https://ann:s3cret@example.com/a b';
  const html = `<title>${url}</title><a href="${url}">${url}</a>${links(encodeURIComponent(url), `/out?to=${url}`)}`;
  const report = await check(folder({ 'index.html': html }), { base_url: 'https://example.com/' });
  expect(occurrences(report, 'credentials_in_url')[0].url).toBe('https://ann:***@example.com/a b');
  expect(JSON.stringify(report)).not.toContain('s3cret');
});

test("Google's words on links are quoted only for <a>", async () => {
  const { findings } = await check(
    folder({ 'a.html': links('https://x.example/{{a}}'), 'b.html': '<img src="https://x.example/{{a}}">' }),
  );
  const cited = findings
    .filter(({ code }) => code === 'unrendered_placeholder')
    .map(({ citations }) => citations.length);
  expect(cited).toEqual([1, 0]);
});

test("a page's address is judged once, on that page, with one corrected address", async () => {
  const root = folder({
    'index.html': links('Summer_Sale.html'),
    'about.html': links('Summer_Sale.html'),
    'Summer_Sale.html': '',
  });
  const { findings } = await check(root);
  const suggestion = { url: '/summer-sale.html', safety: 'review' };
  expect(findings).toMatchObject([
    { code: 'underscore_in_path', page: '/Summer_Sale.html', occurrences: [{ suggestion }] },
    { code: 'uppercase_in_path', page: '/Summer_Sale.html', occurrences: [{ suggestion }] },
  ]);
});
