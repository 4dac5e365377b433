import type { Entry } from '../model/entry.js';
import type { Expectation, PageResult } from '../model/task.js';
import { unproven } from '../site/proof.js';
import { otherSpellingsOf } from '../uri/other-spellings.js';
import { matcherFor } from '../uri/pattern.js';
import { folderOf, pathOf, type ResolvedUrl } from '../uri/resolve.js';
import type { CrawlParts } from './parts.js';
import { trapIn } from './traps.js';

/** The same in every run, so that an owner can tell it in the log. It has no word that an error page might use. */
const NO_SUCH_NAME = 'hreflint0probe0x9f3c71e2';
const MOST_HOPS = 3;
const MOST_MISSING_TRIED = 200;

/** The requests that test a guess, and are no part of the crawl. They are refused for the same reasons as any other. */
export class Prober {
  /** The page that an address that cannot exist is redirected to. */
  missingRedirectsTo: string | undefined;
  /** It is not known what such an address gives. */
  hasFailed = false;
  readonly #parts: CrawlParts;

  constructor(parts: CrawlParts) {
    this.#parts = parts;
  }

  /** Asks once for an address that cannot exist, beside `start`. */
  async probeMissing(start: ResolvedUrl): Promise<void> {
    const { requester, site } = this.#parts;
    let url = (folderOf(start) + NO_SUCH_NAME) as ResolvedUrl;
    if (matcherFor(this.#parts.options.exclude)(url)) return;
    let result = await this.#request(url, 'probe');
    for (let hops = 0; hops < MOST_HOPS && result?.answer.location; hops++) {
      url = result.answer.location;
      // A redirect that only adds a slash or a language still leads to the address itself.
      if (!pathOf(url).toLowerCase().includes(NO_SUCH_NAME)) this.missingRedirectsTo = url;
      result =
        site.owns(new URL(url)) && !this.missingRedirectsTo ? await this.#request(url, 'probe') : undefined;
    }
    const { looksLike, transient, cause } = result?.answer ?? {};
    this.hasFailed = transient === true || cause?.code === 'challenge';
    if (looksLike !== 'empty' && looksLike !== 'login') requester.missingWords = result?.words;
    this.#parts.refusals.isCatchAll = requester.missingWords !== undefined;
  }

  /** Tries each suggestion that is only a guess, once. */
  async proveSuggestions(): Promise<void> {
    const { store, site, refusals, options, inFlight } = this.#parts;
    const prove = async (url: ResolvedUrl): Promise<void> => {
      const result = await this.#request(url, 'suggestion');
      if (result) store.probes.save(url, result.answer);
    };
    for (const page of store.documents.withGuesses()) {
      for (const [url] of unproven(page.verdict, page.base, site)) {
        const entry: Entry = { url, expect: 'page', depth: 1, hops: 0, referrer: page.url };
        if (
          store.urls.entryOf(url) ||
          refusals.scope.exclusionOf(entry) ||
          trapIn(url, options.limits) ||
          !store.probes.claim(url)
        )
          continue;
        await inFlight.waitWhile(() => inFlight.size >= options.concurrency);
        inFlight.start(prove(url));
      }
    }
    await inFlight.drain();
  }

  /** Asks whether a missing file exists in another letter case or Unicode form. Nothing may link to it so. */
  async findOtherSpellings(): Promise<void> {
    const { store, refusals, options, inFlight } = this.#parts;
    const find = async (entry: Entry): Promise<void> => {
      for (const url of otherSpellingsOf(entry.url)) {
        if (store.urls.entryOf(url) || refusals.scope.exclusionOf({ ...entry, url })) continue;
        const answer = (await this.#request(url, 'suggestion'))?.answer;
        if (answer?.status !== 200 || answer.isLikeMissing) continue;
        store.probes.save(url, answer);
        return store.urls.settle(entry.url, { outcome: 'missing', ...entry.answer, existsAs: url });
      }
    };
    for (const entry of store.urls.missing(MOST_MISSING_TRIED)) {
      await inFlight.waitWhile(() => inFlight.size >= options.concurrency);
      if (entry.depth > 0) inFlight.start(find(entry));
    }
    await inFlight.drain();
  }

  async #request(url: ResolvedUrl, expect: Expectation): Promise<PageResult | undefined> {
    const { refusals, robots, requester, inFlight } = this.#parts;
    const isRefused = refusals.refusalToAct(url, expect) ?? (await robots.refusalOf(url));
    const result = isRefused ? undefined : await requester.request(url, expect);
    inFlight.signal.throwIfAborted();
    return result;
  }
}
