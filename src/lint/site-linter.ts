import { messageOf } from '../errors.js';
import { RELATION_ROLES } from '../model/answer.js';
import { type Slot } from '../model/link.js';
import type { Place } from '../model/place.js';
import type { DestinationProblem, LinkToTarget, Objection, Problem } from '../model/problem.js';
import type { PageFacts } from '../model/signals.js';
import type { Role } from '../model/slots.js';
import type { Destination, SiteFacts } from '../model/target.js';
import type { Verdict } from '../model/verdict.js';
import { split } from '../uri/split.js';
import { addressOf } from './document.js';
import { Findings } from './findings.js';
import { CHECK_LINK, judge, mend, type Check, type Fault } from './judge.js';
import { Link, type PageContext } from './link.js';
import type { ActiveRule, RuleSet } from './rule-set.js';
import { allOf, type Subject } from './rule.js';

function fixedLink(link: Link, target: string): string {
  if (target.startsWith('#')) return link.with({ fragment: target.slice(1) });
  if (target !== 'https:') return link.pointedAt(target);
  return link.with({ scheme: 'https', port: link.parts.port === '80' ? undefined : link.parts.port });
}

/** What a problem with a destination means for one link to it. */
function problemOf(
  { code, values, valuesByRole, fix, fragment, since }: DestinationProblem,
  link: Link,
): Problem {
  const span = fragment === undefined ? undefined : { start: link.url.indexOf('#'), end: link.url.length };
  return {
    code,
    values: valuesByRole?.[link.role] ? { ...values, ...valuesByRole[link.role] } : values,
    since,
    fix: fix && { ...fix, url: fixedLink(link, fix.url) },
    ...span,
  };
}

/** The page that holds a link. */
interface Holder {
  context: PageContext;
  /** It is neither `noindex` nor canonical elsewhere, or every page is. */
  isOwn: boolean;
}

function standsIn(
  link: Slot,
  { element = link.element, attribute = link.attribute, role = link.role }: Partial<Slot>,
): boolean {
  return element === link.element && attribute === link.attribute && role === link.role;
}

function isOverHttp(place: Place, page: PageContext): boolean {
  const url = page.resolve(place.url, place);
  return url !== undefined && page.site.isDowngrade(page.url, url);
}

function holdsAt(
  { slots, inContentOnly, sparesAbsoluteLinks, page, position, exceptPage, overHttpOnly }: DestinationProblem,
  place: Place,
  { context, isOwn }: Holder,
): boolean {
  return (
    (slots?.some((slot) => standsIn(place, slot)) ?? true) &&
    (!inContentOnly || (isOwn && (place.region ?? 'main') === 'main')) &&
    !(sparesAbsoluteLinks && place.role === 'navigation' && split(place.url).host !== undefined) &&
    (page ?? context.url) === context.url &&
    exceptPage !== context.url &&
    (position === undefined || position === `${place.line}:${place.column}`) &&
    (!overHttpOnly || isOverHttp(place, context))
  );
}

function raise(objections: Objection[], place: Place, holder: Holder): Check {
  return {
    kind: 'checkDestination',
    asks: ({ id }) => objections.some(({ rule }) => rule === id),
    run: ({ rule }, link) =>
      objections.map(({ rule: id, problem, error }) => {
        if (id !== rule.id || rule.roles?.includes(link.role) === false) return undefined;
        if (!problem) throw new Error(error);
        return holdsAt(problem, place, holder) ? problemOf(problem, link) : undefined;
      }),
  };
}

/** Applies the checks that have to wait for the whole site. */
export class SiteLinter {
  /** Some rule judges each link to a troubled URL by itself. */
  readonly wantsTargets: boolean;
  readonly #ruleSet: RuleSet;
  readonly #site: SiteFacts;
  readonly #onDestinations: ActiveRule[];

  constructor(ruleSet: RuleSet, site: SiteFacts) {
    this.#ruleSet = ruleSet;
    this.#site = site;
    this.wantsTargets = ruleSet.rules.some((rule) => rule.checkTarget !== undefined);
    this.#onDestinations = ruleSet.rules
      .filter((rule) => rule.checkDestination !== undefined)
      .map((rule) => ruleSet.activate(rule));
  }

  objectionsTo(destination: Destination, subject: Subject = 'site'): Objection[] {
    const objections: Objection[] = [];
    const mayHave = (role: Role): boolean =>
      !RELATION_ROLES.includes(role) || destination.namedAs.includes(role);
    for (const { rule, options } of this.#onDestinations) {
      if (!(rule.judges?.includes(subject) ?? subject === 'site') || rule.roles?.some(mayHave) === false)
        continue;
      try {
        for (const problem of allOf(rule.checkDestination?.(destination, this.#site, options)))
          objections.push({ rule: rule.id, problem });
      } catch (error) {
        objections.push({ rule: rule.id, error: messageOf(error) });
      }
    }
    return objections;
  }

  /** Whether a code about the page's address could be reported if more were known, or if the rest of the site were stricter. */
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

  /** Judges a document's links to troubled URLs and, given the facts for that, its `address`. */
  lintPage(
    page: PageContext,
    { address, isOwn = true }: { address?: PageFacts; isOwn?: boolean },
    links: LinkToTarget[],
  ): Verdict {
    const profile = this.#ruleSet.profileFor(page.url);
    const findings = new Findings(this.#ruleSet);
    const run = (url: string, place: Place, check: Check): Fault[] =>
      judge(new Link(url, place, page), profile, check, findings.errors);

    if (address) {
      const place = addressOf(page);
      const judgeAddress = (url: string): Fault[] =>
        run(url, place, {
          kind: 'checkAddress',
          run: ({ rule, options }, link) => rule.checkAddress?.(link, this.#site, options, address),
        });
      const faults = judgeAddress(place.url);
      const mended = mend(
        faults.map((fault) => ({ ...fault, mustMend: false })),
        judgeAddress,
        true,
      );
      for (const fault of faults)
        findings.add(fault, place, page.url, fault.fix && mended && { ...mended, safety: 'review' });
    }
    for (const { place, objections, facts } of links) {
      const faults = run(place.url, place, raise(objections, place, { context: page, isOwn }));
      if (facts)
        faults.push(
          ...run(place.url, place, {
            kind: 'checkTarget',
            run: ({ rule, options }, link) => rule.checkTarget?.(link, facts, options),
          }),
        );
      const resolved = page.resolve(place.url, place)?.href ?? place.url;
      for (const fault of faults)
        findings.add(
          fault,
          place,
          resolved,
          mend([fault], (url) => run(url, place, CHECK_LINK), true),
        );
    }
    return findings.verdict();
  }
}
