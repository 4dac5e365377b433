import { hasOtherCanonical, type Answer } from '../../document/answer.js';
import type { Entry } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { SearchAccess, Unsuitability } from '../../lint/search/facts.js';
import { hint, type Hint } from '../../messages/hints.js';
import { comparisonKey } from '../../uri/keys.js';
import { originOf } from '../../uri/resolve.js';
import type { Site } from '../../uri/site.js';
import { aliasOf, type RunFacts } from '../run-facts.js';

const MOST_STEPS = 20;

/** Works out how a search engine would treat each URL of the site. */
export class Indexing {
  /**
   * How the start page is hidden from search engines, if it is. The whole site then counts as hidden, so being hidden
   * is not reported as a problem of any single URL.
   */
  readonly #hiddenBy: 'noindex' | 'blocked' | undefined;
  readonly #graph: SiteGraph;
  readonly #site: Site;
  readonly #documentAt: RunFacts['documentAt'];
  readonly #isBlocked: SearchAccess['isBlocked'];

  constructor(graph: SiteGraph, site: Site, { documentAt, search }: Pick<RunFacts, 'documentAt' | 'search'>) {
    this.#graph = graph;
    this.#site = site;
    this.#documentAt = documentAt;
    this.#isBlocked = search?.isBlocked ?? (() => false);
    const start = search?.home === undefined ? undefined : graph.follow(this.#entryAt(search.home))[1];
    const home = start?.answer?.refreshesTo === undefined ? start : this.#entryAt(start.answer.refreshesTo);
    if (home?.answer?.outcome === 'checked')
      this.#hiddenBy = home.answer.noindex ? 'noindex' : this.#isBlocked(home.url) ? 'blocked' : undefined;
  }

  hints(): Hint[] {
    const how =
      this.#hiddenBy &&
      { noindex: 'noindex', blocked: 'blocked for Googlebot by robots.txt' }[this.#hiddenBy];
    return how ? [hint('hidden_site', { how })] : [];
  }

  isNoindex(answer: Answer | undefined): boolean {
    return !this.#hiddenBy && answer?.noindex === true;
  }

  isBlocked(url: string): boolean {
    return !this.#hiddenBy && this.#isBlocked(url);
  }

  /**
   * Returns why search engines would not show `url`, or undefined if nothing stops them. `answer` is the answer for
   * `url`, or for the file that it leads to.
   */
  unsuitabilityOf(url: string, answer: Answer | undefined): Unsuitability | undefined {
    const first = this.#stepFrom(url, answer);
    if (first?.next === undefined) return first;
    const { end, isSuitable } = this.#walk(url);
    return { ...first, preferred: isSuitable && end !== url ? end : undefined };
  }

  /** Returns the URL that links should use for `url`: the end of its redirects and canonicals if that can be shown, or else itself. */
  preferredFor(url: string): string {
    const { end, isSuitable } = this.#walk(url);
    return isSuitable ? end : url;
  }

  /** Whether the page that was read at `url` is one that search engines may show. */
  isSuitablePage(url: string): boolean {
    const answer = this.#entryAt(url)?.answer;
    return (
      answer?.outcome === 'checked' &&
      (answer.kind === 'html' || answer.kind === 'asset') &&
      answer.signal !== 'no_data' &&
      !this.#stepFrom(url, answer)
    );
  }

  /**
   * Returns a key that is equal for all URLs that lead to one page, by redirects, by canonicals or by sharing a file in
   * a folder.
   */
  pageOf(url: string): string {
    const { end } = this.#walk(url);
    return comparisonKey(this.#entryAt(end)?.url ?? end, { level: 'rfc' });
  }

  /**
   * Whether a page's canonical is the page itself. In a folder, a file is read at one URL but can be reached at
   * several, and its canonical may be any of them.
   */
  namesItself({ url, answer }: { url: string; answer?: Answer }): boolean {
    const canonical = answer?.canonical;
    return (
      canonical !== undefined && (!this.#namesAnother(url, answer) || this.#documentAt?.(canonical) === url)
    );
  }

  #namesAnother(url: string, answer: Answer | undefined): boolean {
    if (answer?.canonical === undefined || answer.canonical === url) return false;
    const isOtherOrigin =
      originOf(answer.canonical) !== originOf(url) && this.#site.owns(new URL(answer.canonical));
    return isOtherOrigin || hasOtherCanonical(url, answer);
  }

  #entryAt(url: string): Entry | undefined {
    const own = this.#graph.entryOf(url);
    const alias = aliasOf(url, own, this.#documentAt);
    return alias === undefined ? own : this.#graph.entryOf(alias);
  }

  #stepFrom(url: string, answer: Answer | undefined): Unsuitability | undefined {
    if (answer?.location) return { cause: 'redirect', next: answer.location };
    if (this.isBlocked(url)) return { cause: 'blocked' };
    const next = this.#namesAnother(url, answer) ? answer?.canonical : undefined;
    if (this.isNoindex(answer)) return { cause: 'noindex', next };
    return next && { cause: 'canonical', next };
  }

  /** Follows redirects and canonicals as far as they go. */
  #walk(start: string): { end: string; isSuitable: boolean } {
    const passed: string[] = [];
    const pages: string[] = [];
    for (let url = start; passed.length < MOST_STEPS;) {
      const answer = this.#entryAt(url)?.answer;
      const step = this.#stepFrom(url, answer);
      const exists =
        (answer?.outcome === 'checked' || answer?.outcome === 'present') && !answer.isLikeMissing;
      if (step?.next === undefined)
        return { end: url, isSuitable: exists && !step && answer.resembles !== 'login' };
      passed.push(url);
      if (step.cause === 'canonical') pages.push(url);
      if (passed.includes(step.next)) break;
      url = step.next;
    }
    // A page whose canonical redirects back to it is the right URL itself.
    return { end: pages[0] ?? start, isSuitable: pages.length === 1 };
  }
}
