import type { Occurrence } from '../../lint/schema.js';
import { shorten } from '../../messages/wording.js';
import { markOf } from '../failing.js';
import type { Finding, ReportedCause, ReportView } from '../schema.js';
import { byPage } from './by-page.js';
import { groupByUrl } from './by-url.js';
import { byUrgency, issueId, issueKey, issuesOf } from './collector.js';
import { EVIDENCE, type Evidence } from './evidence.js';
import { pageOf, type LinkIssue } from './link-issue.js';

/** The link issues that one edit mends. `link` is the link of the first issue. */
export interface RootCause
  extends
    Pick<ReportedCause, 'evidence' | 'title' | 'fix' | 'severity' | 'pages' | 'traffic'>,
    Pick<LinkIssue, 'link'> {
  issues: [LinkIssue, ...LinkIssue[]];
}

function causeOf(
  issues: RootCause['issues'],
  codes: ReportView['codes'],
  evidence?: Evidence,
  key = '',
): RootCause {
  const [first] = issues;
  const {
    severity,
    link,
    problems: [problem],
  } = first;
  const { subject, fix } = evidence?.describe(first, key) ?? { subject: `“${shorten(link.url, 100)}”` };
  const pages = new Map<string, number>();
  for (const { places } of issues) for (const place of places) pages.set(pageOf(place), place.traffic ?? 0);
  const traffic = [...pages.values(), ...issues.map(({ ownTraffic = 0 }) => ownTraffic)].reduce(
    (sum, value) => sum + value,
    0,
  );
  // A link issue on very many pages keeps only its first places, so its own totals can exceed those counted above.
  const most = (measure: (issue: LinkIssue) => number, least: number): number =>
    issues.reduce((max, issue) => Math.max(max, measure(issue)), least);
  return {
    evidence: evidence?.name ?? 'single',
    title: [codes[problem?.code ?? '']?.title, subject].filter(Boolean).join(': '),
    fix: fix ?? problem?.fix ?? '',
    severity,
    link,
    pages: most((issue) => issue.pages, pages.size),
    traffic: issues.some((issue) => issue.traffic !== undefined)
      ? most((issue) => issue.traffic ?? 0, traffic)
      : undefined,
    issues,
  };
}

function group({ codes }: ReportView, all: LinkIssue[]): RootCause[] {
  const causes: RootCause[] = [];
  const open = new Set(all);
  for (const evidence of EVIDENCE) {
    const groups = new Map<string, { key: string; issues: RootCause['issues'] }>();
    for (const issue of open) {
      const key = evidence.keyOf(issue);
      const name = `${issue.severity} ${markOf(issue.link)} ${issue.problems[0]?.code} ${key}`;
      if (key !== undefined && !groups.get(name)?.issues.push(issue))
        groups.set(name, { key, issues: [issue] });
    }
    for (const { key, issues } of groups.values()) {
      if (issues.length < evidence.least) continue;
      for (const issue of issues) open.delete(issue);
      causes.push(causeOf(issues, codes, evidence, key));
    }
  }
  for (const issue of open) causes.push(causeOf([issue], codes));
  const order = new Map(all.map((issue, index) => [issue, index]));
  return causes.sort(
    (a, b) => byUrgency(a, b) || (order.get(a.issues[0]) ?? 0) - (order.get(b.issues[0]) ?? 0),
  );
}

const known = new WeakMap<ReportView, RootCause[]>();

/** Returns the root causes, the most urgent first. Each link issue belongs to exactly one. */
export function rootCausesOf(report: ReportView): RootCause[] {
  let causes = known.get(report);
  if (!causes) known.set(report, (causes = group(report, issuesOf(report).list)));
  return causes;
}

export function* reportedCauses(report: ReportView): Generator<ReportedCause> {
  for (const { evidence, title, fix, severity, pages, traffic, link, issues: all } of rootCausesOf(report)) {
    const issues = all.map(({ link: { url }, problems, suggestion, places }) => ({
      url,
      codes: problems.map(({ code }) => code),
      suggestion,
      pages: [...new Set(places.map(({ page }) => page))],
    }));
    const baseline = markOf(link) || undefined;
    yield {
      evidence,
      title,
      fix,
      severity,
      codes: [...new Set(issues.flatMap(({ codes }) => codes))],
      links: issues.length,
      pages,
      traffic,
      baseline,
      jobs: issues,
    };
  }
}

/**
 * Yields each page's findings, for formats that list occurrences. The map holds the root cause of each occurrence whose
 * root cause has several link issues.
 */
export function* withCauses(report: ReportView): Generator<[Finding[], Map<Occurrence, RootCause>]> {
  const shared = rootCausesOf(report).filter(({ issues }) => issues.length > 1);
  const byIssue = new Map(shared.flatMap((cause) => cause.issues.map(({ id }) => [id, cause])));
  for (const findings of byPage(report.findings)) {
    const causes = new Map<Occurrence, RootCause>();
    for (const urlFindings of byIssue.size > 0 ? groupByUrl(findings) : []) {
      const cause = byIssue.get(issueId(issueKey(urlFindings)));
      if (cause)
        for (const { occurrences } of urlFindings)
          for (const occurrence of occurrences) causes.set(occurrence, cause);
    }
    yield [findings, causes];
  }
}
