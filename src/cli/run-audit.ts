import { audit } from '../commands/audit/audit.js';
import type { Mode } from '../commands/audit/mode.js';
import { UserError } from '../errors.js';
import { batched, FORMATS, rendered } from '../report/formats/registry.js';
import { uncheckedNotes } from '../report/phrases.js';
import type { ReportView } from '../report/schema.js';
import { clearProgress, print, say, sayHints, showProgress, wantsColor } from './output.js';
import { resumeCommand } from './resume.js';
import { interruptSignal } from './signals.js';

export const DEFAULT_REPORTS = ['reports/report.json', 'reports/report.html'];

export async function printReport(
  report: ReportView,
  { format, verbose, reports = [] }: { format: string; verbose: boolean; reports?: string[] },
): Promise<void> {
  const chosen = FORMATS.get(format);
  if (chosen)
    await print(batched(await rendered(chosen, report, { color: wantsColor(process.stdout), verbose })));
  for (const note of chosen?.hasNoNotes ? uncheckedNotes(report) : []) say(note);
  if (reports.length > 0) say(`Wrote ${reports.join(', ')}`);
  for (const reason of report.run.untrusted) say(reason, 'error');
  sayHints(report.run.hints, verbose);
}

export function assertPrintable(format: unknown): void {
  if (format === 'xlsx' && process.stdout.isTTY)
    throw new UserError('A workbook cannot be shown in a terminal. Pass --report report.xlsx.');
}

function sayHowToContinue(state: string): void {
  clearProgress();
  say(`To continue: ${resumeCommand(process.argv.slice(2), state)}`);
}

export async function runAudit(
  mode: Mode,
  targets: string[],
  config: Record<string, unknown>,
): Promise<void> {
  assertPrintable(config['format']);
  const hooks = { signal: interruptSignal(), onProgress: showProgress, onStateKept: sayHowToContinue };
  await audit(
    mode,
    targets,
    { ...config, reports: config['reports'] || DEFAULT_REPORTS },
    hooks,
    async (report, options) => {
      clearProgress();
      await printReport(report, options);
      if (report.list && options.output && report.run.complete) say(`Wrote the table ${options.output}`);
      if (options.update_baseline)
        say(
          report.run.exit_code === 0
            ? `Wrote the baseline ${report.baseline?.file}`
            : 'The baseline was left as it is.',
        );
      if (report.run.state) sayHowToContinue(report.run.state);
      process.exitCode = report.run.exit_code;
    },
  ).finally(clearProgress);
}
