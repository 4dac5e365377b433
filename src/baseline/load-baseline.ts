import { existsSync } from 'node:fs';
import { UserError } from '../errors.js';
import type { RuleSet } from '../lint/rule-set.js';
import { prepareFile } from '../report/files.js';
import { Baseline } from './baseline.js';
import { Digests } from './digests.js';
import { withSavedReport } from './saved-report.js';

export function emptyFor({ version, codes }: RuleSet): Baseline {
  return Object.assign(new Baseline(), {
    rulesVersion: version,
    codes: [...codes.keys()],
    seen: new Digests(),
  });
}

export async function loadBaseline(file: string, willUpdate: boolean, ruleSet: RuleSet): Promise<Baseline> {
  if (willUpdate) prepareFile(file);
  if (!existsSync(file)) {
    if (willUpdate) return emptyFor(ruleSet);
    throw new UserError(`There is no baseline ${file}. Run once with --update-baseline to write it.`);
  }
  const baseline = await Baseline.read(file).catch((error: unknown) => {
    throw error instanceof UserError
      ? new UserError(`Cannot read the baseline ${file}: ${error.message}.`)
      : error;
  });
  if (baseline) return baseline;
  if (willUpdate)
    throw new UserError(
      `${file} is a report, which --update-baseline would destroy. Name another file with --baseline.`,
    );
  return withSavedReport(file, 'baseline', ruleSet, (report) => Baseline.ofReport(report));
}
