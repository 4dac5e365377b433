import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtInRules } from '../../rules/index.js';
import { PLAIN_URL } from '../lint/plain-url.js';
import { importPlugin, pluginFile } from '../config/plugins.js';
import { RuleSet } from '../lint/rule-set.js';
import type { Rule } from '../lint/rule.js';
import { faultsOfRule } from '../lint/validate-rule.js';
import { messageOf, OptionError } from '../errors.js';
import type { Options } from '../model/options.js';

function checked(candidate: unknown, loaded: Rule[]): Rule {
  const faults = faultsOfRule(candidate);
  if (faults.length > 0) throw new Error(faults.join('; '));
  const rule = candidate as Rule;
  const names = ({ id, codes }: Rule): string[] => [
    `rule id "${id}"`,
    ...Object.keys(codes).map((code) => `code "${code}"`),
  ];
  const taken = names(rule).find((name) => loaded.some((other) => names(other).includes(name)));
  if (taken) throw new Error(`the ${taken} is already taken`);
  return rule;
}

/** The built-in rules and those of the plugins, with the config's settings for them. */
export async function loadRuleSet(options: Options): Promise<RuleSet> {
  const rules = [...builtInRules];
  for (const [index, name] of options.plugins.entries()) {
    try {
      for (const candidate of await importPlugin(name)) rules.push(checked(candidate, rules));
    } catch (error) {
      throw new OptionError(['plugins', index], `the plugin ${name} cannot be used: ${messageOf(error)}.`);
    }
  }
  return new RuleSet(rules, options);
}

/** The URLs that may skip the rules. A plugin may have something to say of any. */
export function plainUrlsOf({ cache, plugins }: Options): RegExp | undefined {
  return cache && plugins.length === 0 ? PLAIN_URL : undefined;
}

export function digestOf(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 16);
}

/** Equal for two runs that would judge the same page alike, wherever their plugins are stored. */
export function ruleSetDigest(options: Options): string {
  const { severity, rule_options, overrides, ignore, attributes, ignore_selectors, skip_schemes } = options;
  const plugins = options.plugins.map((name) => readFileSync(pluginFile(name), 'utf8'));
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
