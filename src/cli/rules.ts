import type { Command } from 'commander';
import { UserError } from '../errors.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { CONFIG_OPTION } from './audit-command.js';
import { print } from './output.js';

function table(ruleSet: RuleSet, severities: Record<string, string>): string[] {
  const width = Math.max(...Array.from(ruleSet.codes.keys(), ({ length }) => length));
  const rows = Array.from(
    ruleSet.codes,
    ([code, { rule, definition }]) =>
      `${code.padEnd(width)}  ${(severities[code] ?? rule.severity).padEnd(5)}  ${rule.class.padEnd(15)}  ${definition.title}\n`,
  );
  return [...rows, '\n"hreflint rules <code>" explains one.\n'];
}

async function describe(name: string | undefined, config: Record<string, unknown>): Promise<void> {
  const options = (await import('../config/validate.js')).validateOptions(config);
  const ruleSet = await (await import('../config/load-rules.js')).loadRuleSet(options);
  if (name === undefined) return print(table(ruleSet, options.severity));

  const codes = [...ruleSet.codes]
    .filter(([code, { rule }]) => code === name || rule.id === name)
    .map(([code]) => code);
  if (codes.length === 0)
    throw new UserError(
      (await import('../messages/nearest.js')).unknownName('code', name, [...ruleSet.codes.keys()]),
    );
  const { referenceOf } = await import('../report/rule-reference.js');
  return print([codes.map((code) => referenceOf(ruleSet, code)).join('\n')]);
}

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the finding codes, or explain one')
    .argument('[code]', 'a code such as invalid_characters, or a rule such as uri-syntax')
    .addOption(CONFIG_OPTION)
    .action(async (name: string | undefined, parsed: Record<string, unknown>) => {
      await (await import('./settings.js')).withSettings([], parsed, (config) => describe(name, config));
    });
}
