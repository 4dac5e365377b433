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
