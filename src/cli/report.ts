import type { Command } from 'commander';
import { addFlags, OUTPUT_FLAGS, TRAFFIC_FLAGS, valuesOf } from './flags.js';
import { exitOnInterrupt } from './signals.js';

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('render a saved JSON report again, in any format')
    .argument('<report.json>');
  addFlags(command, 'Traffic', TRAFFIC_FLAGS);
  addFlags(command, 'Output', OUTPUT_FLAGS);
  command.action(async (file: string, parsed: Record<string, unknown>) => {
    const [{ withRendering }, { assertPrintable, printReport }] = await Promise.all([
      import('../commands/report.js'),
      import('./run-audit.js'),
    ]);
    const given = valuesOf([...OUTPUT_FLAGS, ...TRAFFIC_FLAGS], parsed);
    exitOnInterrupt();
    assertPrintable(given['format']);
    await withRendering(file, given, printReport);
  });
}
