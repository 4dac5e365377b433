import { matchPages, type Match } from '../../../matching/matcher.js';
import { hint, type Hint } from '../../../messages/hints.js';
import { comparisonKey } from '../../../uri/keys.js';
import { pathAndQuery } from '../../../uri/resolve.js';
import { serverOf, withoutStandIn } from '../../../uri/site.js';
import { NO_HOST } from '../export/moves.js';
import type { ListedPage, Side } from './sides.js';

/** A row of a drafted plan. */
export interface DraftRow {
  from: string;
  /** It is undefined if the confidence is `none`. */
  to?: string;
  confidence: Match['confidence'];
  reason: string;
  /** Up to two more candidates. */
  others: string[];
  /** The title of the old page, and its traffic, if they are known. */
  title?: string;
  traffic?: number;
}

export interface Draft {
  /** The heaviest come first. */
  rows: DraftRow[];
  /** The number of old URLs that still exist, and so need no row. */
  kept: number;
  notices: Hint[];
}

function serversOf(pages: ListedPage[]): string[] {
  return [...new Set(pages.map(({ url }) => serverOf(url)))].filter((server) => server !== serverOf(NO_HOST));
}

/** The URLs of one server are written as paths, so that a plan drafted on staging holds in production too. */
function writerFor(servers: string[]): (url: string) => string {
  return servers.length > 1 ? withoutStandIn : pathAndQuery;
}

export function draftOf(oldSide: Side, newSide: Side): Draft {
  // A report also lists copies, error pages and the like. Any other file lists what its author wants redirected.
  const old = oldSide.pages.filter(({ isIndexable }) => isIndexable || !oldSide.isReport);
  const working = newSide.pages.filter(({ works }) => works);
  const [oldServers, newServers] = [serversOf(old), serversOf(working)];
  const keyOf = (url: string): string =>
    (oldServers.length > 1 && newServers.length > 0 ? serverOf(url) : '') +
    comparisonKey(pathAndQuery(url), { level: 'rfc' });
  const existing = new Set(working.map(({ url }) => keyOf(url)));
  const before = new Set(old.map(({ url }) => keyOf(url)));
  const missing = old.filter(({ url }) => !existing.has(keyOf(url)));
  const live = working.filter(({ isIndexable }) => isIndexable);
  for (const page of live) page.wasThere = before.has(keyOf(page.url));

  const [asOld, asNew] = [writerFor(oldServers), writerFor(newServers)];
  const rows = matchPages(missing, live).map(({ confidence, candidates, reason }, index): DraftRow => {
    const { url, title, traffic } = missing[index] as ListedPage;
    const [to, ...others] = candidates.map(asNew);
    const inWords = to === undefined ? 'No page is like it.' : `It has ${reason}.`;
    return { from: asOld(url), to, confidence, reason: inWords, others, title, traffic };
  });
  const [[from], [to]] = [oldServers, newServers];
  const changesHost =
    from !== undefined && to !== undefined && !newServers.some((one) => oldServers.includes(one));
  return {
    rows: rows.sort((a, b) => (b.traffic ?? 0) - (a.traffic ?? 0)),
    kept: old.length - missing.length,
    notices: changesHost && oldServers.length === 1 ? [hint('map_of_two_hosts', { from, to })] : [],
  };
}
