import { existsSync } from 'node:fs';
import { UserError } from '../errors.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { cannotWrite, prepareFile } from '../report/files.js';
import type { Run } from '../report/schema.js';
import { Baseline } from './baseline.js';
import { ChecksumSet } from './checksum-set.js';
import { withSavedReport } from './saved-report.js';

export function emptyFor({ version, codes }: RuleSet, mode: Run['mode']): Baseline {
  return Object.assign(new Baseline(), {
    mode,
    rulesVersion: version,
    codes: [...codes.keys()],
    seen: new ChecksumSet(),
  });
}

/**
 * Returns the command that wrote the baseline, if it differs from `mode`. A baseline of release 0.2 or earlier does not
 * record its command, but one written by `check` names only files as its pages.
 */
function otherModeOf(
  { mode: written, entries, seen, signals }: Baseline,
  mode: Run['mode'],
): string | undefined {
  if (written !== undefined) return written === mode ? undefined : written;
  const sawHomePage = seen?.has('/') && !signals.has('empty /');
  const namesAddresses = entries.some(({ pages }) => pages.some((page) => !/\.\w+$/.test(page)));
  return mode === 'check' && (sawHomePage || namesAddresses) ? 'crawl' : undefined;
}

export async function loadBaseline(
  file: string,
  willUpdate: boolean,
  ruleSet: RuleSet,
  mode: Run['mode'],
): Promise<Baseline> {
  if (willUpdate) prepareFile(file);
  if (!existsSync(file)) {
    if (willUpdate) return Object.assign(emptyFor(ruleSet, mode), { isFirst: true });
    throw new UserError(`There is no baseline ${file}. Run once with --update-baseline to write it.`);
  }
  const baseline = await Baseline.read(file).catch((error: unknown) => {
    throw error instanceof UserError
      ? new UserError(`Cannot read the baseline ${file}: ${error.message}.`)
      : error;
  });
  const other = baseline && willUpdate && otherModeOf(baseline, mode);
  if (other) throw cannotWrite(file, `it is the baseline of "hreflint ${other}"`);
  if (baseline) return baseline;
  if (willUpdate)
    throw new UserError(
      `${file} is a report, which --update-baseline would destroy. Name another file with --baseline.`,
    );
  return withSavedReport(file, 'baseline', ruleSet, (report) => {
    if (report.summary.pages_checked === 0)
      throw new UserError(`${file} is the report of a run that checked no page, so it cannot be a baseline.`);
    return Baseline.ofReport(report);
  });
}
