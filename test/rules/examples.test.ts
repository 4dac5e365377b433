import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { builtInRules } from '../../rules/index.js';
import { testRule } from '../../src/rule.js';
import { codesOfExample } from './whole-run.js';

test.each(builtInRules)('the examples of $id hold, alone and among all rules', (rule) => {
  expect(() => testRule(rule)).not.toThrow();
  expect(() => testRule(rule, builtInRules)).not.toThrow();
});

const CODES = builtInRules.flatMap((rule) =>
  Object.entries(rule.codes).map(([code, definition]) => ({ rule, code, ...definition })),
);

test.each(CODES)(
  'a whole run with default settings finds each bad example of $code',
  async ({ rule, code, bad }) => {
    for (const example of bad) expect(await codesOfExample(rule, example), example.url).toContain(code);
  },
);

test('each code names its version, and those of 0.1 are the ones that it had', () => {
  const { codes } = JSON.parse(readFileSync('test/fixtures/v1/report.json', 'utf8'));
  expect(CODES.filter(({ since }) => since === undefined)).toEqual([]);
  expect(
    CODES.filter(({ since }) => since === '0.1')
      .map(({ code }) => code)
      .sort(),
  ).toEqual(Object.keys(codes).sort());
});

test('a later code has a rule to itself, so a plugin that takes its name costs no other check', () => {
  expect(CODES.filter(({ since, rule }) => since !== '0.1' && Object.keys(rule.codes).length > 1)).toEqual(
    [],
  );
});
