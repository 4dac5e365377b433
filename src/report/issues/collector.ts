import { rank, type Severity } from '../../lint/rule-api/severity.js';
import type { Occurrence } from '../../lint/schema.js';
import { increment } from '../../maps.js';
import { compareText } from '../../strings.js';
import { withoutFragment } from '../../uri/split.js';
import { markOf } from '../failing.js';
import { fingerprintHash } from '../fingerprint.js';
import type { Finding, ReportView } from '../schema.js';
import { byPage } from './by-page.js';
import { groupByUrl, suggestionOf, type UrlFindings } from './by-url.js';
import { kindOf, pageOf, type LinkIssue, type Variation } from './link-issue.js';
import { markRepeated, variationKey, variationOf, type Wording } from './variations.js';

export interface LinkIssues {
  /** The link issues, the most urgent first. */
  list: LinkIssue[];
  /** The number of occurrences whose link issues did not fit in the list. */
  leftOut: number;
}

// These bounds keep memory flat on any site. The JSON report has everything.
const MAX_ISSUES: Record<Severity, number> = { major: 20_000, minor: 20_000, info: 5_000 };
const MAX_PLACES_OF_AN_ISSUE = 25_000;
const MAX_VARIATIONS_OF_AN_ISSUE = 2000;
const MAX_PLACES: Record<Severity, number> = { major: 100_000, minor: 100_000, info: 25_000 };

/** Orders by severity, then new before known, then by traffic, and then by the number of pages. */
export function byUrgency(
  a: Pick<LinkIssue, 'severity' | 'link' | 'traffic' | 'pages'>,
  b: typeof a,
): number {
  return (
    rank(b.severity) - rank(a.severity) ||
    Number(b.link.baseline === 'new') - Number(a.link.baseline === 'new') ||
    (b.traffic ?? 0) - (a.traffic ?? 0) ||
    b.pages - a.pages
  );
}

/**
 * Sorts by urgency. Among equally urgent link issues, those of a rare kind come first, so that hundreds of issues from
 * one template do not bury them.
 */
function ranked(issues: LinkIssue[]): LinkIssue[] {
  const sizes = new Map<string, number>();
  for (const issue of issues) increment(sizes, kindOf(issue));
  const peers = new Map(issues.map((issue) => [issue, sizes.get(kindOf(issue)) ?? 0]));
  return issues.sort(
    (a, b) =>
      byUrgency(a, b) || (peers.get(a) ?? 0) - (peers.get(b) ?? 0) || compareText(a.link.url, b.link.url),
  );
}

/**
 * Returns a key that is the same for one link issue on every page. A missing file is one link issue, however many `../`
 * lead to it from each page.
 */
export function issueKey(urlFindings: UrlFindings): string {
  const link = urlFindings[0]?.occurrences[0];
  const suggestion = suggestionOf(urlFindings);
  const isAboutTarget =
    !suggestion && link?.url !== '' && urlFindings.every((fault) => !fault.occurrences[0]?.span);
  const identity = (isAboutTarget && link?.resolved && withoutFragment(link.resolved)) || link?.url;
  const codes = urlFindings.map(({ finding }) => finding.code).join();
  return `${urlFindings[0]?.finding.severity}${link && markOf(link)} ${codes} ${suggestion?.url ?? ''}\n${identity}`;
}

export function issueId(key: string): string {
  return fingerprintHash(key).slice(0, 12);
}

interface Growing {
  issue: LinkIssue;
  lastPage?: string;
  variations: Map<string, Variation>;
}

const known = new WeakMap<ReportView, LinkIssues>();

/** Gathers link issues from a report's findings, one page at a time. */
export class IssueCollector {
  readonly #issues = new Map<string, Growing>();
  readonly #budgets = new Map<string, { issues: number; places: number }>();
  readonly #wording: Wording;
  #leftOut = 0;

  constructor(wording: Wording) {
    this.#wording = wording;
  }

  addPage(findings: Finding[]): void {
    for (const urlFindings of groupByUrl(findings)) this.#add(urlFindings);
  }

  /** Ranks the collected link issues, and stores them so that `issuesOf` returns them for `report`. */
  attachTo(report: ReportView): LinkIssues {
    const list = ranked(Array.from(this.#issues.values(), ({ issue }) => issue));
    for (const issue of list) markRepeated(issue);
    const issues = { list, leftOut: this.#leftOut };
    known.set(report, issues);
    return issues;
  }

  #add(urlFindings: UrlFindings): void {
    const { finding, occurrences = [] } = urlFindings[0] ?? {};
    const [link] = occurrences;
    if (!finding || !link) return;
    const { severity, page, file, traffic } = finding;
    // New and known findings have separate budgets, so that known findings cannot crowd out a new one.
    const group = severity + markOf(link);
    let budget = this.#budgets.get(group);
    if (!budget) this.#budgets.set(group, (budget = { issues: 0, places: 0 }));
    const key = issueKey(urlFindings);
    let entry = this.#issues.get(key);
    if (!entry && budget.issues++ >= MAX_ISSUES[severity]) {
      this.#leftOut += occurrences.length;
      return;
    }
    if (!entry) this.#issues.set(key, (entry = this.#start(key, link, severity, urlFindings)));

    const { issue, variations } = entry;
    if (entry.lastPage !== pageOf(finding)) {
      entry.lastPage = pageOf(finding);
      issue.pages++;
      if (traffic !== undefined) issue.traffic = (issue.traffic ?? 0) + traffic;
    }
    issue.occurrences += occurrences.length;
    for (const occurrence of occurrences) {
      const { length } = issue.places;
      if (length > 0 && (length >= MAX_PLACES_OF_AN_ISSUE || budget.places >= MAX_PLACES[severity])) break;
      const name = variationKey(occurrence);
      let variation = variations.get(name);
      if (!variation && variations.size >= MAX_VARIATIONS_OF_AN_ISSUE) continue;
      if (!variation) variations.set(name, (variation = variationOf(occurrence, urlFindings, this.#wording)));
      const { line, column, written_in } = occurrence;
      issue.places.push({ page, file, line, column, written_in, traffic, variation });
      budget.places++;
    }
  }

  #start(key: string, first: Occurrence, severity: Severity, urlFindings: UrlFindings): Growing {
    const variation = variationOf(first, urlFindings, this.#wording);
    const traffic = urlFindings.find(({ occurrences }) => occurrences[0]?.traffic !== undefined)
      ?.occurrences[0]?.traffic;
    const { link, problems } = variation;
    return {
      issue: {
        id: issueId(key),
        link,
        problems,
        severity,
        suggestion: suggestionOf(urlFindings),
        traffic,
        ownTraffic: traffic,
        pages: 0,
        occurrences: 0,
        places: [],
      },
      variations: new Map([[variationKey(first), variation]]),
    };
  }
}

/**
 * Returns the report's link issues. A footer link on 400 pages is one link issue. The result is cached, so that several
 * formats of one report share the work.
 */
export function issuesOf(report: ReportView): LinkIssues {
  const issues = known.get(report);
  if (issues) return issues;
  const collector = new IssueCollector(report);
  for (const findings of byPage(report.findings)) collector.addPage(findings);
  return collector.attachTo(report);
}
