import { crc32 } from 'node:zlib';
import type { Options } from '../../config/options.js';
import { hasContent, hasOtherCanonical, type Answer } from '../../document/answer.js';
import { expectsPage } from '../../document/task.js';
import { isStart, ReferrerKind, type Discovery, type Entry } from '../../graph/entry.js';
import { matcherFor, type UrlMatcher } from '../../uri/pattern.js';
import { pathAndQuery } from '../../uri/resolve.js';
import { patternsOf, sectionOf, type UrlPatterns } from './url-pattern.js';

const MOST_SECTIONS = 10_000;
/** Non-indexable URLs that only non-indexable pages link to are requested while one in this many has content. */
const VIEWS_PER_PAGE = 4;

/** The budget of one URL pattern. `spent` counts the answers in a row without content, plus the requests under way. */
class Allowance {
  spent = 0;
  /** A page with content has earned a refill, which waits until the crawl has nothing else to do. */
  isRefillDue = false;

  /**
   * Refills the budget now, or else once the crawl is idle. A refill from a page that drew on no budget is deferred, so
   * that all such pages together earn only one.
   */
  refill(isAtOnce: boolean): void {
    if (isAtOnce) this.spent = 0;
    this.isRefillDue = !isAtOnce;
  }
}

/** The URLs of one coarse pattern. */
export class Pattern extends Allowance {
  readonly name: string;
  requested = 0;
  withContent = 0;
  readonly groups = new Map<string, Group>();

  constructor(name: string) {
    super();
    this.name = name;
  }
}

/** The URLs of one fine pattern. */
export class Group extends Allowance {
  readonly name: string;
  readonly pattern: Pattern;
  /**
   * The group has had an answer that was not marked as non-indexable. From then on, every link to the group from a page
   * with content is requested.
   */
  isOpen = false;
  /**
   * While the group is not open, this counts the links from pages with content that were requested since the group last
   * had content.
   */
  sampled = 0;
  isAnswered = false;
  /**
   * The first of the group's URLs that had to wait. Unlike the choice of the sample, this does not depend on a
   * timestamp in the URLs.
   */
  first: Entry | undefined;
  /**
   * The group has led to content, or it holds an indexable page that a page with content links to. Other groups of its
   * pattern then cannot use up its budget.
   */
  hasRealPages = false;
  readonly waiting = new Set<Waiting>();
  /** For each referrer kind, this counts the URLs that wait with it. */
  readonly waitingByKind: Record<ReferrerKind, number> = { 0: 0, 1: 0, 2: 0 };

  constructor(name: string, pattern: Pattern) {
    super();
    this.name = name;
    this.pattern = pattern;
  }
}

interface Waiting {
  entry: Entry;
  group: Group;
  hash: number;
}

/**
 * Limits the requests that a crawler trap can cause. Links on a page without content draw on a budget for their URL
 * pattern, and pages with content refill that budget. URLs over budget wait, and are taken up again after a refill. The
 * budget decides only between rounds of requests, and it gets the answers in a fixed order, so its choices do not
 * depend on timing.
 */
export class TrapBudget {
  readonly patterns = new Map<string, Pattern>();
  readonly #size: number;
  readonly #isFollowed: UrlMatcher;
  readonly #entryOf: (url: string) => Entry | undefined;
  readonly #sections = new Set<string>();
  readonly #waiting = new Map<string, Waiting>();
  readonly #admitted = new Map<string, Waiting>();
  /** On a staging site every page is `noindex`, which then says nothing about a URL. */
  #hasIndexablePage = false;

  constructor({ limits, follow, pages }: Options, entryOf: (url: string) => Entry | undefined) {
    this.#size = pages === undefined ? limits.family_sample : 0;
    this.#isFollowed = matcherFor(follow);
    this.#entryOf = entryOf;
  }

  /** Whether a URL is requested without drawing on any budget. Call it for each URL before its round. */
  isFree(entry: Entry): boolean {
    if (entry.referrerKind > ReferrerKind.WithoutContent && this.#sections.size < MOST_SECTIONS)
      this.#sections.add(sectionOf(entry.url));
    return this.seemsFree(entry);
  }

  /** Works like `isFree`, but changes nothing, so it may be called at any time. */
  seemsFree(entry: Discovery): boolean {
    const { url, referrerKind } = entry;
    if (referrerKind === ReferrerKind.List || !this.#canBeTrap(entry) || this.#isFollowed(url)) return true;
    if (referrerKind === ReferrerKind.WithoutContent) return false;
    const { coarse, fine } = this.#patternsOf(url);
    return this.patterns.get(coarse)?.groups.get(fine)?.isOpen ?? false;
  }

  /**
   * Returns the referrer kind that a document gives to its links. A page that is both `noindex` and `nofollow` is a
   * utility page, such as a log, and counts as having no content.
   */
  referrerKindOf(entry: Discovery, answer: Answer): ReferrerKind {
    if (answer.kind === 'sitemap') return ReferrerKind.List;
    const isTool = answer.nofollow === true && answer.noindex === true && this.#hasIndexablePage;
    return isStart(entry) || (hasContent(answer) && !isTool)
      ? ReferrerKind.WithContent
      : ReferrerKind.WithoutContent;
  }

  /** Holds back a URL that is not free, until `admit` returns it. */
  hold(entry: Entry): void {
    if (this.#waiting.has(entry.url) || this.#admitted.has(entry.url)) return;
    const waiting = { entry, group: this.#groupOf(entry.url), hash: crc32(pathAndQuery(entry.url)) };
    this.#waiting.set(entry.url, waiting);
    waiting.group.waiting.add(waiting);
    waiting.group.waitingByKind[entry.referrerKind]++;
    waiting.group.first ??= entry;
  }

  /** Returns the coarse pattern of a URL that is held back, or undefined if the URL is not held back. */
  patternHolding(url: string): string | undefined {
    return this.#waiting.get(url)?.group.pattern.name;
  }

  /** Notes a new link to each of `urls`. A higher referrer kind may free a URL that is held back. */
  noteLinks(urls: string[], referrerKind: ReferrerKind): void {
    for (const url of this.#waiting.size > 0 ? urls : []) {
      const { entry, group } = this.#waiting.get(url) ?? {};
      if (!entry || !group || referrerKind <= entry.referrerKind) continue;
      group.waitingByKind[entry.referrerKind]--;
      group.waitingByKind[(entry.referrerKind = referrerKind)]++;
    }
  }

  /** Returns the waiting URLs that may be requested now. With `isIdle`, the crawl has nothing else to request. */
  admit(isIdle: boolean): Entry[] {
    const admitted: Waiting[] = [];
    for (const pattern of this.#waiting.size > 0 ? this.patterns.values() : []) {
      for (const allowance of isIdle ? [pattern, ...pattern.groups.values()] : [])
        if (allowance.isRefillDue) allowance.refill(true);
      for (const waiting of this.#choose(pattern)) admitted.push(waiting);
    }
    for (const waiting of admitted) {
      waiting.group.waiting.delete(waiting);
      waiting.group.waitingByKind[waiting.entry.referrerKind]--;
      this.#waiting.delete(waiting.entry.url);
      this.#admitted.set(waiting.entry.url, waiting);
    }
    return admitted.map(({ entry }) => entry);
  }

  /** Updates the budgets with an answer. Call it for each answer, in the order of the crawl. */
  note(entry: Entry, answer: Answer): void {
    const admitted = this.#admitted.get(entry.url);
    this.#admitted.delete(entry.url);
    if (!admitted && !expectsPage(entry.expect) && entry.expect !== 'export') return;
    const group = admitted?.group ?? this.#groupOf(entry.url);
    const wasBudgeted = (admitted?.entry ?? entry).referrerKind === ReferrerKind.WithoutContent;
    if (answer.outcome === 'skipped') {
      // No request was sent, so nothing was spent.
      if (admitted && wasBudgeted) for (const allowance of [group, group.pattern]) allowance.spent--;
      else if (admitted) group.sampled--;
      return;
    }
    group.pattern.requested++;
    this.#hasIndexablePage ||= answer.outcome === 'checked' && !answer.noindex;
    const { redirects, page } = this.#wayTo(entry);
    const isBehindView = this.#isNonIndexable(page);
    const isMarked = this.#isMarked(entry, answer, isBehindView);
    // The first history page or login form of a site has new text too, but that is only its template.
    const isTemplate = isMarked && !group.isAnswered;
    group.isAnswered = true;
    const own = [group, ...redirects.map((url) => this.#groupOf(url))];
    for (const one of own) one.isOpen ||= !isMarked;
    group.hasRealPages ||= !isMarked && !wasBudgeted && answer.outcome === 'checked';
    if (hasContent(answer)) group.pattern.withContent++;
    if (!hasContent(answer) || isTemplate) return;
    for (const one of own) one.sampled = isBehindView ? Math.max(0, one.sampled - VIEWS_PER_PAGE) : 0;
    const earners = page.startsWith('http') ? [...own, this.#groupOf(page)] : own;
    // A list that is marked as non-indexable is worth reading while it leads to real pages.
    if (!isMarked) for (const earner of earners) earner.sampled = 0;
    // A non-indexable page that was reached from another such page does not refill the other groups of its pattern.
    const patterns = isMarked && isBehindView ? [] : earners.map(({ pattern }) => pattern);
    for (const earner of earners) earner.hasRealPages ||= wasBudgeted;
    for (const allowance of [...earners, ...patterns]) allowance.refill(wasBudgeted);
  }

  /** Whether an answer counts as non-indexable, because the site shows that it is not a page in its own right. */
  #isMarked({ url, expect }: Entry, answer: Answer, isBehindView: boolean): boolean {
    // A missing page or a redirect may be a finding, so other URLs of its group are worth requesting if an indexable
    // page links to them.
    if (answer.outcome === 'missing') return isBehindView;
    if (answer.outcome === 'redirected') return isBehindView || expect === 'aside';
    const isData = answer.outcome === 'present' && answer.signal === 'empty';
    return isData || (expect === 'aside' && !hasContent(answer)) || this.#isNonIndexable(url, answer);
  }

  #isNonIndexable(url: string, answer = this.#entryOf(url)?.answer): boolean {
    return (
      answer !== undefined &&
      ((answer.noindex === true && this.#hasIndexablePage) || hasOtherCanonical(url, answer))
    );
  }

  /**
   * Whether a URL can be part of a crawler trap. An asset can be if it has a query and its referrer is non-indexable
   * and has no content, since that is mostly a counter image that each such page has.
   */
  #canBeTrap({ url, expect, hops, referrerKind, referrer }: Discovery): boolean {
    if (this.#size === 0 || hops > 0) return false;
    if (expect !== 'asset') return expectsPage(expect) || expect === 'export';
    return (
      referrerKind === ReferrerKind.WithoutContent && url.includes('?') && this.#isNonIndexable(referrer)
    );
  }

  /** Returns the redirects that led to a URL, and the page that linked to the first of them. */
  #wayTo({ referrer, hops }: Entry): { redirects: string[]; page: string } {
    const redirects: string[] = [];
    let page = referrer;
    for (; redirects.length < hops; page = this.#entryOf(page)?.referrer ?? '') redirects.push(page);
    return { redirects, page };
  }

  /**
   * Yields the waiting URLs of a pattern that may be requested now. It takes each group's URLs in hash order, so that
   * the sample is spread over the group. The groups that have spent least go first.
   */
  *#choose(pattern: Pattern): Generator<Waiting> {
    const budgeted: [turn: number, Waiting][] = [];
    for (const group of pattern.groups.values()) {
      let turn = group.spent;
      const hasBudget = group.hasRealPages || pattern.spent < this.#size;
      const mayAdmit = (kind: ReferrerKind): boolean =>
        kind === ReferrerKind.WithoutContent
          ? hasBudget && group.spent < this.#size
          : kind === ReferrerKind.List || group.isOpen || group.sampled < this.#size;
      // Without this check, each round would walk through all the URLs of a trap that is already cut.
      if (!Object.values(ReferrerKind).some((kind) => group.waitingByKind[kind] > 0 && mayAdmit(kind)))
        continue;
      const candidates = [...group.waiting].filter(({ entry }) => mayAdmit(entry.referrerKind));
      for (const waiting of candidates.sort((a, b) => a.hash - b.hash)) {
        const { referrerKind } = waiting.entry;
        if (referrerKind === ReferrerKind.WithoutContent) budgeted.push([turn++, waiting]);
        else if (referrerKind === ReferrerKind.List || group.isOpen) yield waiting;
        else if (group.sampled < this.#size && ++group.sampled) yield waiting;
      }
    }
    for (const [, waiting] of budgeted.sort(([a, x], [b, y]) => a - b || x.hash - y.hash)) {
      const { group } = waiting;
      if (group.spent >= this.#size || (pattern.spent >= this.#size && !group.hasRealPages)) continue;
      group.spent++;
      pattern.spent++;
      yield waiting;
    }
  }

  #patternsOf(url: string): UrlPatterns {
    return patternsOf(url, (section) => this.#sections.has(section));
  }

  #groupOf(url: string): Group {
    const { coarse, fine } = this.#patternsOf(url);
    let pattern = this.patterns.get(coarse);
    if (!pattern) this.patterns.set(coarse, (pattern = new Pattern(coarse)));
    let group = pattern.groups.get(fine);
    if (!group) pattern.groups.set(fine, (group = new Group(fine, pattern)));
    return group;
  }
}
