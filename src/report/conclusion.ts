import type { Severity } from '../lint/rule-api/severity.js';
import { count, number } from '../messages/wording.js';
import { earlierLinks, pageChangesSentence } from './changes.js';
import { markOf } from './failing.js';
import { issuesOf } from './issues/collector.js';
import type { LinkIssue } from './issues/link-issue.js';
import { rootCausesOf } from './issues/root-causes.js';
import { planSentence } from './plan.js';
import type { Page, ReportView } from './schema.js';
import { splitPages } from './splits.js';

/** A report's result in words, for people. It counts links, where one link is one link issue. */
export interface Conclusion {
  headline: string;
  detail: string;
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
  const marked = (mark: string): number => linksWhere(report, ({ link }) => markOf(link) === mark);
  const [unchecked, newChecks] = [earlierLinks(baseline.not_checked).length, marked('new check')];
  return [
    `Links since the baseline${baseline.date ? ` of ${baseline.date}` : ''}: ${number(marked('new'))} new, ${number(marked('known'))} known, ${number(earlierLinks(baseline.fixed).length)} fixed`,
    unchecked > 0 ? `, ${number(unchecked)} not checked this time` : '',
    newChecks > 0 ? `; ${number(newChecks)} from new checks, which fail nothing yet.` : '.',
    ` ${pageChangesSentence(baseline.page_changes)}`,
  ]
    .join('')
    .trimEnd();
}

/**
 * Returns a phrase such as `, on 200 of 528 pages` if a limit left pages unchecked. The site may have more pages than
 * that, since the unchecked pages may link to others.
 */
export function partOfSite({ run, summary, pages }: ReportView): string {
  if (run.complete)
    return summary.left_out_of_traps
      ? `, with ${count(summary.left_out_of_traps, 'URL')} in crawler traps left out`
      : '';
  const isCut = ({ outcome, cause_code }: Page): boolean =>
    outcome === 'skipped' && LIMITS.includes(cause_code ?? 'max_pages');
  let [checked, cut] = [0, 0];
  for (const page of pages) {
    if (page.kind === 'html' && page.outcome === 'checked') checked++;
    else if (page.kind === 'html' && isCut(page)) cut++;
  }
  return `, on ${number(checked)} of ${count(checked + cut, 'page')}`;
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
  const leak = showsSecret ? `, or ${major === 1 ? 'shows' : 'show'} a password` : '';
  const causes = rootCausesOf(report).filter(({ severity }) => severity !== 'info').length;
  return [
    major > 0 && `${number(major)} ${major === 1 ? 'does' : 'do'} not lead where intended${leak}.`,
    minor > 0 &&
      `${number(minor)} ${minor === 1 ? 'breaks a standard or looks' : 'break a standard or look'} like a mistake.`,
    causes < major + minor && `They have ${count(causes, 'cause')}.`,
    info > 0 && `There is optional advice on ${count(info, major + minor > 0 ? 'more link' : 'link')}.`,
    major + minor + info === 0 && 'Each link that was checked is in order.',
  ].filter((sentence) => sentence !== false);
}

export function conclusionOf(report: ReportView): Conclusion {
  const { run, list, plan } = report;
  const said = (headline: string, ...details: (string | undefined)[]): Conclusion => ({
    headline,
    detail: [...details, baselineSentence(report)].filter(Boolean).join(' '),
  });
  const needing = (total: number, noun: string): string =>
    `${count(total, noun)} ${total === 1 ? 'needs' : 'need'} fixing`;
  if (run.untrusted.length > 0)
    return { headline: 'This check is incomplete', detail: 'Do not read it as a clean bill of health.' };
  if (plan)
    return said(
      plan.faulty > 0 ? needing(plan.faulty, 'redirect') : 'Each row that was checked passed',
      planSentence(plan),
    );
  const split = splitSentence(report);
  if (list?.decoded) return said(split ?? 'No page is split over several spellings', DECODED);
  const { major, minor } = linksBySeverity(report);
  const isLeast = !run.complete || issuesOf(report).leftOut > 0;
  const links =
    major + minor === 0
      ? 'No link needs fixing'
      : `${isLeast ? 'At least ' : ''}${needing(major + minor, 'link')}`;
  return split
    ? said(split, `${links}.`, ...findingSentences(report))
    : said(links + partOfSite(report), ...findingSentences(report));
}

export const DECODED =
  'Its paths were exported decoded, so their syntax is not judged and there is no score.';
