import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtInRules } from '../../rules/index.js';
import { messageOf, OptionError } from '../errors.js';
import { RuleSet, sinceOf } from '../lint/rules/rule-set.js';
import type { Rule } from '../lint/rules/rule.js';
import { mistakesOfRule } from '../lint/rules/validate-rule.js';
import { FIRST_RULES, isLater } from '../lint/rules/versions.js';
import type { Options } from './options.js';
import { importPlugin, pluginFile } from './plugins.js';

function namesOf({ id, codes }: Rule): string[] {
  return [`rule id "${id}"`, ...Object.keys(codes).map((code) => `code "${code}"`)];
}

/** A plugin may be older than a built-in rule of a later version, and then keeps its names. */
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

/** The built-in rules and those of the plugins, with the config's settings for them. `given` are a program's rule objects. */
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

/** Equal for two runs that would judge the same page alike, wherever their plugins are stored. State files hold it, so its keys are fixed. */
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
