import { Option, type Command } from 'commander';
import type { Mode } from '../commands/audit/mode.js';
import { addFlags, GATE_FLAGS, OUTPUT_FLAGS, type Flag } from './flags.js';

export const CONFIG_OPTION = new Option(
  '--config <file>',
  'read this config file (default: crawler.config.yaml, if it exists)',
);

const EXIT_CODES = `
Exit codes:
  0  There is no finding at or above --fail-on.
  1  There is such a finding.
  2  The command, the config file or an input file is wrong.
  3  The result cannot be trusted.`;

/**
 * Defines the options and the action that `crawl`, `check`, `list` and `redirects verify` share. The engine is loaded
 * only when a command runs.
 */
export function defineAudit(
  command: Command,
  groups: Record<string, Flag[]>,
  loadMode: (
    targets: string[],
    config: Record<string, unknown>,
    parsed: Record<string, unknown>,
  ) => Promise<Mode | undefined>,
): void {
  const all = { Output: OUTPUT_FLAGS, Result: GATE_FLAGS, ...groups };
  for (const [heading, flags] of Object.entries(all)) addFlags(command, heading, flags);
  command
    .addOption(
      new Option(
        '--no-report',
        'write no report (default: reports/report.json and reports/report.html)',
      ).helpGroup('Output:'),
    )
    .addOption(CONFIG_OPTION)
    .addHelpText('after', EXIT_CODES)
    .action(async (targets: string | string[], parsed: Record<string, unknown>) => {
      const [{ withSettings }, { runAudit }] = await Promise.all([
        import('./settings.js'),
        import('./run-audit.js'),
      ]);
      await withSettings(Object.values(all).flat(), parsed, async (config) => {
        const mode = await loadMode([targets].flat(), config, parsed);
        if (mode) await runAudit(mode, [targets].flat(), config);
      });
    });
}
