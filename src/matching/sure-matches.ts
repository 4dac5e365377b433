import { exactKeysOf, featuresOf, sharedTitleParts, type KnownPage } from './features.js';
import { matchPages } from './matcher.js';

/** Where a missing page went, beyond reasonable doubt. */
export interface SureMatch {
  url: string;
  /** What the two have in common, in words that follow “it has”. */
  reason: string;
}

/** Above this many pages, an index of all would take more time and memory than a suggestion is worth. */
const MOST_INDEXED = 20_000;

function firstOf(pages: Iterable<KnownPage>, limit: number): KnownPage[] {
  const first: KnownPage[] = [];
  for (const page of pages) if (first.push(page) === limit) break;
  return first;
}

/** Keeps the pages of each side that share a name, a title, an id or a text with one of the other. Only typos are lost. */
function withExactKeys(missing: KnownPage[], pages: Iterable<KnownPage>, sample: KnownPage[]): KnownPage[][] {
  const shared = new Set([missing, sample].flatMap(sharedTitleParts));
  const keysOf = (page: KnownPage): string[] => exactKeysOf(featuresOf(page, shared));
  const wanted = new Set<string>();
  for (const page of missing) for (const key of keysOf(page)) wanted.add(key);
  const found = new Set<string>();
  const kept: KnownPage[] = [];
  for (const page of pages) {
    const keys = keysOf(page).filter((key) => wanted.has(key));
    if (keys.length > 0) kept.push(page);
    for (const key of keys) found.add(key);
  }
  return [found.size === 0 ? [] : missing.filter((page) => keysOf(page).some((key) => found.has(key))), kept];
}

/** Returns the matches of high confidence, by the URL of the missing page. */
export function sureMatches(missing: KnownPage[], pages: () => Iterable<KnownPage>): Map<string, SureMatch> {
  const first = missing.length === 0 ? [] : firstOf(pages(), MOST_INDEXED);
  if (first.length === 0) return new Map();
  const [old = [], live = []] =
    missing.length + first.length > MOST_INDEXED ? withExactKeys(missing, pages(), first) : [missing, first];
  return new Map(
    matchPages(old, live).flatMap(({ confidence, candidates: [url = ''], reason }, index) =>
      confidence === 'high' ? [[old[index]?.url ?? '', { url, reason }]] : [],
    ),
  );
}
