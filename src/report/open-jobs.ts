import type { Finding, Occurrence, ReportView } from '../model/report.js';
import { number, shorten } from '../model/wording.js';
import { visible } from '../uri/characters.js';
import { jobsOf, type Job } from './jobs.js';

// What the formats for CI share.

/** The jobs that ask for attention now: not those in the baseline, and advice only where it fails the run. */
export function openJobs(report: ReportView): Job[] {
  return jobsOf(report).list.filter(
    ({ severity, link }) =>
      link.baseline !== 'known' && (severity !== 'info' || report.run.fail_on === 'info'),
  );
}

/** One occurrence in one line: what is wrong, where in the URL, and what to use. */
export function oneLineOf(
  { codes }: ReportView,
  { code, fix }: Pick<Finding, 'code' | 'fix'>,
  { url, note, suggestion }: Pick<Occurrence, 'url' | 'note' | 'suggestion'>,
): string {
  const remedy = suggestion
    ? `Use ${shorten(suggestion.url, 500)}${suggestion.safety === 'review' ? ' (review first)' : ''}`
    : fix;
  return visible(
    `${codes[code]?.title ?? code}: “${shorten(url, 500)}”${note ? ` (${note})` : ''}. ${remedy}`,
  );
}

export function baselineSentence({ baseline }: ReportView): string | undefined {
  if (!baseline) return undefined;
  const unchecked =
    baseline.not_checked.length > 0 ? `, ${number(baseline.not_checked.length)} not checked this time` : '';
  const newChecks = baseline.new_checks
    ? `; ${number(baseline.new_checks)} from new checks, which fail nothing yet`
    : '';
  return `Against the baseline, one per URL and code: ${number(baseline.new)} new, ${number(baseline.known)} known, ${number(baseline.fixed.length)} fixed${unchecked}${newChecks}.`;
}

/** Gives a test for whether an occurrence is the first at its place in the sources, where one line can make those of many pages. */
export function firstInSources(): (code: string, occurrence: Occurrence) => boolean {
  const seen = new Set<string>();
  return (code, { written_in }) =>
    !written_in || seen.size < seen.add(`${code} ${JSON.stringify(written_in)}`).size;
}
