import QuickLRU from 'quick-lru';
import { skipped, type Answer } from '../model/answer.js';
import type { Cause } from '../model/causes.js';
import { isStart, type Entry } from '../model/entry.js';
import { SERVICE_PATHS } from '../model/family.js';
import type { Options } from '../model/options.js';
import { expectsPage, type Expectation } from '../model/task.js';
import { ActionPolicy } from '../model/unsafe.js';
import { shorten } from '../model/wording.js';
import type { Store } from '../store/store.js';
import { pathOf } from '../uri/resolve.js';
import { Scope } from './scope.js';
import { isBelow, trapIn } from './traps.js';
import { refusalToAct } from './unsafe-links.js';

/** The reasons not to request a URL that take no request to know. */
export class Refusals {
  readonly scope: Scope;
  /** The site answers 200 for any address. */
  isCatchAll = false;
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
    if (entry.depth > 0 && SERVICE_PATHS.some((path) => pathOf(entry.url).startsWith(path)))
      return skipped('service_path');
    const refusal = this.refusalToAct(entry.url, entry.expect);
    if (refusal) return refusal;
    if (entry.hops > limits.redirects) return skipped('too_many_hops', { limit: limits.redirects });

    const trap = trapIn(entry.url, limits) ?? this.#echoBefore(entry) ?? this.#missingPageBefore(entry);
    if (trap) {
      const [place] = this.#store.documents.placesOf(entry.referrer, entry.url);
      return skipped(
        'trap',
        undefined,
        place ? { code: 'led_by_link', values: { link: shorten(place.url, 200) }, because: trap } : trap,
      );
    }
    return expectsPage(entry.expect) && entry.depth > max_depth ? skipped('max_depth') : undefined;
  }

  /** A page for missing addresses may make up new ones, each of which gives it again. One step shows that they are missing. */
  #missingPageBefore({ referrer, expect }: Entry): Cause | undefined {
    if (!this.isCatchAll || !expectsPage(expect) || referrer === '') return undefined;
    const page = this.#store.urls.entryOf(referrer);
    const before = page?.answer?.isLikeMissing ? this.#store.urls.entryOf(page.referrer) : undefined;
    return before?.answer?.isLikeMissing ? { code: 'from_missing_page' } : undefined;
  }

  /** Two relative links on a page that answers at every path multiply without ever repeating a run of segments. */
  #echoBefore({ url, referrer }: Entry): Cause | undefined {
    if (referrer === '' || !isBelow(url, referrer)) return undefined;
    if (!this.#echoes.has(referrer)) this.#echoes.set(referrer, this.#isEcho(referrer));
    return this.#echoes.get(referrer) ? { code: 'page_echoes' } : undefined;
  }

  #isEcho(url: string): boolean {
    const { urls } = this.#store;
    const page = urls.entryOf(url);
    const digest = page?.answer?.digest;
    return (
      page !== undefined &&
      digest !== undefined &&
      isBelow(url, page.referrer) &&
      urls.entryOf(page.referrer)?.answer?.digest === digest
    );
  }
}
