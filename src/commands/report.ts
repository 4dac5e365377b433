import { comparedWith } from '../baseline/compare-reports.js';
import { loadBaseline } from '../baseline/load-baseline.js';
import { withSavedReport } from '../baseline/saved-report.js';
import { builtInRuleSet } from '../config/load-rules.js';
import type { Options } from '../config/options.js';
import { validateOptions } from '../config/validate.js';
import { UserError } from '../errors.js';
import { assertSeparate, prepareReports, writeReports } from '../report/files.js';
import { SavedList } from '../report/saved-list.js';
import type { Finding, ReportView } from '../report/schema.js';
import { readTraffic } from '../report/traffic/traffic.js';
import { weighed } from '../report/traffic/weigh.js';

/** Writes a saved report again, compared with `--baseline` and weighed by `--traffic` if they are given, and then passes it to `use`. */
export async function withRendering(
  file: string,
  config: unknown,
  use: (report: ReportView, options: Options) => Promise<void>,
): Promise<void> {
  const options = validateOptions(config);
  assertSeparate(options.reports ?? [], [options.traffic ?? []].flat());
  await prepareReports(options);
  const traffic = options.traffic === undefined ? undefined : await readTraffic(options);
  const ruleSet = builtInRuleSet();
  const findings = new SavedList<Finding>();
  try {
    await withSavedReport(file, 'report', ruleSet, async (saved) => {
      if (traffic && (saved.list ?? saved.plan))
        throw new UserError(
          `${file} is the report of a list or a plan. --traffic applies only to the report of a crawl or a check.`,
        );
      const compared =
        options.baseline === undefined
          ? saved
          : await comparedWith(
              saved,
              {
                file: options.baseline,
                before: await loadBaseline(options.baseline, false, ruleSet, saved.run.mode),
              },
              ruleSet,
              findings,
            );
      const report = traffic ? weighed(compared, traffic) : compared;
      await writeReports(report, options.reports ?? []);
      await use(report, options);
    });
  } finally {
    traffic?.table.close();
    findings.close();
  }
}
