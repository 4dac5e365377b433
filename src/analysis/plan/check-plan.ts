import type { Answer } from '../../document/answer.js';
import type { Entry } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import { placeOf } from '../../lint/links/found-link.js';
import { PageContext } from '../../lint/links/link.js';
import { ROW } from '../../lint/links/lone-url.js';
import { bySeverityThenCode, type LintResult } from '../../lint/result.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import { SiteLinter } from '../../lint/site-linter.js';
import {
  isPermanent,
  plainDestination,
  type Destination,
  type PlannedMove,
  type TargetFacts,
} from '../../lint/target.js';
import { addTo } from '../../maps.js';
import type { Hint } from '../../messages/hints.js';
import { describeReason, type Reason } from '../../messages/reasons.js';
import { comparisonKey } from '../../uri/keys.js';
import { decodeLeniently } from '../../uri/percent.js';
import { pathAndQuery, pathOf, requestUrl } from '../../uri/resolve.js';
import type { Site } from '../../uri/site.js';
import type { Plan, RunFacts } from '../run-facts.js';
import type { RedirectRow } from '../schema.js';
import { Indexing } from '../search/indexing.js';
import { softMissingIn } from '../soft-404.js';
import type { KeptRow, PlanRows } from './rows.js';

const HOME = /^\/(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;
const LONGEST_PLANNED_CHAIN = 50;

/** Returns the reason why the end of a URL's redirects is unknown, or undefined if the end is known. */
function doubtAbout(
  { endless, redirects }: TargetFacts,
  end: Entry | undefined,
  isTarget: boolean,
): Reason | undefined {
  if (endless) return undefined;
  if (!end) return { code: redirects.length > 0 ? 'off_plan' : 'not_reached' };
  const { outcome, reason, isConfirmed, signal } = end.answer ?? {};
  // A permanent redirect to a page with a login box does not count as a blocked page.
  if (signal === 'login' && !isTarget && redirects.some(({ status }) => !isPermanent(status)))
    return { code: 'wall', because: { code: 'signal_login' } };
  if (outcome === 'checked' || outcome === 'present' || outcome === 'missing' || isConfirmed)
    return undefined;
  return reason ?? { code: 'not_reached' };
}

/** Returns `final` without the parameters that it has from the old URL, and that the new URL does not have itself. */
function withoutPassedQuery(final: string, from: string, to: string): string {
  const [end, old, own] = [new URL(final), new URL(from).searchParams, new URL(to).searchParams];
  const kept = end.search
    .slice(1)
    .split('&')
    .filter((parameter) => {
      const [[name, value] = ['', '']] = new URLSearchParams(parameter);
      return !old.has(name, value) || own.has(name, value);
    });
  end.search = kept.join('&');
  return end.href;
}

/** Compares the redirects of each old URL with its rows of the plan. */
class PlanChecker {
  readonly indexing: Indexing;
  readonly #graph: SiteGraph;
  readonly #site: Site;
  readonly #rows: PlanRows;
  readonly #linter: SiteLinter;
  readonly #isSoftMissing: ReturnType<typeof softMissingIn>;
  readonly #home: string | undefined;
  readonly #catchAll: Answer | undefined;
  #endingAtHome = 0;

  constructor(graph: SiteGraph, ruleSet: RuleSet, site: Site, runFacts: RunFacts, { rows, catchAll }: Plan) {
    this.#catchAll = catchAll;
    this.#graph = graph;
    this.#site = site;
    this.#rows = rows;
    this.#linter = new SiteLinter(ruleSet, { lowerCaseShare: 1 });
    this.#isSoftMissing = softMissingIn(graph, runFacts.startUrls);
    this.indexing = new Indexing(graph, site, runFacts);
    this.#home = this.#follow(runFacts.search?.home ?? '')[1]?.url;
    for (const [url, own] of rows.byUrl())
      if (own.some(({ to }) => to === undefined) && this.#fallsBackToHome(url, this.#follow(url)[0]))
        this.#endingAtHome++;
  }

  /** Saves the findings of one old URL, and returns the results of its rows. */
  judge(url: string, rows: KeptRow[]): RedirectRow[] {
    const [facts, end] = this.#follow(url);
    const final = facts.endless ? undefined : (facts.redirects.at(-1)?.location ?? url);
    const page = new PageContext(this.#site, url);
    const judged = rows.map((row) => {
      const isTarget = row.to !== undefined && final !== undefined && this.#isPlannedEnd(url, row.to, facts);
      const doubt = doubtAbout(facts, end, isTarget) ?? this.#doubtAboutSuccess(url, row, facts, end);
      // The plan covers the new URL's host, so a redirect to a host outside the plan has missed the new URL.
      const isEndKnown =
        !doubt || isTarget || doubt.code === 'off_plan' || doubt.code === 'answers_everything';
      const destination = this.#destinationOf(url, facts, end, {
        target: row.to,
        status: row.status,
        temporaryHops: this.#temporaryHops(row, facts),
        arrives: row.to === undefined || !isEndKnown ? undefined : isTarget,
      });
      const { results = [], watchers = [] } =
        doubt?.code === 'wall' ? {} : this.#linter.checkUrl(destination, 'plan');
      // The fix belongs on the server, so no URL is suggested in place of the old one.
      for (const { problem } of results)
        if (problem) Object.assign(problem, { fix: undefined, inContentOnly: false });
      const place = placeOf(ROW, row.written, { line: row.line, column: 1 });
      return { row, doubt, place, results, watched: { target: destination, watchers } };
    });
    const lintResult = this.#linter.lintPage(
      page,
      {},
      judged.sort((a, b) => a.row.line - b.row.line),
    );
    for (const { occurrences } of lintResult.findings)
      for (const occurrence of occurrences) occurrence.resolved = rows[0]?.from ?? url;
    this.#graph.documents.saveSiteResult(this.#graph.urls.idOf(url), lintResult);
    const problems = problemsByLine(lintResult);
    const isRequested = facts.redirects.length > 0 || facts.status !== undefined;
    return judged.map(({ row: { line, from, to, status }, doubt }) => ({
      line,
      from,
      expected: to ?? null,
      expected_status: status,
      hops: facts.redirects.map(({ status, location }) => ({ status, location })),
      final: isRequested && final !== undefined ? final : null,
      status: facts.status ?? null,
      verdict: verdictOn(problems.get(line) ?? [], doubt),
      problems: problems.get(line) ?? [],
      cause: doubt && describeReason(doubt),
    }));
  }

  #destinationOf(url: string, facts: TargetFacts, end: Entry | undefined, plan: PlannedMove): Destination {
    return {
      ...plainDestination(url, facts),
      failsAgain: end?.answer?.isConfirmed === true,
      isLikeMissing: this.#isSoftMissing(this.#graph.entryOf(url), end),
      plan: {
        ...plan,
        sharesHomeWith: this.#fallsBackToHome(url, facts) ? this.#endingAtHome - 1 : undefined,
        unsuitableEnd: end && this.indexing.unsuitabilityOf(end.url, end.answer),
      },
    };
  }

  #follow(url: string): [TargetFacts, Entry?] {
    return this.#graph.follow(this.#graph.entryOf(url));
  }

  /**
   * A new URL may itself be moved by another row, and exported rules go straight to the end of such a chain. Many hosts
   * pass the old query on to the new URL.
   */
  #isPlannedEnd(from: string, target: string, { redirects }: TargetFacts): boolean {
    const keyOf = (url: string): string => comparisonKey(this.#requestFor(url), { level: 'rfc' });
    const final = redirects.at(-1)?.location ?? from;
    const fragment = decodeLeniently(redirects.findLast((hop) => hop.fragment !== undefined)?.fragment ?? '');
    let planned = '';
    let next: string | undefined = target;
    for (let steps = 0; next !== undefined && steps < LONGEST_PLANNED_CHAIN; steps++) {
      planned = decodeLeniently(new URL(next).hash.slice(1)) || planned;
      const isThere =
        keyOf(next) === keyOf(final) ||
        (redirects.length > 0 && keyOf(withoutPassedQuery(final, from, next)) === keyOf(next));
      if (isThere) return planned === '' || planned === fragment || redirects.length === 0;
      next = this.#rows.rowOf(this.#requestFor(next))?.to;
      if (next !== undefined && keyOf(next) === keyOf(from)) break;
    }
    return false;
  }

  /** The first redirect belongs to the row itself, and each later one to the row of the URL that it leaves. */
  #temporaryHops(row: KeptRow, { redirects }: TargetFacts): number[] {
    return redirects.flatMap((_hop, index) => {
      const { status } = (index === 0 ? row : this.#rows.rowOf(redirects[index - 1]?.location ?? '')) ?? {};
      return status === 302 || status === 307 ? index : [];
    });
  }

  /** Where any address gives the same success, a success proves nothing. A redirect to the planned URL still does. */
  #doubtAboutSuccess(
    url: string,
    { to }: KeptRow,
    { redirects }: TargetFacts,
    end: Entry | undefined,
  ): Reason | undefined {
    const [probe, answer] = [this.#catchAll, end?.answer];
    if (!probe || !answer || (to !== undefined && redirects.length > 0) || (answer.status ?? 0) >= 300)
      return undefined;
    const hasText = probe.contentHash !== undefined && probe.signal !== 'empty';
    const isLikeProbe = hasText
      ? answer.isLikeMissing
      : answer.kind === probe.kind && answer.signal === probe.signal;
    return isLikeProbe && !this.#isSoftMissing(this.#graph.entryOf(url), end)
      ? { code: 'answers_everything' }
      : undefined;
  }

  #requestFor(url: string): string {
    const parsed = new URL(url);
    return this.#site.target(parsed) ?? requestUrl(parsed);
  }

  /** Whether a URL redirects to the home page. An old home page does not count, since it should end at the new one. */
  #fallsBackToHome(url: string, { redirects, endless }: TargetFacts): boolean {
    const end = endless ? undefined : redirects.at(-1)?.location;
    if (end === undefined || HOME.test(pathAndQuery(url)) || !this.#site.owns(new URL(end))) return false;
    return pathAndQuery(end) === '/' || (end === this.#home && `${pathOf(url)}/` !== pathOf(end));
  }
}

function problemsByLine({ findings }: LintResult): Map<number | null, RedirectRow['problems']> {
  const problems = new Map<number | null, RedirectRow['problems']>();
  for (const { code, severity, occurrences } of findings.toSorted(bySeverityThenCode))
    for (const { line, note } of occurrences) addTo(problems, line, { code, severity, note });
  return problems;
}

function verdictOn(problems: RedirectRow['problems'], doubt: Reason | undefined): RedirectRow['verdict'] {
  if (problems.some(({ severity }) => severity !== 'info')) return 'faulty';
  if (doubt?.code === 'excluded' || doubt?.code === 'not_included') return 'excluded';
  return doubt ? 'unchecked' : 'passed';
}

/** Checks a redirect plan. `redirects verify` runs this in place of the site analysis. */
export function lintPlan(
  graph: SiteGraph,
  ruleSet: RuleSet,
  site: Site,
  runFacts: RunFacts,
  plan: Plan,
): Hint[] {
  const judge = new PlanChecker(graph, ruleSet, site, runFacts, plan);
  for (const [url, rows] of plan.rows.byUrl()) {
    const weights = new Map(rows.map(({ line, weight }) => [line, weight]));
    for (const result of judge.judge(url, rows)) {
      plan.summary.rows++;
      plan.summary[result.verdict]++;
      plan.rows.saveResult({
        ...result,
        traffic: runFacts.trafficOf?.(url) ?? (plan.isWeighed ? weights.get(result.line) : undefined),
      });
    }
  }
  return judge.indexing.hints();
}
