import QuickLRU from 'quick-lru';
import { Scope } from './scope.js';
import { isBelow, trapIn } from './traps.js';
import { refusalToAct } from './unsafe-links.js';
import { isStart, type Entry } from '../model/entry.js';
import type { Options } from '../model/options.js';
import { expectsPage, type Answer, type Expectation } from '../model/task.js';
import { ActionPolicy } from '../model/unsafe.js';
import { shorten } from '../model/wording.js';
import type { Store } from '../store/store.js';

export const PAST_MAX_DEPTH = 'it is deeper than --max-depth';
export const PAST_MAX_PAGES = 'the crawl had reached --max-pages';
export const TRAP = 'a crawler trap';

export function skipped(cause: string): Answer {
  return { outcome: 'skipped', cause };
}

/** The reasons not to request a URL that take no request to know. */
export class Refusals {
  readonly scope: Scope;
  readonly #options: Options;
  readonly #store: Store;
  readonly #typed: string[];
  readonly #policy: ActionPolicy;
  readonly #echoes = new QuickLRU<string, boolean>({ maxSize: 1000 });

  constructor(options: Options, store: Store, typed: string[]) {
    this.#typed = typed;
    this.#policy = new ActionPolicy(options, typed);
    this.scope = new Scope(options);
    this.#options = options;
    this.#store = store;
  }

  refusalToAct(url: string, expect: Expectation): Answer | undefined {
    return this.#typed.includes(url) ? undefined : refusalToAct(this.#policy, url, expect);
  }

  refusalOf(entry: Entry): Answer | undefined {
    const { limits, max_depth = Infinity } = this.#options;
    if (isStart(entry)) this.scope.startAt(entry.url);
    const exclusion = this.scope.exclusionOf(entry);
    if (exclusion) return skipped(exclusion);
    // Again, since a crawl can be continued with credentials that it did not have.
    const refusal = this.refusalToAct(entry.url, entry.expect);
    if (refusal) return refusal;
    if (entry.hops > limits.redirects)
      return skipped(`it is more than ${limits.redirects} hops away (limits.redirects)`);

    const trap = trapIn(entry.url, limits) ?? this.#echoBefore(entry);
    if (trap) {
      const [place] = this.#store.results.placesOf(entry.referrer, entry.url);
      return skipped(
        `${TRAP}: ${trap}${place ? `; the link that leads there is “${shorten(place.url, 200)}”` : ''}`,
      );
    }
    return expectsPage(entry.expect) && entry.depth > max_depth ? skipped(PAST_MAX_DEPTH) : undefined;
  }

  /** Two relative links on a page that answers at every path multiply without ever repeating a run of segments. */
  #echoBefore({ url, referrer }: Entry): string | undefined {
    if (referrer === '' || !isBelow(url, referrer)) return undefined;
    if (!this.#echoes.has(referrer)) this.#echoes.set(referrer, this.#isEcho(referrer));
    return this.#echoes.get(referrer) ? 'the same page answers at ever deeper paths' : undefined;
  }

  #isEcho(url: string): boolean {
    const { frontier } = this.#store;
    const page = frontier.entryOf(url);
    const digest = page?.answer?.digest;
    return (
      page !== undefined &&
      digest !== undefined &&
      isBelow(url, page.referrer) &&
      frontier.entryOf(page.referrer)?.answer?.digest === digest
    );
  }
}
