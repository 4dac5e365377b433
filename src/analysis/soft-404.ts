import type { Entry } from '../graph/entry.js';
import type { SiteGraph } from '../graph/site-graph.js';
import { withoutTracking } from '../uri/parameters.js';
import { pathAndQuery } from '../uri/resolve.js';

/** Returns a test for soft 404s. The test takes an entry and the entry at the end of its redirects. */
export function softMissingIn(
  graph: SiteGraph,
  startUrls: string[] | undefined,
): (start: Entry | undefined, end: Entry | undefined) => boolean {
  // An app may serve the same shell at every address. If every page looks like the missing page, none is a soft 404.
  if (!startUrls || !graph.hasPageWithout('isLikeMissing')) return () => false;
  const addressOf = (url: string): string => pathAndQuery(url).replace(/\/index\.\w+$/, '/');
  const homes = new Set([
    '/',
    ...startUrls.flatMap((url) => [url, graph.entryOf(url)?.answer?.location ?? url]).map(addressOf),
  ]);
  return (start, end) => {
    if (end?.answer?.outcome !== 'checked' || end.answer.signal) return false;
    const isMissing = end.answer.isLikeMissing === true || start?.answer?.isLikeMissing === true;
    return isMissing && !homes.has(addressOf(withoutTracking(end.url)));
  };
}
