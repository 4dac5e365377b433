import { count } from '../model/wording.js';
import { audit } from '../run/audit.js';
import { checkMode } from '../run/check.js';
import { applyFixes, type FixSettings } from '../run/fix.js';
import { visible } from '../uri/characters.js';
import { clearProgress, print, say, showProgress } from './output.js';

function printable(diff: string): string {
  return process.stdout.isTTY ? diff.replace(/[^\t\r\n]+/g, visible) : diff;
}

/** Changes the files, or prints what would change. A dry run also sets the exit code, since no other run follows it. */
export async function fix(
  paths: string[],
  config: Record<string, unknown>,
  settings: FixSettings,
): Promise<void> {
  await audit(
    checkMode,
    paths,
    { ...config, reports: [], update_baseline: false },
    { onProgress: showProgress },
    async (report, options) => {
      clearProgress();
      let urls = 0;
      let files = 0;
      for await (const { file, urls: changed, diff, refusal } of applyFixes(report, options, settings)) {
        if (refusal) say(`${file} was left as it is: ${refusal}.`, 'hint');
        else files++;
        urls += changed;
        await print([printable(diff)]);
      }
      say(`${settings.dryRun ? 'Would fix' : 'Fixed'} ${count(urls, 'URL')} in ${count(files, 'file')}.`);
      if (!settings.dryRun) return;
      for (const reason of report.run.untrusted) say(reason, 'error');
      process.exitCode = report.run.exit_code;
    },
  );
}
