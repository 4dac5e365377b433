import type { Severity } from '../lint/rule-api/severity.js';
import { count, number } from '../messages/wording.js';
import { earlierLinks, pageChangesSentence } from './changes.js';
import { markOf } from './failing.js';
import { issuesOf } from './issues/collector.js';
import type { LinkIssue } from './issues/link-issue.js';
import { rootCausesOf } from './issues/root-causes.js';
import { scoreToShow } from './phrases.js';
import { planSentence } from './plan.js';
import type { Page, ReportView } from './schema.js';
import { splitPages } from './splits.js';

/** A report's result in words, for people. It counts links, where one link is one link issue. */
export interface Conclusion {
  headline: string;
  detail: string;
  /** It follows the worst finding, and not the score. A run that saw only a part of the site cannot be `good`. */
  verdict: 'major' | 'minor' | 'good' | 'unknown';
}

const LIMITS = ['max_pages', 'max_depth', 'not_reached'];

function linksWhere(report: ReportView, holds: (issue: LinkIssue) => boolean): number {
  return issuesOf(report).list.filter(holds).length;
}

export function linksBySeverity(report: ReportView): Record<Severity, number> {
  const totals = { major: 0, minor: 0, info: 0 };
  for (const { severity } of issuesOf(report).list) totals[severity]++;
  return totals;
}

export function baselineSentence(report: ReportView): string | undefined {
  const { baseline } = report;
  if (!baseline) return undefined;
  if (baseline.is_first)
    return report.run.untrusted.length > 0 || !report.run.complete
      ? undefined
      : `This is the first baseline. It accepts ${count(issuesOf(report).list.length, 'link')} with findings.`;
  const marked = (mark: string): number => linksWhere(report, ({ link }) => markOf(link) === mark);
  const score = scoreToShow(report);
  const [unchecked, newChecks] = [earlierLinks(baseline.not_checked).length, marked('new check')];
  return [
    `Links since the baseline${baseline.date ? ` of ${baseline.date}` : ''}: ${number(marked('new'))} new, ${number(marked('known'))} known, ${number(earlierLinks(baseline.fixed).length)} fixed`,
    unchecked > 0 ? `, ${number(unchecked)} not checked this time` : '',
    newChecks > 0 ? `; ${number(newChecks)} from new checks, which fail nothing yet.` : '.',
    baseline.score === undefined || score === null || !report.run.complete
      ? ''
      : ` Score: ${baseline.score} before, ${score} after.`,
    ` ${pageChangesSentence(baseline.page_changes)}`,
  ]
    .join('')
    .trimEnd();
}

/** Counts the pages as in `200 of 528 pages`. The site may have more, since the unchecked pages may link to others. */
function shareChecked({ pages }: ReportView): string {
  const isCut = ({ outcome, cause_code }: Page): boolean =>
    outcome === 'skipped' && LIMITS.includes(cause_code ?? 'max_pages');
  let [checked, cut] = [0, 0];
  for (const page of pages) {
    if (page.kind === 'html' && page.outcome === 'checked') checked++;
    else if (page.kind === 'html' && isCut(page)) cut++;
  }
  return `${number(checked)} of ${count(checked + cut, 'page')}`;
}

/** Returns a phrase such as `, on 200 of 528 pages` if the run left pages out. */
export function partOfSite(report: ReportView): string {
  const { left_out_of_traps: leftOut } = report.summary;
  if (!report.run.complete) return `, on ${shareChecked(report)}`;
  return leftOut ? `, with ${count(leftOut, 'URL')} in crawler traps left out` : '';
}

/** For a list, returns a sentence about the traffic of the pages that appear under several spellings. */
export function splitSentence(report: ReportView): string | undefined {
  let [pages, total] = [0, 0];
  for (const group of report.list ? splitPages(report) : [])
    [pages, total] = [pages + 1, total + group.total];
  const unit = report.list?.metric ?? (report.list?.kind === 'log' ? 'requests' : 'rows');
  if (pages === 0) return undefined;
  return `${number(total)} of ${number(report.list?.total ?? 0)} ${unit} ${pages === 1 ? 'are on 1 page that is' : `are on ${number(pages)} pages that are`} split over several spellings`;
}

function findingSentences(report: ReportView): string[] {
  const { major, minor, info } = linksBySeverity(report);
  const showsSecret = Object.keys(report.summary.by_code).some((code) =>
    report.hasTrait(code, 'shows_secret'),
  );
  const failed = report.summary.pages_failed;
  const leak = showsSecret ? `, or ${major === 1 ? 'shows' : 'show'} a password` : '';
  const causes = rootCausesOf(report).filter(({ severity }) => severity !== 'info').length;
  return [
    major > 0 && `${number(major)} ${major === 1 ? 'does' : 'do'} not lead where intended${leak}.`,
    minor > 0 &&
      `${number(minor)} ${minor === 1 ? 'breaks a standard or looks' : 'break a standard or look'} like a mistake.`,
    causes < major + minor && `They have ${count(causes, 'cause')}.`,
    info > 0 && `There is optional advice on ${count(info, major + minor > 0 ? 'more link' : 'link')}.`,
    failed > 0 && `${count(failed, 'page')} could not be opened.`,
    major + minor + info + failed === 0 && report.run.complete && 'Each link that was checked is in order.',
  ].filter((sentence) => sentence !== false);
}

function verdictOf({ run, summary, plan }: ReportView): Conclusion['verdict'] {
  if (run.untrusted.length > 0) return 'unknown';
  const worst = (['major', 'minor'] as const).find((severity) => summary.by_severity[severity]);
  return worst ?? (run.complete && !(plan ? plan.unchecked : summary.pages_failed) ? 'good' : 'unknown');
}

function needing(total: number, noun: string): string {
  return `${count(total, noun)} ${total === 1 ? 'needs' : 'need'} fixing`;
}

/** Returns the headline, and then the other sentences. */
function sentencesOf(report: ReportView): string[] {
  const { run, list, plan, summary } = report;
  if (run.untrusted.length > 0)
    return ['This check is incomplete', 'The site may have problems that this report does not show.'];
  if (plan) {
    const result = plan.faulty > 0 ? needing(plan.faulty, 'redirect') : 'Each row that was checked passed';
    return [`${result} on ${run.site.hosts[0]}`, planSentence(plan)];
  }
  const split = splitSentence(report);
  if (list?.decoded) return [split ?? 'No page is split over several spellings', DECODED];
  const { major, minor } = linksBySeverity(report);
  const total = needing(major + minor, 'link');
  const isLeast = !run.complete || issuesOf(report).leftOut > 0;
  const none = run.complete ? 'No link needs fixing' : 'No fault was found in that part';
  const links = major + minor === 0 ? none : `${isLeast ? 'At least ' : ''}${total}`;
  const first = run.complete ? split : `Only ${shareChecked(report)} were checked`;
  const { left_out_of_traps: leftOut = 0 } = summary;
  const traps = `${count(leftOut, 'URL')} of a kind that had stopped giving new content ${leftOut === 1 ? 'was' : 'were'} left out.`;
  return [
    ...(first ? [first, `${links}.`] : [links]),
    ...findingSentences(report),
    ...(leftOut > 0 ? [traps] : []),
  ];
}

export function conclusionOf(report: ReportView): Conclusion {
  const [headline = '', ...details] = sentencesOf(report);
  const comparison = report.run.untrusted.length === 0 && baselineSentence(report);
  return { headline, detail: [...details, comparison].filter(Boolean).join(' '), verdict: verdictOf(report) };
}

export const DECODED =
  'Its paths were exported decoded, so their syntax is not judged and there is no score.';
