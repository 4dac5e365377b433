import type { Command } from 'commander';
import { addFlags, OUTPUT_FLAGS, TRAFFIC_FLAGS, valuesOf, type Flag } from './flags.js';
import { exitOnInterrupt } from './signals.js';

const COMPARISON: Flag[] = [
  {
    key: 'baseline',
    usage: '--baseline <file>',
    help: 'compare with this earlier JSON report or baseline, and exit 1 on new findings',
  },
];

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('render a saved JSON report again, or compare it with an earlier one')
    .argument('<report.json>');
  addFlags(command, 'Comparison', COMPARISON);
  addFlags(command, 'Traffic', TRAFFIC_FLAGS);
  addFlags(command, 'Output', OUTPUT_FLAGS);
  command.action(async (file: string, parsed: Record<string, unknown>) => {
    const [{ withRendering }, { assertPrintable, printReport }, { withSettingNamed }] = await Promise.all([
      import('../commands/report.js'),
      import('./run-audit.js'),
      import('./settings.js'),
    ]);
    const flags = [...COMPARISON, ...OUTPUT_FLAGS, ...TRAFFIC_FLAGS];
    const given = valuesOf(flags, parsed);
    exitOnInterrupt();
    assertPrintable(given['format']);
    await withRendering(file, given, async (report, options) => {
      await printReport(report, options);
      if (options.baseline !== undefined) process.exitCode = report.run.exit_code;
    }).catch((error: unknown) => {
      throw withSettingNamed(error, flags);
    });
  });
}
