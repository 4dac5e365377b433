import type { BaselineEntry } from '../model/report.js';
import { withoutFragment } from '../uri/split.js';
import { PAGES_KEPT, type Baseline } from './baseline.js';
import { Digests } from './digests.js';

/** What a run came to know of one URL. */
export interface Visit {
  url: string;
  /** Its own answer, or that at the end of its redirects, is known. */
  isAnswered: boolean;
  /** Every run of these settings would leave it out, so a page that the baseline saw does not lie behind it. */
  isAlwaysLeftOut: boolean;
  /** It is left out by a pattern, which the baseline's run may not have had. */
  isExcluded: boolean;
  hasIds: () => boolean;
}

/** How much of what the baseline saw was seen again. */
export class Coverage {
  readonly #seen: Digests | undefined;
  readonly #seenAgain = new Digests();
  /** For each page and target that the baseline names: whether this run got an answer for it, and its ids. */
  readonly #named = new Map<string, { isAnswered: boolean; hasIds: boolean } | undefined>();
  #hasGaps: boolean;

  /** `hasGaps`: the run was cut short or chose its pages. */
  constructor({ seen, entries }: Baseline, hasGaps: boolean) {
    this.#seen = seen;
    this.#hasGaps = hasGaps;
    for (const { url, pages } of entries.values())
      for (const name of [withoutFragment(url), ...pages]) this.#named.set(name, undefined);
  }

  /** Every page of the baseline was checked again, or is no longer on the site. */
  get isFull(): boolean {
    return !this.#hasGaps || this.#seenAgain.size === this.#seen?.size;
  }

  add(name: string, { isAnswered, isAlwaysLeftOut, isExcluded, hasIds }: Visit): void {
    const wasSeen = this.#seen?.has(name) ?? false;
    if (isAnswered && wasSeen) this.#seenAgain.add(name);
    if (!isAnswered && (wasSeen || !isAlwaysLeftOut || (isExcluded && !this.#seen))) this.#hasGaps = true;
    // Several URLs can have one name, and a fault may be behind any of them.
    if (this.#named.has(name) && this.#named.get(name)?.isAnswered !== false)
      this.#named.set(name, { isAnswered, hasIds: isAnswered && hasIds() });
  }

  /** An entry names only the first of its pages, so with that many it may be on any. */
  coversPagesOf({ pages }: BaselineEntry): boolean {
    return (
      pages.every((page) => this.#named.get(page)?.isAnswered ?? !this.#hasGaps) &&
      (pages.length < PAGES_KEPT || this.isFull)
    );
  }

  /** A target that was not met is linked from no page that was checked. */
  coversTargetOf({ url }: BaselineEntry): boolean {
    const { isAnswered = true, hasIds = true } = this.#named.get(withoutFragment(url)) ?? {};
    return isAnswered && (hasIds || !url.includes('#'));
  }
}
