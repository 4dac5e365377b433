import type { Command } from 'commander';
import { addFlags, OUTPUT_FLAGS, valuesOf } from './flags.js';
import { exitOnInterrupt } from './signals.js';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('render a saved JSON report again, in any format')
    .argument('<report.json>');
  addFlags(command, 'Output', OUTPUT_FLAGS);
  command.action(async (file: string, parsed: Record<string, unknown>) => {
    const [{ withSavedReport }, { prepareReports, writeReports }, { assertPrintable, printReport }] =
      await Promise.all([
        import('../baseline/saved-report.js'),
        import('../report/files.js'),
        import('./run-audit.js'),
      ]);
    const output = { format: 'text', verbose: false, reports: [], ...valuesOf(OUTPUT_FLAGS, parsed) };
    exitOnInterrupt();
    assertPrintable(output.format);
    prepareReports(output);
    const { hasTrait } = (await import('../page/load-rules.js')).builtInRuleSet();
    await withSavedReport(file, 'report', hasTrait, async (report) => {
      await writeReports(report, output.reports);
      await printReport(report, output);
    });
  });
}
