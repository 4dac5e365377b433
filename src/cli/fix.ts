import { audit } from '../commands/audit/audit.js';
import { checkMode } from '../commands/check/check.js';
import { applyFixes, type FixSettings } from '../commands/fix/fix.js';
import { validateOptions } from '../config/validate.js';
import { describeReason } from '../messages/reasons.js';
import { count } from '../messages/wording.js';
import { defused } from '../report/ci-commands.js';
import { prepareReports } from '../report/files.js';
import { visible } from '../uri/characters.js';
import { clearProgress, print, say, sayHints, showProgress } from './output.js';
import { DEFAULT_REPORTS } from './run-audit.js';
import { interruptSignal } from './signals.js';

function printable(diff: string): string {
  return defused(process.stdout.isTTY ? diff.replace(/[^\t\r\n]+/g, visible) : diff);
}

function sayInterrupted(changed: string[]): void {
  clearProgress();
  say(
    changed.length === 0
      ? 'Interrupted. No file was changed.'
      : `Interrupted. ${count(changed.length, 'file')} changed:`,
  );
  for (const file of changed) say(`  ${file}`);
}

/**
 * Changes the files, or prints what would change. Returns whether a check should follow. If it returns false, it has
 * set the exit code.
 */
export async function fix(
  paths: string[],
  config: Record<string, unknown>,
  { withInfo, dryRun }: FixSettings,
): Promise<boolean> {
  const options = validateOptions(config);
  const { external, reports = DEFAULT_REPORTS } = options;
  if (!dryRun) await prepareReports({ format: options.format, reports });
  const signal = interruptSignal();
  const changed: string[] = [];
  // List the changed files at once, because a second Ctrl-C ends the process. No file is written after the abort.
  signal.addEventListener('abort', () => sayInterrupted(changed));

  // A baseline that the check afterwards will write may not exist yet.
  const baseline = options.update_baseline ? undefined : options.baseline;
  const withoutWrites = { reports: [], baseline, update_baseline: false };
  await audit(
    checkMode,
    paths,
    { ...config, ...withoutWrites, locate_in: undefined, external: dryRun && external },
    { signal, onProgress: showProgress },
    async (report, options) => {
      clearProgress();
      let urls = 0;
      let files = 0;
      for await (const { file, urls: mended, diff, refusal } of applyFixes(report, options, {
        withInfo,
        dryRun,
        signal,
      })) {
        if (refusal) say(`${file} was left as it is: ${describeReason(refusal)}.`, 'hint');
        else files++;
        if (!refusal && !dryRun) changed.push(file);
        urls += mended;
        await print([printable(diff)]);
      }
      if (signal.aborted) return;
      say(`${dryRun ? 'Would fix' : 'Fixed'} ${count(urls, 'URL')} in ${count(files, 'file')}.`);
      if (!dryRun) return;
      for (const reason of report.run.untrusted) say(reason, 'error');
      sayHints(report.run.hints, config['verbose'] === true);
      process.exitCode = report.run.exit_code;
    },
  );
  if (signal.aborted) process.exitCode = 3;
  return !dryRun && !signal.aborted;
}
