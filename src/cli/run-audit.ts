import type { ReportView } from '../model/report.js';
import { batched, FORMATS } from '../report/formats.js';
import { audit } from '../run/audit.js';
import type { Mode } from '../run/mode.js';
import { clearProgress, print, say, showProgress, wantsColor } from './output.js';
import { resumeCommand } from './resume.js';

const DEFAULT_REPORTS = ['reports/report.json', 'reports/report.html'];

/** The first Ctrl-C ends the run with partial reports; a second ends the process. */
function interruptSignal(): AbortSignal {
  const abort = new AbortController();
  let firstAt = Infinity;
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => {
      // npx passes on a signal that the terminal has already sent to us.
      if (Date.now() - firstAt > 500) process.exit(3);
      firstAt = Math.min(firstAt, Date.now());
      abort.abort();
    });
  }
  return abort.signal;
}

export async function show(
  report: ReportView,
  { format, verbose, reports = [] }: { format: string; verbose: boolean; reports?: string[] },
): Promise<void> {
  const render = await FORMATS.get(format)?.load();
  if (render) await print(batched(render(report, { color: wantsColor(process.stdout), verbose })));
  if (reports.length > 0) say(`Wrote ${reports.join(', ')}`);
  for (const reason of report.run.untrusted) say(reason, 'error');
  for (const hint of report.run.hints) say(hint, 'hint');
}

export async function runAudit(
  mode: Mode,
  targets: string[],
  config: Record<string, unknown>,
): Promise<void> {
  const hooks = { signal: interruptSignal(), onProgress: showProgress };
  await audit(
    mode,
    targets,
    { ...config, reports: config['reports'] || DEFAULT_REPORTS },
    hooks,
    async (report, options) => {
      clearProgress();
      await show(report, options);
      if (options.update_baseline)
        say(
          report.run.exit_code === 0
            ? `Wrote the baseline ${report.baseline?.file}`
            : 'The baseline was left as it is.',
        );
      if (report.run.state) say(`To continue: ${resumeCommand(process.argv.slice(2), report.run.state)}`);
      process.exitCode = report.run.exit_code;
    },
  ).finally(clearProgress);
}
