import type { BlockSignal } from '../document/block-signal.js';
import type { BaselineEntry } from '../report/schema.js';
import { withoutFragment } from '../uri/split.js';
import type { Baseline } from './baseline.js';
import { ChecksumSet } from './checksum-set.js';
import { PAGES_KEPT } from './faulty-urls.js';

/** An answer with one of these signals has none of the page's own links. */
const STAND_INS: BlockSignal[] = ['redirect', 'empty', 'login', 'login_prompt'];

/** What a run came to know of one URL. */
export interface Visit {
  url: string;
  /** Its own answer, or that at the end of its redirects, is known. */
  isAnswered: boolean;
  /** Every run of these settings would leave it out, so a page that the baseline saw does not lie behind it. */
  isAlwaysLeftOut: boolean;
  /** It is left out by a pattern, which the baseline's run may not have had. */
  isExcluded: boolean;
  /** The block signals on the way from it to the end of its redirects. */
  signals: [url: string, BlockSignal][];
  /** It lies in a crawler trap that was cut, and pages that the baseline saw may lie behind it. */
  isCut: boolean;
  hasIds: () => boolean;
  /** A rule about its address was silent only for lack of facts about the whole site. */
  mayStillHave: (code: string) => boolean;
}

/** How much of what the baseline saw was seen again. */
export class Coverage {
  readonly #seen: ChecksumSet | undefined;
  readonly #seenAgain = new ChecksumSet();
  /** For each page and target that the baseline names: what this run came to know of it. */
  readonly #named = new Map<string, Visit | undefined>();
  #hasGaps: boolean;
  #hasCuts = false;

  /** `hasGaps`: the run was cut short or chose its pages. */
  constructor({ seen, entries }: Baseline, hasGaps: boolean) {
    this.#seen = seen;
    this.#hasGaps = hasGaps;
    for (const { url, pages } of entries)
      for (const name of [withoutFragment(url), ...pages]) this.#named.set(name, undefined);
  }

  /** Every page of the baseline was checked again, or is no longer on the site. */
  get isFull(): boolean {
    return !this.#hasGaps || this.#sawAllAgain;
  }

  get #sawAllAgain(): boolean {
    return this.#seenAgain.size === this.#seen?.size;
  }

  add(name: string, visit: Visit): void {
    const { isAnswered, isAlwaysLeftOut, isExcluded, isCut } = visit;
    this.#hasCuts ||= isCut;
    const wasSeen = this.#seen?.has(name) ?? false;
    if (isAnswered && wasSeen) this.#seenAgain.add(name);
    if (!isAnswered && (wasSeen || !isAlwaysLeftOut || (isExcluded && !this.#seen))) this.#hasGaps = true;
    // Several URLs can have one name, and a fault may be behind any of them.
    if (this.#named.has(name) && this.#named.get(name)?.isAnswered !== false) this.#named.set(name, visit);
  }

  /** Whether a page of the entry is a redirect, a login or empty, as it was when the baseline was last written. */
  isOnAcceptedStandIn({ pages }: BaselineEntry): boolean {
    return pages.some((page) => {
      const { isAnswered, signals: [[, signal] = []] = [] } = this.#named.get(page) ?? {};
      return isAnswered && signal !== undefined && STAND_INS.includes(signal);
    });
  }

  /** `isGoneIfUnmet` says whether a page that the run did not meet is thereby known not to exist. */
  coversPagesOf({ code, pages }: BaselineEntry, isGoneIfUnmet: (page: string) => boolean): boolean {
    const isCovered = (page: string): boolean => {
      const visit = this.#named.get(page);
      return visit ? visit.isAnswered && !visit.mayStillHave(code) : !this.#hasGaps && isGoneIfUnmet(page);
    };
    // An entry names only the first of its pages, so with that many the fault may be on any page.
    const namesAll = pages.length < PAGES_KEPT;
    return pages.every(isCovered) && (namesAll || this.#sawAllAgain || !(this.#hasGaps || this.#hasCuts));
  }

  /** A target that was not met is linked from no page that was checked. */
  coversTargetOf({ url }: BaselineEntry, lacksSiteFacts: boolean): boolean {
    const visit = this.#named.get(withoutFragment(url));
    return !visit || (visit.isAnswered && !lacksSiteFacts && (!url.includes('#') || visit.hasIds()));
  }
}
