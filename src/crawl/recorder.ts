import type { Answer } from '../document/answer.js';
import { expectsFile, type Expectation, type PageResult, type SiteLinks } from '../document/task.js';
import { isStart, ReferrerKind, type Arrival, type Entry } from '../graph/entry.js';
import type { Withhold } from '../graph/site-graph.js';
import { pathOf, type ResolvedUrl } from '../uri/resolve.js';
import type { CrawlParts } from './parts.js';
import type { TrapBudget } from './traps/budget.js';
import { TextHistory } from './traps/text-history.js';
import { skippedAsUnsafe } from './unsafe-links.js';

/**
 * Returns the outcome for a URL that answered but was not linted. A start URL or a sitemap that turns out to be another
 * kind of file must be reported.
 */
function outcomeFor(entry: Entry): Answer['outcome'] {
  if (entry.expect === 'sitemap') return 'failed';
  return isStart(entry) ? 'skipped' : 'present';
}

/**
 * The address /sitemap.xml is only a guess. If it redirects to the home page or a login, the site has no such sitemap,
 * so that redirect is not followed.
 */
function isWorthFollowing({ expect }: Entry, location: ResolvedUrl): boolean {
  return expect !== 'guessed-sitemap' || /sitemap|\.xml/i.test(pathOf(location));
}

/**
 * Returns what to request a URL as, once its answer has shown that it is not the kind of file that its link suggested.
 */
function correctedExpectation(expect: Expectation, kind: Answer['kind']): Expectation {
  if (kind === 'css') return 'stylesheet';
  if (expect === 'download') return 'page';
  return expect === 'export' ? 'aside' : 'html-asset';
}

/** Puts each answer into the graph, and the URLs that it leads to into the frontier. */
export class Recorder {
  readonly history = new TextHistory();
  readonly #parts: CrawlParts;
  readonly #budget: TrapBudget;
  readonly #withhold: Withhold;
  readonly #triedTwice = new Set<string>();

  constructor(parts: CrawlParts, budget: TrapBudget) {
    this.#parts = parts;
    this.#budget = budget;
    this.#withhold = (url, expect, referrerKind) => parts.refusals.refusalIfUnsafe(url, expect, referrerKind);
  }

  /** Call this in the order of the crawl, since whether a page has content depends on the pages before it. */
  record(entry: Entry, result: PageResult): void {
    const { graph, frontier, site, options } = this.#parts;
    const { id, url, expect, depth, hops } = entry;
    const { answer, withheld = [] } = result;
    const { outcome, kind, location } = answer;
    if (result.content) {
      const { newWords, original } = this.history.add(id, result.content);
      Object.assign(answer, {
        newWords,
        repeats: original === undefined ? undefined : graph.urls.urlOf(original),
      });
    }
    this.#budget.note(entry, answer);

    if (outcome === 'present' && kind && (expectsFile(expect) || expect === 'stylesheet'))
      return frontier.reopen(entry, correctedExpectation(expect, kind));
    // The guessed sitemap redirected to a page for people, which is checked like any other page.
    if (expect === 'guessed-sitemap' && hops > 0 && answer.reason?.code === 'not_sitemap')
      return frontier.reopen(entry, 'aside');
    if (location && site.owns(new URL(location)) && isWorthFollowing(entry, location)) {
      // A URL that a sitemap lists is trusted to be a page, but the target of its redirect may still be unsafe.
      const referrerKind =
        entry.referrerKind === ReferrerKind.List ? ReferrerKind.WithContent : entry.referrerKind;
      frontier.addUrl(
        location,
        expect,
        { depth, hops: hops + 1, referrer: url, referrerKind },
        this.#withhold,
      );
      this.#budget.noteLinks([location], ReferrerKind.List);
    }

    graph.settle(id, outcome === 'present' ? { ...answer, outcome: outcomeFor(entry) } : answer);
    if (location) this.#retryCycle(id, location);
    const onward = {
      depth: depth + 1,
      hops: 0,
      referrer: url,
      referrerKind: this.#budget.referrerKindOf(entry, answer),
    };
    for (const request of withheld)
      graph.addWithheld(graph.urls.idOf(request.url), onward, skippedAsUnsafe(request.unsafeReason));
    for (const [links, targets] of graph.addDocument(id, result))
      if (options.pages === undefined) this.#follow(entry, links, targets, onward);
  }

  #follow(
    { url, depth, hops }: Entry,
    { targets: urls, expects }: SiteLinks,
    targets: number[],
    onward: Arrival,
  ): void {
    const { frontier } = this.#parts;
    // A sitemap that another one lists counts as a hop, so that its pages come at the same depth as any sitemap's.
    const nested = { depth, hops: hops + 1, referrer: url, referrerKind: ReferrerKind.List };
    for (const [index, expect] of expects.entries()) {
      const target = targets[index] as number;
      if (expect === 'sitemap') frontier.add(target, expect, nested);
      else frontier.add(target, expect, onward, this.#withhold);
    }
    this.#budget.noteLinks(urls.slice(0, expects.length), onward.referrerKind);
  }

  /**
   * A page may redirect to itself, directly or through other URLs, just to set a cookie. A redirect cycle therefore
   * gets a second try.
   */
  #retryCycle(id: number, location: ResolvedUrl): void {
    const { graph, frontier } = this.#parts;
    const entry = graph.entryAt(id);
    const isCycle = graph.follow(entry)[0].redirects.at(-1)?.location === entry.url;
    const first = isCycle ? graph.entryOf(location) : undefined;
    if (!first || this.#triedTwice.has(entry.url) || this.#triedTwice.has(location)) return;
    this.#triedTwice.add(location);
    frontier.reopen(first);
  }
}
