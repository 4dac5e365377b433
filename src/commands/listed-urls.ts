import type { Seeds } from '../crawl/seeds.js';
import { relativePath } from '../disk/paths.js';
import { siteLinksOf } from '../document/links/site-links.js';
import { ReferrerKind, type Discovery } from '../graph/entry.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { FoundLink } from '../lint/links/found-link.js';
import { PageContext } from '../lint/links/link.js';
import { LONE, loneLink, ROW } from '../lint/links/lone-url.js';
import { addTo } from '../maps.js';
import type { Traffic } from '../report/traffic/traffic.js';
import { withSlashes } from '../uri/bare-host.js';
import { withoutTracking } from '../uri/parameters.js';
import { parseAsBrowser, pathAndQuery, requestUrl, type ResolvedUrl } from '../uri/resolve.js';
import { Site, withoutStandIn } from '../uri/site.js';

// This module handles URLs that come from a user's file rather than from a link.

export const FROM_BASELINE = { depth: 1, hops: 0, referrer: 'the baseline', referrerKind: ReferrerKind.List };

type Hosts = Pick<Seeds, 'site' | 'origins'>;

export function rowLink(url: string, line: number): FoundLink {
  return { ...loneLink(url, ROW), line };
}

/** Records the list as a document whose links are its rows, so that a problem with a URL is reported on its row. */
export function recordList(graph: SiteGraph, file: string, rows: FoundLink[], seeds: Hosts): void {
  // In a baseline, a name that starts with a slash would be taken for a page of the site, and be requested.
  const name = relativePath('.', file);
  const page = new PageContext(new Site(seeds.site), name, `${seeds.origins[0]}/`);
  const id = graph.addFile(name, file, 'list');
  graph.settle(id, { outcome: 'checked', kind: 'list' });
  graph.documents.addLinks(id, siteLinksOf({ links: rows }, page, { encoding: 'UTF-8', source: LONE }));
}

/** The URLs that have traffic, and that no link led to. */
export class Unlinked {
  isCut = false;
  #hasChosen = false;
  readonly #rows: { entry: Discovery; line: number }[] = [];
  readonly #traffic: Traffic;
  readonly #seeds: Hosts;

  constructor(traffic: Traffic, seeds: Hosts) {
    this.#traffic = traffic;
    this.#seeds = seeds;
  }

  /**
   * Returns up to `limit` URLs that pass `mayRequest`, those with the most traffic first. Later calls return nothing. A
   * traffic export from production also works for a crawl of staging: its URLs are moved to the crawled site.
   */
  choose(graph: SiteGraph, limit: number, mayRequest: (entry: Discovery) => boolean): Discovery[] {
    if (this.#hasChosen) return [];
    this.#hasChosen = true;
    const site = new Site(this.#seeds.site);
    const { table, mainHost } = this.#traffic;
    const own = `${this.#seeds.origins[0]}/`;
    const namesSite =
      mainHost === undefined || site.owns(parseAsBrowser(`//${mainHost}`, own) ?? new URL(own));
    for (const { url: written, file, line } of table.heaviestFirst()) {
      const named = parseAsBrowser(withoutTracking(withSlashes(written)), own);
      const url =
        named &&
        (!namesSite && named.host === mainHost
          ? ((own + pathAndQuery(requestUrl(named)).slice(1)) as ResolvedUrl)
          : site.target(named));
      if (
        !url ||
        !/^(?:https?:)?\//.test(withSlashes(written)) ||
        (graph.entryOf(url)?.referrer ?? file) !== file
      )
        continue;
      const entry: Discovery = {
        url,
        expect: 'page',
        depth: 1,
        hops: 0,
        referrer: file,
        referrerKind: ReferrerKind.List,
      };
      if (!mayRequest(entry)) continue;
      if ((this.isCut = this.#rows.length >= limit)) break;
      this.#rows.push({ entry, line });
    }
    return this.#rows.map(({ entry }) => entry);
  }

  /** Records the chosen URLs that are dead. The others are not findings, because an old URL is expected to redirect. */
  recordDead(graph: SiteGraph): void {
    const byFile = new Map<string, FoundLink[]>();
    for (const {
      entry: { url, referrer },
      line,
    } of this.#rows) {
      const [{ endless, missing }, end] = graph.follow(graph.entryOf(url));
      const isDead =
        endless || missing || end?.answer?.isConfirmed === true || end?.answer?.isLikeMissing === true;
      if (isDead) addTo(byFile, referrer, rowLink(withoutStandIn(url), line));
    }
    for (const [file, rows] of byFile) recordList(graph, file, rows, this.#seeds);
  }
}
