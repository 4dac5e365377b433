import { type Answer } from '../model/answer.js';
import { isStart, Linker, type Arrival, type Entry } from '../model/entry.js';
import { linkPartsOf } from '../model/link-parts.js';
import { expectsFile, type Expectation, type PageResult, type SiteLinks } from '../model/task.js';
import type { Withhold } from '../store/frontier.js';
import type { Store } from '../store/store.js';
import { pathOf, type ResolvedUrl } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import type { TrapBudget } from './traps/budget.js';
import { TextHistory } from './traps/text-history.js';
import { mayAct } from './unsafe-links.js';

/** A URL that the user named, or a sitemap, must not pass in silence when it is something else. */
function outcomeFor(entry: Entry): Answer['outcome'] {
  if (entry.expect === 'sitemap') return 'failed';
  return isStart(entry) ? 'skipped' : 'present';
}

/** Nobody said that /sitemap.xml exists, so a redirect to the home page or a login is just the site's way of saying no. */
function isWorthFollowing({ expect }: Entry, location: ResolvedUrl): boolean {
  return expect !== 'guessed-sitemap' || /sitemap|\.xml/i.test(pathOf(location));
}

/** Stores each answer together with the URLs that it leads to. */
export class Recorder {
  readonly history = new TextHistory();
  readonly #budget: TrapBudget;
  readonly #store: Store;
  readonly #site: Site;
  readonly #followsLinks: boolean;
  readonly #maxHops: number;
  readonly #withhold: Withhold;
  readonly #triedTwice = new Set<string>();

  constructor(
    store: Store,
    site: Site,
    budget: TrapBudget,
    { followsLinks, maxHops, withhold }: { followsLinks: boolean; maxHops: number; withhold: Withhold },
  ) {
    this.#store = store;
    this.#site = site;
    this.#budget = budget;
    this.#followsLinks = followsLinks;
    this.#maxHops = maxHops;
    this.#withhold = withhold;
  }

  /** Call in the order of the crawl, since whether a page has content depends on the pages before it. */
  record(entry: Entry, result: PageResult): void {
    const { frontier, urls, documents } = this.#store;
    const { url, expect, depth, hops } = entry;
    const { answer, withheld = [] } = result;
    const { outcome, kind, location } = answer;
    if (result.content) Object.assign(answer, this.history.add(url, result.content));
    this.#budget.note(entry, answer);

    if (outcome === 'present' && kind && (expectsFile(expect) || expect === 'stylesheet')) {
      // It is not what its link suggested, so it waits its turn again as what it is.
      return frontier.reopen(
        url,
        kind === 'css'
          ? 'stylesheet'
          : expect === 'download'
            ? 'page'
            : expect === 'export'
              ? 'aside'
              : 'html-asset',
      );
    }
    if (location && this.#site.owns(new URL(location)) && isWorthFollowing(entry, location)) {
      // What a sitemap lists is a page, but where that redirects to may still be unsafe.
      const linker = entry.linker === Linker.List ? Linker.WithContent : entry.linker;
      frontier.add([location], [expect], { depth, hops: hops + 1, referrer: url, linker }, this.#withhold);
      this.#budget.noteLinks([location], Linker.List);
    }

    urls.settle(url, outcome === 'present' ? { ...answer, outcome: outcomeFor(entry) } : answer);
    documents.save(url, result);
    if (location) this.#retryCycle(url, location);
    const onward = { depth: depth + 1, hops: 0, referrer: url, linker: this.#budget.linkerOf(entry, answer) };
    for (const request of withheld) frontier.withhold(request.url, onward, mayAct(request.hazard));
    for (const [part, links] of linkPartsOf(result)) {
      documents.saveLinks(url, part, links);
      if (this.#followsLinks) this.#follow(entry, links, onward);
    }
  }

  #follow({ url, depth, hops }: Entry, { targets, expects }: SiteLinks, onward: Arrival): void {
    const { frontier } = this.#store;
    const isNested = (_target: unknown, index: number): boolean => expects[index] === 'sitemap';
    if (expects.includes('sitemap')) {
      const nested = targets.filter(isNested);
      frontier.add(
        nested,
        nested.map((): Expectation => 'sitemap'),
        { depth, hops: hops + 1, referrer: url, linker: Linker.List },
      );
    }
    frontier.add(targets, expects, onward, this.#withhold);
    this.#budget.noteLinks(targets.slice(0, expects.length), onward.linker);
  }

  /** A page may redirect to itself, or by way of others, just to set a cookie. So a cycle gets a second try. */
  #retryCycle(url: string, location: ResolvedUrl): void {
    const first =
      this.#triedTwice.has(url) || !this.#leadsBackTo(url, location)
        ? undefined
        : this.#store.urls.entryOf(location);
    if (!first || this.#triedTwice.has(location)) return;
    this.#triedTwice.add(location);
    this.#store.frontier.reopen(location, first.expect);
  }

  #leadsBackTo(url: string, location: ResolvedUrl | undefined): boolean {
    for (let hops = 0; location && hops <= this.#maxHops; hops++) {
      if (location === url) return true;
      location = this.#store.urls.entryOf(location)?.answer?.location;
    }
    return false;
  }
}
