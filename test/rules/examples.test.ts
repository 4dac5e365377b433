import { expect, test } from 'vitest';
import { builtInRules } from '../../rules/index.js';
import { testRule } from '../../src/rule.js';

test.each(builtInRules)('the examples of $id hold, alone and among all rules', (rule) => {
  expect(() => testRule(rule)).not.toThrow();
  expect(() => testRule(rule, builtInRules)).not.toThrow();
});
