import QuickLRU from 'quick-lru';
import { messageOf } from '../errors.js';
import { offsetAt, type FoundLink, type Place, type Position, type Slot } from '../model/link.js';
import type { Occurrence, Suggestion } from '../model/report.js';
import type { SiteFacts, TargetFacts } from '../model/target.js';
import type { LinkCounts, Verdict } from '../model/task.js';
import { detached } from '../model/wording.js';
import { parseAsBrowser } from '../uri/resolve.js';
import { withoutStandIn } from '../uri/site.js';
import { Findings } from './findings.js';
import { judge, mend, type Check, type Fault } from './judge.js';
import { Link, type PageContext } from './link.js';
import { offerForPlace, offerForUrl } from './offer.js';
import type { Profile, RuleSet } from './rule-set.js';

interface Judgement {
  faults: Fault[];
  suggestion?: Suggestion;
  /** Its scheme is one that only some rules see, and it does not count as a checked URL. */
  isSkipped: boolean;
  isExternal: boolean;
  counters?: [name: string, value: number][];
}

/** The document that links were found in. */
export interface Source {
  locate: (link: FoundLink, offset: number) => Position;
  edit?: (link: FoundLink, url: string, trims: boolean) => Occurrence['edit'];
  isInTemplate?: (start: number, end: number) => boolean;
}

export interface LinkToTarget {
  place: Place;
  resolved: string;
  target: TargetFacts;
}

const CACHED_URLS = 10_000;
const LONGEST_CACHED_URL = 500;

const checkLink: Check = {
  kind: 'checkLink',
  run: ({ rule, options }, link) => rule.checkLink?.(link, options),
};
const checkSkippedLink: Check = {
  kind: 'checkLink',
  run: (active, link) =>
    active.rule.schemes?.includes(link.parts.scheme?.toLowerCase() ?? '')
      ? checkLink.run(active, link)
      : undefined,
};

function offsetOf({ start = 0, inPadding }: Fault, { written, untrimmed }: FoundLink): number {
  if (!inPadding || !untrimmed) return offsetAt(written, start);
  return untrimmed.start < written.start ? untrimmed.start : offsetAt(written, written.text.length);
}

/** Applies a rule set to the links, the address and the link targets of one page at a time. */
export class Linter {
  readonly #ruleSet: RuleSet;
  readonly #counters: [name: string, count: (link: Link) => number, rule: string][];
  readonly #plain: RegExp | undefined;
  // Menus and footers repeat on every page, so most links have been judged before.
  readonly #cache?: QuickLRU<string, Judgement>;

  /** `plain` matches relative URLs that are known to pass every rule as a link or an asset. */
  constructor(ruleSet: RuleSet, { cache = true, plain }: { cache?: boolean; plain?: RegExp } = {}) {
    this.#plain = plain;
    this.#ruleSet = ruleSet;
    this.#counters = ruleSet.rules.flatMap(({ id, counters = {} }) =>
      Object.entries(counters).map(([name, count]): [string, typeof count, string] => [name, count, id]),
    );
    this.#cache = cache ? new QuickLRU({ maxSize: CACHED_URLS }) : undefined;
  }

  lintLinks(
    page: PageContext,
    links: Iterable<FoundLink>,
    { locate, edit, isInTemplate }: Source,
  ): Verdict & LinkCounts {
    const profile = this.#ruleSet.profileFor(page.url);
    const findings = new Findings(this.#ruleSet, page.mask);
    const setting = `${profile.id} ${page.base.protocol}${page.base.host} ${page.traits.isHttps} ${page.traits.isUtf8} `;
    const distinct = new Set<string>();
    const observed: Record<string, number> = { url_count: 0 };
    for (const [name] of this.#counters) observed[name] = 0;
    let urlsChecked = 0;
    let externalUrls = 0;

    for (const link of links) {
      const url = link.written.text;
      if (this.#isPlain(link)) {
        urlsChecked++;
        if (!page.baseIsSite) externalUrls++;
        distinct.add(url);
        continue;
      }
      const {
        faults,
        suggestion: mended,
        isSkipped,
        isExternal,
        counters,
      } = this.#recall(link, page, profile, setting, findings.errors);
      if (!isSkipped) {
        urlsChecked++;
        if (isExternal) externalUrls++;
        if (counters && !distinct.has(url))
          for (const [name, value] of counters) observed[name] = (observed[name] ?? 0) + value;
        distinct.add(url);
      }
      if (faults.length === 0) continue;
      const { element, attribute, role, text, region, found_in } = link;
      const resolved = parseAsBrowser(url, page.base.href)?.href;
      const suggestion = offerForPlace(link, mended, isInTemplate);
      const change =
        suggestion &&
        edit?.(
          link,
          suggestion.url,
          faults.some(({ inPadding, fix }) => inPadding && fix),
        );
      if (link.acts) findings.noteAction(url);
      for (const fault of faults) {
        const { line, column } = locate(link, offsetOf(fault, link));
        findings.add(
          fault,
          { url, line, column, element, attribute, role, text, region, found_in },
          resolved,
          suggestion,
          change,
        );
      }
    }
    observed['url_count'] = distinct.size;
    return Object.assign(findings.verdict(), { observed, urlsChecked, externalUrls });
  }

  /** The checks that had to wait for the whole site. `site` is given for HTML pages, whose address is judged. */
  lintInSite(page: PageContext, site: SiteFacts | undefined, links: LinkToTarget[]): Verdict {
    const profile = this.#ruleSet.profileFor(page.url);
    const findings = new Findings(this.#ruleSet, page.mask);
    const run = (url: string, slot: Slot, check: Check): Fault[] =>
      judge(new Link(url, slot, page), profile, check, findings.errors);

    if (site) {
      const place: Place = {
        url: withoutStandIn(page.url),
        element: 'page',
        attribute: 'address',
        role: 'reference',
        line: null,
        column: null,
      };
      const judgeAddress = (url: string): Fault[] =>
        run(url, place, {
          kind: 'checkAddress',
          run: ({ rule, options }, link) => rule.checkAddress?.(link, site, options),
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
    for (const { place, resolved, target } of links) {
      const check: Check = {
        kind: 'checkTarget',
        run: ({ rule, options }, link) => rule.checkTarget?.(link, target, options),
      };
      for (const fault of run(place.url, place, check)) {
        findings.add(
          fault,
          place,
          resolved,
          mend([fault], (url) => run(url, place, checkLink), true),
        );
      }
    }
    return findings.verdict();
  }

  #isPlain({ written: { text }, role, markup, untrimmed }: FoundLink): boolean {
    const isOrdinary = role === 'navigation' || role === 'asset' || role === 'stylesheet';
    return (
      isOrdinary &&
      !markup &&
      !untrimmed &&
      text.length <= LONGEST_CACHED_URL &&
      this.#plain?.test(text) === true
    );
  }

  #recall(
    found: FoundLink,
    page: PageContext,
    profile: Profile,
    setting: string,
    errors: Map<string, string>,
  ): Judgement {
    let url = found.written.text;
    let { markup } = found;
    let key: string | undefined;
    if (this.#cache && (markup ?? url).length <= LONGEST_CACHED_URL && !found.untrimmed) {
      key = `${setting}${found.element} ${found.attribute} ${found.role} ${url.length} ${url}${markup ?? ''}`;
      const known = this.#cache.get(key);
      if (known) return known;
      url = detached(url);
      markup &&= detached(markup);
    }

    const link = new Link(url, found, page, markup, found.untrimmed !== undefined);
    const isSkipped =
      link.parts.scheme !== undefined && this.#ruleSet.skippedSchemes.has(link.parts.scheme.toLowerCase());
    const check = isSkipped ? checkSkippedLink : checkLink;
    const faults = judge(link, profile, check, errors);
    const judgement: Judgement = {
      faults,
      isSkipped,
      isExternal: link.isWeb && !link.isSite,
      counters: this.#count(link, errors),
    };
    let dependsOnPage = Link.dependsOnPage(link);
    if (faults.length > 0) {
      const suggestion = mend(faults, (mended) => {
        const candidate = new Link(mended, found, page);
        const remaining = judge(candidate, profile, check, errors);
        dependsOnPage ||= Link.dependsOnPage(candidate);
        return remaining;
      });
      judgement.suggestion = offerForUrl(url, suggestion);
    }
    if (key !== undefined && !dependsOnPage && errors.size === 0) this.#cache?.set(detached(key), judgement);
    return judgement;
  }

  #count(link: Link, errors: Map<string, string>): Judgement['counters'] {
    let counters: Judgement['counters'];
    for (const [name, count, rule] of this.#counters) {
      try {
        const value = count(link);
        if (value !== 0) (counters ??= []).push([name, value]);
      } catch (error) {
        errors.set(rule, `the rule "${rule}" threw: ${messageOf(error)}`);
      }
    }
    return counters;
  }
}
