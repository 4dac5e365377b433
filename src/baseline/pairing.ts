import pLimit from 'p-limit';
import { addTo } from '../maps.js';
import type { BaselineEntry } from '../report/schema.js';
import { decodeLeniently } from '../uri/percent.js';
import { withoutFragment } from '../uri/split.js';
import { keyOf, type FaultyUrl } from './faulty-urls.js';
import { delimitersOf, withoutParts, type VolatileParts } from './volatile-parts.js';

const PAGES_AT_ONCE = 32;
const TIMESTAMP = /\d{10}/;

/** Returns what must be equal in two URLs for them to be paired. */
type PairingKey = (url: string) => string;

const UP_TO_END_OF: Record<NonNullable<FaultyUrl['component']>, PairingKey> = {
  path: (url) => url.replace(/[?#].*/s, ''),
  query: withoutFragment,
};

function grouped(entries: BaselineEntry[], key: PairingKey): Map<string, BaselineEntry[]> {
  const groups = new Map<string, BaselineEntry[]>();
  for (const entry of entries) addTo(groups, keyOf(entry.code, key(entry.url)), entry);
  return groups;
}

function sharePage(a: BaselineEntry, b: BaselineEntry): boolean {
  return a.pages.some((page) => b.pages.includes(page));
}

/**
 * Decides which of this run's faulty URLs the baseline already knows. One entry excuses one URL, and a URL that cannot
 * be paired with certainty counts as new.
 */
export class Pairing {
  /** The entries whose finding is still present. */
  readonly found = new Set<BaselineEntry>();
  /** Maps each known URL to the entry that it replaces in an updated baseline, or to undefined if the entry stays. */
  readonly known = new Map<FaultyUrl, BaselineEntry | undefined>();
  readonly #entries: BaselineEntry[];
  readonly #faulty: FaultyUrl[];

  constructor(entries: BaselineEntry[], faulty: FaultyUrl[]) {
    this.#entries = entries;
    this.#faulty = faulty;
  }

  /** Pairs equal URLs, and then those that differ only in their escapes. */
  pairEqual(): void {
    for (const key of [String, decodeLeniently]) {
      const groups = grouped(this.#unpairedEntries(), key);
      for (const needsSamePage of [true, false]) {
        for (const faulty of this.#unpairedUrls()) {
          const entry = groups
            .get(keyOf(faulty.code, key(faulty.url)))
            ?.find((one) => !this.found.has(one) && (!needsSamePage || sharePage(one, faulty)));
          if (entry) this.#pair(faulty, entry);
        }
      }
    }
  }

  /** Each of `entries` excuses every URL that its `*` can stand for. */
  pairByWildcards(entries: BaselineEntry[]): void {
    const unpaired = this.#unpairedUrls();
    for (const entry of entries) {
      const pattern = new RegExp(`^${entry.url.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '[^/?&#]*')}$`);
      for (const faulty of unpaired)
        if (faulty.code === entry.code && pattern.test(faulty.url)) this.#pair(faulty, entry);
    }
  }

  /** Pairs URLs on the same page that have the same misspelt path or query, whatever follows it in the URL. */
  pairByComponent(isAboutSpelling: (code: string) => boolean): void {
    for (const [component, key] of Object.entries(UP_TO_END_OF)) {
      const groups = grouped(this.#unpairedEntries(), key);
      for (const faulty of this.#unpairedUrls()) {
        if (faulty.component !== component || !isAboutSpelling(faulty.code)) continue;
        const entry = groups
          .get(keyOf(faulty.code, key(faulty.url)))
          ?.find((one) => !this.found.has(one) && sharePage(one, faulty));
        if (!entry) continue;
        this.found.add(entry);
        this.known.set(faulty, undefined);
      }
    }
  }

  /**
   * Pairs URLs that differ only in parts which the site changes on every request. How many values one link takes
   * across the site is a matter of chance, so here an entry excuses one URL on each page.
   */
  async pairByVolatileParts(volatile: VolatileParts): Promise<void> {
    // Two runs within one second can see the same timestamp by chance, so an entry with a timestamp stays available
    // even if it is already paired.
    const replaced = new Set(this.known.values());
    const alike = grouped(
      this.#entries.filter((entry) => !replaced.has(entry) || TIMESTAMP.test(entry.url)),
      delimitersOf,
    );
    const shapeOf = ({ code, url }: FaultyUrl): string => keyOf(code, delimitersOf(url));
    const doubtful = this.#unpairedUrls().filter((faulty) => alike.has(shapeOf(faulty)));
    const parts = await pLimit(PAGES_AT_ONCE).map(doubtful, ({ url, firstPage, code }) =>
      volatile.in(url, firstPage, code),
    );

    const groupsByMask = new Map<string, Map<string, BaselineEntry[]>>();
    const excused = new Map<string, number>();
    const matched = new Set<BaselineEntry[]>();
    for (const [index, faulty] of doubtful.entries()) {
      const key: PairingKey = (url) => withoutParts(url, parts[index] ?? []);
      const mask = `${shapeOf(faulty)} ${parts[index]?.join()}`;
      if (!groupsByMask.has(mask)) groupsByMask.set(mask, grouped(alike.get(shapeOf(faulty)) ?? [], key));
      const pattern = keyOf(faulty.code, key(faulty.url));
      const entries = groupsByMask.get(mask)?.get(pattern) ?? [];
      const onPage = excused.get(`${pattern} ${faulty.firstPage}`) ?? 0;
      if (onPage >= entries.length || parts[index]?.length === 0) continue;
      excused.set(`${pattern} ${faulty.firstPage}`, onPage + 1);
      this.known.set(faulty, undefined);
      matched.add(entries);
    }
    for (const entry of [...matched].flat()) this.found.add(entry);
  }

  #pair(faulty: FaultyUrl, entry: BaselineEntry): void {
    this.found.add(entry);
    this.known.set(faulty, entry);
  }

  #unpairedEntries(): BaselineEntry[] {
    return this.#entries.filter((entry) => !this.found.has(entry));
  }

  #unpairedUrls(): FaultyUrl[] {
    return this.#faulty.filter((faulty) => !this.known.has(faulty));
  }
}
