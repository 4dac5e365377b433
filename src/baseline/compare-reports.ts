// Compares a saved report with a baseline. Nothing is requested, so a page that the report does not list proves nothing.
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { describeFinding, describeRules } from '../report/describe.js';
import { failsRun } from '../report/failing.js';
import { byPage } from '../report/issues/by-page.js';
import type { SavedList } from '../report/saved-list.js';
import type { Finding, Page, ReportView } from '../report/schema.js';
import type { Baseline } from './baseline.js';
import { Comparison } from './comparison.js';
import type { Visit } from './coverage.js';
import { lintLostPages } from './pages/lost-pages.js';
import { pagesOfReport } from './pages/site-pages.js';

function visitOf({ url, outcome, cause_code }: Page): Visit {
  return {
    url,
    isAnswered: outcome !== 'failed' && outcome !== 'skipped',
    isAlwaysLeftOut: outcome === 'skipped',
    isExcluded: false,
    isCut: cause_code === 'sampled',
    signals: [],
    hasIds: () => true,
    mayStillHave: () => false,
  };
}

/** Yields each page with its findings, without the marks of the comparison that the report's own run made. */
function* findingsByPage(report: ReportView): Generator<[Page, Finding[]]> {
  const groups = byPage(report.findings);
  let next = groups.next();
  for (const page of report.pages) {
    const findings = !next.done && next.value[0]?.page === page.url ? next.value : [];
    if (findings.length > 0) next = groups.next();
    for (const finding of findings) {
      delete finding.baseline;
      for (const occurrence of finding.occurrences) occurrence.baseline = occurrence.new_check = undefined;
    }
    yield [page, findings];
  }
}

/** Returns `report` as it would be if its run had had the baseline. Its findings are written to `saved`. */
export async function comparedWith(
  report: ReportView,
  { file, before }: { file: string; before: Baseline },
  ruleSet: RuleSet,
  saved: SavedList<Finding>,
): Promise<ReportView> {
  const { run, summary } = report;
  const comparison = new Comparison(file, before, { mode: run.mode, site: run.site, ruleSet });
  const changes = comparison.comparePages(pagesOfReport(report.pages), run.complete);
  const lost = new Map(lintLostPages(changes, ruleSet, run.site));
  function* pages(): Generator<[Page, Finding[]]> {
    for (const [page, own] of findingsByPage(report)) {
      const added = lost.get(page.url)?.findings.map((finding) => describeFinding(ruleSet, finding, page));
      // The only findings of a missing page are those of a comparison.
      yield [page, added ?? own];
    }
  }
  function* visits(): Generator<[Visit, Finding[]]> {
    for (const [page, findings] of pages()) yield [visitOf(page), findings];
  }
  await comparison.survey(visits(), !run.complete);

  const totals: Pick<typeof summary, 'by_code' | 'by_severity'> = { by_code: {}, by_severity: {} };
  let fails = false;
  for (const [page, findings] of pages()) {
    for (const finding of comparison.marked(page.url, findings)) {
      saved.add(finding);
      fails ||= failsRun(finding, run.fail_on);
      totals.by_code[finding.code] = (totals.by_code[finding.code] ?? 0) + 1;
      totals.by_severity[finding.severity] = (totals.by_severity[finding.severity] ?? 0) + 1;
    }
  }
  const today = describeRules(ruleSet);
  const isTrusted = run.untrusted.length === 0;
  return {
    ...report,
    run: { ...run, exit_code: !isTrusted ? 3 : fails ? 1 : 0 },
    summary: { ...summary, ...totals },
    // A report of an earlier release does not describe the codes about earlier pages.
    ...(lost.size > 0 && {
      rules: { ...today.rules, ...report.rules },
      codes: { ...today.codes, ...report.codes },
    }),
    baseline: comparison.result({
      isTrusted,
      lacksSiteFacts: false,
      checksExternal: summary.external !== undefined,
    }),
    history: comparison.history,
    findings: saved,
  };
}
