import { messageOf } from '../errors.js';
import { Findings } from './findings.js';
import type { Slot } from './links/found-link.js';
import { Link, type PageContext } from './links/link.js';
import type { Place } from './links/place.js';
import { RELATION_ROLES, type Role } from './links/roles.js';
import type { LintResult } from './result.js';
import type {
  DestinationProblem,
  DestinationResult,
  LinkContext,
  LinkToTarget,
  Problem,
  TargetChecks,
} from './rule-api/problem.js';
import type { ActiveRule, Profile, RuleSet } from './rule-api/rule-set.js';
import { allOf, type Rule, type Subject } from './rule-api/rule.js';
import { CHECK_LINK, mend, runRules, type Check, type RatedProblem } from './run-rules.js';
import type { DoubtfulAlternate, PageFacts } from './search/facts.js';
import { addressOf } from './search/lint-document.js';
import type { Destination, SiteFacts } from './target.js';

/** Turns a problem with a destination into the problem of one link to it. */
function problemOf({ code, values, fix, fragment }: DestinationProblem, link: Link): Problem {
  const span = fragment === undefined ? undefined : { start: link.url.indexOf('#'), end: link.url.length };
  const linkTo = (url: string): string =>
    url.startsWith('#') ? link.with({ fragment: url.slice(1) }) : link.pointedAt(url);
  return { code, values, fix: fix && { ...fix, url: linkTo(fix.url) }, ...span };
}

function standsIn(
  link: Slot,
  { element = link.element, attribute = link.attribute, role = link.role }: Partial<Slot>,
): boolean {
  return element === link.element && attribute === link.attribute && role === link.role;
}

/** Turns what the rules said about a destination into the problems of one link to it. */
function raise({ results, place }: LinkToTarget, pageUrl: string, isInContent: boolean): Check {
  const holds = ({ slots, inContentOnly, page = pageUrl }: DestinationProblem): boolean =>
    (slots?.some((slot) => standsIn(place, slot)) ?? true) &&
    (!inContentOnly || isInContent) &&
    page === pageUrl;
  return {
    kind: 'checkDestination',
    asks: ({ id }) => results.some(({ rule }) => rule === id),
    run: ({ rule }, link) =>
      results.map(({ rule: id, problem, error }) => {
        if (id !== rule.id || rule.roles?.includes(link.role) === false) return undefined;
        if (!problem) throw new Error(error);
        return holds(problem) ? problemOf(problem, link) : undefined;
      }),
  };
}

function isJudgedBy({ judges = ['site'] }: Rule, subject: Subject): boolean {
  return judges.includes(subject);
}

function isWatchedBy(rule: Rule, destination: Destination, subject: Subject): boolean {
  const { missing, redirects, variant } = destination;
  if (!rule.watches) return subject === 'site' && (missing || redirects.length > 0 || variant !== undefined);
  try {
    return isJudgedBy(rule, subject) && rule.watches(destination);
  } catch {
    // The rule will throw again for each link to this URL, which fails the pages that hold such a link.
    return true;
  }
}

/** What is known about the page whose links are judged. */
export interface PageSetting {
  /** With these facts, the page's own address is judged too. */
  address?: PageFacts;
  /**
   * The page is indexable: it is not `noindex` and has no canonical elsewhere. This is also true if no page of the
   * site is indexable.
   */
  isOwn?: boolean;
  doubtsAbout?: (target: string, place: Place) => DoubtfulAlternate[] | undefined;
}

/** Applies the checks that have to wait for the whole site. */
export class SiteLinter {
  readonly #ruleSet: RuleSet;
  readonly #site: SiteFacts;
  readonly #onDestinations: ActiveRule[];
  readonly #onTargets: Rule[];

  constructor(ruleSet: RuleSet, site: SiteFacts) {
    this.#ruleSet = ruleSet;
    this.#site = site;
    this.#onTargets = ruleSet.rules.filter((rule) => rule.checkTarget !== undefined);
    this.#onDestinations = ruleSet.rules
      .filter((rule) => rule.checkDestination !== undefined)
      .map((rule) => ruleSet.activate(rule));
  }

  /** Judges one URL, regardless of which links lead to it. */
  checkUrl(destination: Destination, subject: Subject = 'site'): TargetChecks {
    const results: DestinationResult[] = [];
    const mayHave = (role: Role): boolean =>
      !RELATION_ROLES.includes(role) || destination.namedAs.includes(role);
    for (const { rule, options } of this.#onDestinations) {
      if (!isJudgedBy(rule, subject) || rule.roles?.some(mayHave) === false) continue;
      try {
        for (const problem of allOf(rule.checkDestination?.(destination, this.#site, options)))
          results.push({ rule: rule.id, problem });
      } catch (error) {
        results.push({ rule: rule.id, error: messageOf(error) });
      }
    }
    const watchers = this.#onTargets.filter((rule) => isWatchedBy(rule, destination, subject));
    return { results, watchers: watchers.map(({ id }) => id) };
  }

  /**
   * Whether a code about the page's address could be reported if more were known, or if the rest of the site were
   * stricter.
   */
  cannotRuleOut(code: string, page: PageContext, facts: PageFacts): boolean {
    const { rule } = this.#ruleSet.codes.get(code) ?? {};
    if (!rule?.checkAddress || !this.#ruleSet.hasTrait(code, 'needs_whole_site')) return false;
    if (facts.isLinked === undefined || facts.isInSitemap === undefined) return true;
    const place = addressOf(page);
    const strictSite = { ...this.#site, lowerCaseShare: 1, sitemapShare: 1 };
    const { options } = this.#ruleSet.activate(rule);
    const problems = allOf(rule.checkAddress(new Link(place.url, place, page), strictSite, options, facts));
    return problems.some((problem) => problem.code === code);
  }

  /** Judges a document's address, and its links to URLs that have a problem or are watched. */
  lintPage(
    page: PageContext,
    { address, isOwn = true, doubtsAbout }: PageSetting,
    links: LinkToTarget[],
  ): LintResult {
    const profile = this.#ruleSet.profileFor(page.url);
    const findings = new Findings(this.#ruleSet);
    if (address) this.#lintAddress(page, address, profile, findings);
    for (const linkToTarget of links) {
      const { place, results, watched } = linkToTarget;
      const link = new Link(place.url, place, page);
      const resolved = page.resolve(place.url, place);
      const isInContent = isOwn && (place.region ?? 'main') === 'main';
      const checks = results.length > 0 ? [raise(linkToTarget, page.url, isInContent)] : [];
      if (watched) {
        const { target, watchers } = watched;
        const context: LinkContext = {
          isInContent,
          isOnTarget: target.document?.url === page.url,
          isOverHttp: resolved !== undefined && page.site.isDowngrade(page.url, resolved),
          doubts: doubtsAbout?.(target.url, place) ?? [],
        };
        checks.push({
          kind: 'checkTarget',
          asks: ({ id }) => watchers.includes(id),
          run: ({ rule, options }) =>
            rule.watches?.(target) === false ? undefined : rule.checkTarget?.(link, target, options, context),
        });
      }
      const lintAgain = (url: string): RatedProblem[] =>
        runRules(new Link(url, place, page), profile, CHECK_LINK, findings.errors);
      for (const check of checks)
        for (const problem of runRules(link, profile, check, findings.errors))
          findings.add(problem, place, resolved?.href ?? place.url, mend([problem], lintAgain, true));
    }
    return findings.result();
  }

  #lintAddress(page: PageContext, facts: PageFacts, profile: Profile, findings: Findings): void {
    const place = addressOf(page);
    const check: Check = {
      kind: 'checkAddress',
      run: ({ rule, options }, link) => rule.checkAddress?.(link, this.#site, options, facts),
    };
    const lintAddress = (url: string): RatedProblem[] =>
      runRules(new Link(url, place, page), profile, check, findings.errors);
    const problems = lintAddress(place.url);
    const mended = mend(
      problems.map((problem) => ({ ...problem, mustMend: false })),
      lintAddress,
      true,
    );
    for (const problem of problems)
      findings.add(problem, place, page.url, problem.fix && mended && { ...mended, safety: 'review' });
  }
}
