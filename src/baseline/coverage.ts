import type { BlockSignal } from '../document/block-signal.js';
import { PAGES_KEPT } from '../report/changes.js';
import type { BaselineEntry } from '../report/schema.js';
import { parseAsBrowser, pathAndQuery } from '../uri/resolve.js';
import { standInOrigin } from '../uri/site.js';
import { withoutFragment } from '../uri/split.js';
import type { Baseline } from './baseline.js';
import { ChecksumSet } from './checksum-set.js';

/** A response with one of these block signals contains none of the real page's links. */
const STAND_INS: BlockSignal[] = ['redirect', 'empty', 'login', 'login_prompt'];

/** What a run learned about one URL. */
export interface Visit {
  url: string;
  /** The URL's own answer is known, or the answer at the end of its redirects is. */
  isAnswered: boolean;
  /** Every run with these settings leaves the URL out, so it cannot be hiding a page that the baseline saw. */
  isAlwaysLeftOut: boolean;
  /** An include or exclude pattern leaves the URL out. The baseline's run may not have had that pattern. */
  isExcluded: boolean;
  /** The block signals of the URL and of the end of its redirects. */
  signals: [url: string, BlockSignal][];
  /** The URL was left out as part of a crawler trap, and it may lead to pages that the baseline saw. */
  isCut: boolean;
  hasIds: () => boolean;
  /** Returns whether a rule about the URL's address was silent only because facts about the whole site are missing. */
  mayStillHave: (code: string) => boolean;
}

/** Some links are known as they were written, such as `www.example.org`. They have a target for each of their pages. */
function targetsOf({ url, pages }: BaselineEntry): string[] {
  if (/^(?:\/|[a-z]+:)/i.test(url)) return [withoutFragment(url)];
  const resolved = pages.flatMap((page) => parseAsBrowser(url, standInOrigin(1) + page)?.href ?? []);
  return resolved.map((target) => pathAndQuery(withoutFragment(target)));
}

/** Tracks how much of what the baseline saw this run has seen again. */
export class Coverage {
  readonly #seen: ChecksumSet | undefined;
  readonly #seenAgain = new ChecksumSet();
  /** What this run learned about each page and target that the baseline names. */
  readonly #named = new Map<string, Visit | undefined>();
  #hasGaps: boolean;
  #hasCuts = false;

  /** `hasGaps` is true if the run was cut short or checked only selected pages. */
  constructor({ seen, entries }: Baseline, hasGaps: boolean) {
    this.#seen = seen;
    this.#hasGaps = hasGaps;
    for (const entry of entries)
      for (const name of [...targetsOf(entry), ...entry.pages]) this.#named.set(name, undefined);
  }

  /** Whether every page of the baseline was checked again or is no longer on the site. */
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
    // Several URLs can share a stable URL and any of them may have the finding, so an unanswered visit is kept.
    if (this.#named.has(name) && this.#named.get(name)?.isAnswered !== false) this.#named.set(name, visit);
  }

  /** Whether a page of the entry is a redirect, a login or empty, as it was when the baseline was last written. */
  isOnAcceptedStandIn({ pages }: BaselineEntry): boolean {
    return pages.some((page) => {
      const { isAnswered, signals: [[, signal] = []] = [] } = this.#named.get(page) ?? {};
      return isAnswered && signal !== undefined && STAND_INS.includes(signal);
    });
  }

  /** `isGoneIfUnmet` returns whether a page that the run never came across can be assumed not to exist. */
  coversPagesOf({ code, pages }: BaselineEntry, isGoneIfUnmet: (page: string) => boolean): boolean {
    const isCovered = (page: string): boolean => {
      const visit = this.#named.get(page);
      return visit ? visit.isAnswered && !visit.mayStillHave(code) : !this.#hasGaps && isGoneIfUnmet(page);
    };
    // An entry lists at most `PAGES_KEPT` pages, so if its list is full, the finding may be on any other page too.
    const namesAll = pages.length < PAGES_KEPT;
    return pages.every(isCovered) && (namesAll || this.#sawAllAgain || !(this.#hasGaps || this.#hasCuts));
  }

  hasMetTargetOf(entry: BaselineEntry): boolean {
    return targetsOf(entry).every((target) => this.#named.get(target) !== undefined);
  }

  /** A target that the run never came across counts as covered, because no checked page links to it. */
  coversTargetOf(entry: BaselineEntry, lacksSiteFacts: boolean): boolean {
    return targetsOf(entry).every((target) => {
      const visit = this.#named.get(target);
      return !visit || (visit.isAnswered && !lacksSiteFacts && (!entry.url.includes('#') || visit.hasIds()));
    });
  }
}
