import { guessesIn } from '../analysis/guesses.js';
import { hasContent, type Answer } from '../document/answer.js';
import type { Expectation, PageResult } from '../document/task.js';
import { ReferrerKind, type Arrival, type Entry } from '../graph/entry.js';
import { otherSpellingsOf } from '../uri/other-spellings.js';
import { matcherFor, type UrlMatcher } from '../uri/pattern.js';
import { folderOf, parseAsBrowser, pathOf, type ResolvedUrl } from '../uri/resolve.js';
import type { CrawlParts } from './parts.js';
import {
  hasTextOf,
  isMissingPage,
  kindOf,
  kindsToProbe,
  NO_SUCH_NAME,
  type AddressKind,
  type MissingPage,
} from './soft-404.js';
import { trapIn } from './traps/endless-url.js';

const MOST_HOPS = 3;
const MOST_MISSING_TRIED = 200;
const GUESSED: Arrival = { depth: 1, hops: 0, referrer: '', referrerKind: ReferrerKind.WithContent };

/**
 * Sends the requests that test a guess and are not part of the crawl itself. They are refused for the same reasons as
 * any other request.
 */
export class Prober {
  /** A probe failed, so it is unknown what the site serves for an address that cannot exist. */
  hasFailed = false;
  /** The answer to a probe, if the site answered it with a success. */
  catchAll: Answer | undefined;
  readonly #parts: CrawlParts;
  readonly #isExcluded: UrlMatcher;
  /** What the site serves for a missing address in the start folder. It is undefined if that is an error status. */
  #missingPage: MissingPage | undefined;

  constructor(parts: CrawlParts) {
    this.#parts = parts;
    this.#isExcluded = matcherFor(parts.options.exclude);
  }

  /** Requests one address that cannot exist, in the folder of `start`. */
  async probeMissing(start: ResolvedUrl): Promise<void> {
    this.#missingPage = await this.#probe((folderOf(start) + NO_SUCH_NAME) as ResolvedUrl);
  }

  /** Probes each further kind of address, and marks the pages and redirects that match a probe's answer as soft 404s. */
  async markMissingPages(): Promise<void> {
    const { graph, seeds } = this.#parts;
    const [, home] = graph.follow(graph.entryOf(seeds.pages[0] ?? ''));
    const hasHomeText = (words: MissingPage['words']): boolean =>
      !home?.answer || hasTextOf(home.url, home.answer, words);
    const general = this.#missingPage;
    if (general) general.hasMessage = !hasHomeText(general.words);
    const byKind = new Map<string, MissingPage>();
    for (const kind of seeds.isPlan ? [] : kindsToProbe(graph.entriesByDepth())) {
      const page = general?.words && !kind.bare ? undefined : await this.#probeKind(kind);
      if (page) byKind.set(kind.probe, { ...page, hasMessage: !hasHomeText(page.words) });
    }
    if (!general && byKind.size === 0) return;

    const mark = (id: number): void => graph.answers.amend(id, { isLikeMissing: true });
    const kindsWithRealPages = new Set<MissingPage>();
    const found: [kind: MissingPage, id: number][] = [];
    for (const { id, url, answer } of graph.entries()) {
      if (!answer) continue;
      const own = byKind.get(kindOf(url)?.probe ?? '');
      if (general && isMissingPage(url, answer, general)) mark(id);
      else if (own && isMissingPage(url, answer, own)) found.push([own, id]);
      else if (own && hasContent(answer)) kindsWithRealPages.add(own);
    }
    // Where every address of a kind gives the same page, the site ignores that part of the address.
    for (const [kind, id] of found) if (kindsWithRealPages.has(kind)) mark(id);
  }

  async #probeKind({ probe, bare }: AddressKind): Promise<MissingPage | undefined> {
    const page = await this.#probe(probe);
    if (!page || !bare) return page;
    const known = this.#parts.graph.entryOf(bare)?.answer;
    const answer = known?.status === undefined ? (await this.#request(bare, 'probe'))?.answer : known;
    const isIgnored = page.redirect
      ? [bare, answer?.location].some((url) => url === page.redirect?.location)
      : answer && hasTextOf(bare, answer, page.words);
    return isIgnored ? undefined : page;
  }

  /**
   * Requests an address that cannot exist. Returns undefined if the site answers with an error status, as it should, or
   * with an empty page or a login form, which any visitor who is not let in would get.
   */
  async #probe(first: ResolvedUrl): Promise<MissingPage | undefined> {
    const { site } = this.#parts;
    for (let url = first, hops = 0; hops <= MOST_HOPS && site.owns(new URL(url)); hops++) {
      const { answer, content } = (await this.#request(url, 'probe')) ?? {};
      this.hasFailed ||= answer?.transient === true || answer?.reason?.code === 'challenge';
      const { location, status, signal, canonical } = answer ?? {};
      if (!location && status !== undefined && status < 300) this.catchAll ??= answer;
      if (!location)
        return content && signal !== 'empty' && signal !== 'login'
          ? { words: content.words, canonical }
          : undefined;
      // A redirect that only adds a slash or a language still leads to the address itself.
      const named = first.includes('?') ? location : pathOf(location);
      if (!named.toLowerCase().includes(NO_SUCH_NAME)) return { redirect: { status, location } };
      url = location;
    }
    return undefined;
  }

  /** Requests a guessed address. The answer gets `isLikeMissing` if the site serves the same for a missing address. */
  async #tryAddress(url: ResolvedUrl): Promise<Answer | undefined> {
    const missing = this.#missingPage;
    const answer = (await this.#request(url, missing?.words ? 'probe' : 'suggestion'))?.answer;
    return answer && missing && isMissingPage(url, answer, missing)
      ? { ...answer, isLikeMissing: true }
      : answer;
  }

  /**
   * Checks whether a URL of the site exists, and returns undefined if that stays unknown. It may be called after the
   * crawl has ended.
   */
  readonly exists = async (written: string): Promise<boolean | undefined> => {
    const { site, refusals, inFlight } = this.#parts;
    const parsed = parseAsBrowser(written);
    const url = parsed && site.target(parsed);
    if (!url || refusals.scope.exclusionOf({ ...GUESSED, url, expect: 'asset' })) return undefined;
    const answer = await this.#tryAddress(url).catch((error: unknown) => void inFlight.stop(error));
    return answer?.status === undefined || answer.location
      ? undefined
      : answer.status < 300 && !answer.isLikeMissing;
  };

  /** Requests each suggestion that is only a guess, once. The graph keeps the answer, though the URL is not an entry. */
  async proveSuggestions(): Promise<void> {
    const { graph, site, refusals, options, inFlight } = this.#parts;
    const { documents, urls } = graph;
    const tried = new Set<number>();
    const prove = async (url: ResolvedUrl): Promise<void> => {
      const answer = await this.#tryAddress(url);
      if (answer) graph.settle(urls.idOf(url), answer);
    };
    for (const page of documents.withGuesses) {
      for (const [url] of guessesIn(documents.results.get(page), documents.baseOf(page), site)) {
        const id = urls.idOf(url);
        if (graph.isEntry(id) || tried.has(id)) continue;
        tried.add(id);
        if (refusals.scope.exclusionOf({ ...GUESSED, url, expect: 'page' }) || trapIn(url, options.limits))
          continue;
        await inFlight.fewerThan(options.concurrency);
        inFlight.start(prove(url));
      }
    }
    await inFlight.drain();
  }

  /**
   * Checks whether a missing file exists in another letter case or Unicode form. That takes a request, since there may
   * be no link to that spelling.
   */
  async findOtherSpellings(): Promise<void> {
    const { graph, refusals, options, inFlight } = this.#parts;
    const find = async (entry: Entry): Promise<void> => {
      for (const url of otherSpellingsOf(entry.url)) {
        if (graph.entryOf(url) || refusals.scope.exclusionOf({ ...entry, url })) continue;
        const answer = await this.#tryAddress(url);
        if (answer?.status !== 200 || answer.isLikeMissing) continue;
        graph.settle(graph.urls.idOf(url), answer);
        return graph.answers.amend(entry.id, { existsAs: url });
      }
    };
    let tried = 0;
    for (const entry of graph.entries('missing')) {
      if (tried++ === MOST_MISSING_TRIED) break;
      await inFlight.fewerThan(options.concurrency);
      if (entry.depth > 0) inFlight.start(find(entry));
    }
    await inFlight.drain();
  }

  async #request(url: ResolvedUrl, expect: Expectation): Promise<PageResult | undefined> {
    const { refusals, robots, requester, inFlight } = this.#parts;
    if (this.#isExcluded(url)) return undefined;
    const isRefused = refusals.refusalIfUnsafe(url, expect) ?? (await robots.refusalOf(url));
    const result = isRefused ? undefined : await requester.request(url, expect);
    inFlight.signal.throwIfAborted();
    return result;
  }
}
