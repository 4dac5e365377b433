import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { folder, links, linksWithin, occurrences, urlsWith } from '../support/index.js';

const FONT = 'https://fonts.example.net/css?family=A|B';
const lint = (options) =>
  check(
    folder({ 'index.html': linksWithin(FONT, '#a b', '?ref=x'), 'old/a.html': linksWithin('#a b') }),
    options,
  );

test('a code can be raised, lowered or switched off, and the score follows', async () => {
  expect((await lint({ severity: { invalid_characters: 'major' } })).summary).toMatchObject({
    by_severity: { major: 2 },
    score: 75,
  });
  expect((await lint({ severity: { invalid_characters: 'info' } })).run.exit_code).toBe(0);
  expect((await lint({ severity: { invalid_characters: 'off' } })).findings).toEqual([]);
});

test('an override applies to the pages that it names', async () => {
  const { findings } = await lint({
    overrides: [{ pages: ['/old/**'], severity: { invalid_characters: 'info' } }],
  });
  expect(findings.map(({ page, severity }) => [page, severity])).toEqual([
    ['/index.html', 'minor'],
    ['/old/a.html', 'info'],
  ]);
});

test('an ignore hides its URL and code only, and is counted', async () => {
  const report = await lint({
    ignore: [
      { url: 'https://fonts.example.net/**', codes: 'invalid_characters' },
      { codes: 'bad_percent_encoding' },
    ],
  });
  expect([urlsWith(report, 'invalid_characters'), report.summary.ignored]).toEqual([['#a b', '#a b'], 1]);
});

test('an expired ignore no longer applies, and says so', async () => {
  const report = await lint({
    ignore: [{ url: 'https://fonts.example.net/**', expires: '2020-01-31', reason: 'until the redesign' }],
  });
  expect(urlsWith(report, 'invalid_characters')).toContain(FONT);
  expect(report.run.hints).toEqual([expect.stringContaining('expired on 2020-01-31 (until the redesign)')]);
});

test('rule options replace defaults, and advice that is raised gets its fix', async () => {
  const report = await lint({
    rule_options: { 'tracking-parameter': { names: ['ref'] } },
    severity: { tracking_parameter: 'minor' },
  });
  expect(occurrences(report, 'tracking_parameter')).toMatchObject([
    { url: '?ref=x', suggestion: { url: '?', safety: 'review' } },
  ]);
  await expect(lint({ rule_options: { 'many-parameters': { max: 'lots' } } })).rejects.toThrow(
    'expected a value like 3',
  );
  await expect(lint({ rule_options: { 'many-parameters': { mxa: 1 } } })).rejects.toThrow(
    'nearest valid one is "max"',
  );
});

test('a placeholder gets no suggestion even with its code off', async () => {
  const report = await check(folder({ 'a.html': links('#{{ a }}') }), {
    severity: { unrendered_placeholder: 'off' },
  });
  expect(occurrences(report, 'invalid_characters')[0].suggestion).toBeUndefined();
});
