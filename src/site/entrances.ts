import { addTo } from '../model/add-to.js';
import { isSetAside } from '../model/answer.js';
import type { CutFamily } from '../model/family.js';
import type { Urls } from '../store/urls.js';
import { matcherFor } from '../uri/pattern.js';

/** How many pages of the site's own each pattern matches. */
function pagesMatching(patterns: string[], urls: Urls): number[] {
  const counters = patterns.map((pattern) => ({ matches: matcherFor([pattern]), pages: 0 }));
  for (const [url, answer] of patterns.length > 0 ? urls.pages() : [])
    if (!isSetAside(url, answer)) for (const counter of counters) if (counter.matches(url)) counter.pages++;
  return counters.map(({ pages }) => pages);
}

/** The families that were cut, by the URL through which a page outside leads into them. */
export function entrancesOf(families: CutFamily[], urls: Urls): Map<string, CutFamily[]> {
  const entrances = new Map<string, CutFamily[]>();
  const matched = pagesMatching(
    families.map(({ pattern }) => pattern),
    urls,
  );
  for (const [index, family] of families.entries()) {
    const isMember = matcherFor([family.pattern]);
    // The first of a list or a calendar is no view of another, and so no member.
    const isTooWide = (matched[index] ?? 0) > 2 * family.requested;
    let { url, referrer } = family.entrance;
    for (let from; (from = urls.entryOf(referrer))?.referrer && from.url !== url; { url, referrer } = from)
      if (!from.answer?.location && (isTooWide || !isMember(from.url))) break;
    addTo(entrances, url, { ...family, isTooWide, entrance: { url, referrer } });
  }
  return entrances;
}
