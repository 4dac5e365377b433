import { CLASSES, HOOKS, type CodeDefinition, type Rule } from './rule.js';
import { SEVERITIES } from './severity.js';

function isText(value: unknown): boolean {
  return typeof value === 'string' && value !== '';
}

function mistakesOfCode(code: string, definition: Partial<CodeDefinition> | undefined): string[] {
  const citations = definition?.citations;
  const needs = {
    'a name in snake_case': /^[a-z][a-z\d_]*$/.test(code),
    'a title': isText(definition?.title),
    'a reason': isText(definition?.reason),
    'a why': isText(definition?.why),
    'a list of citations, each with id, quote, source, title, section and url':
      Array.isArray(citations) &&
      citations.every((one) =>
        [one?.id, one?.quote, one?.source, one?.title, one?.section, one?.url].every(isText),
      ),
    'lists of bad and good examples': Array.isArray(definition?.bad) && Array.isArray(definition.good),
  };
  return Object.entries(needs).flatMap(([need, met]) => (met ? [] : [`code "${code}" needs ${need}`]));
}

/**
 * Returns the mistakes that make `candidate` an invalid rule. Plugins in plain JavaScript have no compiler to catch
 * them.
 */
export function mistakesOfRule(candidate: unknown): string[] {
  if (typeof candidate !== 'object' || candidate === null) return ['it is not a rule made with defineRule'];
  const rule = candidate as Partial<Rule>;
  const codes = Object.entries(rule.codes ?? {});
  const needs = {
    'an id in kebab-case': /^[a-z][a-z\d-]*$/.test(rule.id ?? ''),
    'a title': isText(rule.title),
    [`a class (${CLASSES.join(', ')})`]: CLASSES.some((name) => name === rule.class),
    [`a severity (${SEVERITIES.join(', ')})`]: SEVERITIES.some((name) => name === rule.severity),
    appliesTo: isText(rule.appliesTo),
    'a documented fix': isText(rule.fix),
    'at least one code': codes.length > 0,
    [`a function (${HOOKS.join(', ')})`]: HOOKS.some((hook) => typeof rule[hook] === 'function'),
  };
  return [
    ...Object.entries(needs).flatMap(([need, met]) => (met ? [] : [`it needs ${need}`])),
    ...codes.flatMap(([code, definition]) => mistakesOfCode(code, definition)),
  ];
}
