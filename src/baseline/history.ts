import { linksBySeverity } from '../report/conclusion.js';
import { scoreToShow } from '../report/phrases.js';
import type { PastRun, ReportView } from '../report/schema.js';

const MOST_RUNS = 24;

/** Returns the history for a run that is compared with `report`: that report's own history, and the report itself. */
export function historyAfter(report: ReportView): PastRun[] {
  const own = {
    date: report.run.started_at.slice(0, 10),
    score: scoreToShow(report),
    pages: report.summary.pages_checked,
    ...linksBySeverity(report),
  };
  return [...(report.history ?? []), own].slice(-MOST_RUNS);
}
