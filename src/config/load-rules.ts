import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtInRules } from '../../rules/index.js';
import { messageOf, OptionError } from '../errors.js';
import { RuleSet, sinceOf } from '../lint/rule-api/rule-set.js';
import type { Rule } from '../lint/rule-api/rule.js';
import { mistakesOfRule } from '../lint/rule-api/validate-rule.js';
import { FIRST_RULES, isLater } from '../lint/rule-api/versions.js';
import type { Options } from './options.js';
import { importPlugin, pluginFile } from './plugins.js';

function namesOf({ id, codes }: Rule): string[] {
  return [`rule id "${id}"`, ...Object.keys(codes).map((code) => `code "${code}"`)];
}

/**
 * Validates a plugin's rule and adds it. If its id or a code clashes with a built-in rule that was added after the
 * first version, the plugin's rule replaces that one, because the plugin may be older. Any other clash throws.
 */
function withRule(loaded: Rule[], candidate: unknown): Rule[] {
  const mistakes = mistakesOfRule(candidate);
  if (mistakes.length > 0) throw new Error(mistakes.join('; '));
  const rule = candidate as Rule;
  const rivals = loaded.filter((other) => namesOf(other).some((name) => namesOf(rule).includes(name)));
  const winner = rivals.find(
    (other) => !builtInRules.includes(other) || !isLater(sinceOf(other), FIRST_RULES),
  );
  if (winner)
    throw new Error(`the ${namesOf(rule).find((name) => namesOf(winner).includes(name))} is already taken`);
  return [...loaded.filter((other) => !rivals.includes(other)), rule];
}

export function builtInRuleSet(): RuleSet {
  return new RuleSet(builtInRules);
}

/**
 * Loads the built-in rules and those of the plugins, with the config's settings for them. `given` holds the rule
 * objects that a program passed to the library.
 */
export async function loadRuleSet(options: Options, given: unknown[] = []): Promise<RuleSet> {
  let rules = [...builtInRules];
  for (const [index, plugin] of [...options.plugins, ...given].entries()) {
    try {
      rules = (typeof plugin === 'string' ? await importPlugin(plugin) : [plugin]).reduce(withRule, rules);
    } catch (error) {
      const name = typeof plugin === 'string' ? plugin : 'object';
      throw new OptionError(['plugins', index], `the plugin ${name} cannot be used: ${messageOf(error)}.`);
    }
  }
  return new RuleSet(rules, options);
}

export function digestOf(data: unknown): string {
  const json = JSON.stringify(data, (_key, value: unknown) =>
    typeof value === 'function' ? String(value) : value,
  );
  return createHash('sha256').update(json).digest('hex').slice(0, 16);
}

/**
 * Returns a digest that is equal for two runs that would lint a page alike, wherever their plugins are stored. State
 * files hold this digest, so the keys that go into it must not change.
 */
export function ruleSetDigest(options: Options, given: unknown[] = []): string {
  const { severity, rule_options, overrides, ignore, attributes, ignore_selectors, skip_schemes } = options;
  const plugins = [...options.plugins.map((name) => readFileSync(pluginFile(name), 'utf8')), ...given];
  return digestOf({
    severity,
    rule_options,
    overrides,
    ignore,
    attributes,
    ignore_selectors,
    skip_schemes,
    plugins,
  });
}
