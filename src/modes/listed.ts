import type { Seeds } from '../crawl/seeds.js';
import { PageContext } from '../lint/link.js';
import { LONE, loneLink, ROW } from '../lint/lone-url.js';
import { addTo } from '../model/add-to.js';
import { Linker, type Entry } from '../model/entry.js';
import { follow } from '../model/follow.js';
import type { FoundLink } from '../model/link.js';
import { siteLinksOf } from '../page/site-links.js';
import type { Traffic } from '../results/traffic/traffic.js';
import type { Store } from '../store/store.js';
import { withSlashes } from '../uri/bare-host.js';
import { withoutTracking } from '../uri/parameters.js';
import { parseAsBrowser, pathAndQuery, requestUrl, type ResolvedUrl } from '../uri/resolve.js';
import { Site } from '../uri/site.js';

// URLs that come from a user's file, not from a link.

export function rowLink(url: string, line: number): FoundLink {
  return { ...loneLink(url, ROW), line };
}

/** The list is a document whose links are its rows, so what is wrong with a listed URL is found on its row. */
export function recordList(
  { frontier, urls, documents }: Store,
  file: string,
  rows: FoundLink[],
  seeds: Seeds,
): void {
  const page = new PageContext(new Site(seeds.site), file, `${seeds.origins[0]}/`);
  frontier.addFile(file as ResolvedUrl, file, 'list');
  urls.settle(file, { outcome: 'checked', kind: 'list' });
  documents.saveLinks(
    file,
    0,
    siteLinksOf({ links: rows }, page, { encoding: 'UTF-8', source: LONE, follows: true }),
  );
}

/** The URLs that have traffic, and that no link led to. */
export class Unlinked {
  isCut = false;
  #hasChosen = false;
  readonly #rows: { entry: Entry; line: number }[] = [];
  readonly #traffic: Traffic;
  readonly #seeds: Seeds;

  constructor(traffic: Traffic, seeds: Seeds) {
    this.#traffic = traffic;
    this.#seeds = seeds;
  }

  /** The `limit` heaviest that `mayRequest`, on the first call only. An export from production names staging's pages too. */
  choose({ urls }: Store, limit: number, mayRequest: (entry: Entry) => boolean): Entry[] {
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
        (urls.entryOf(url)?.referrer ?? file) !== file
      )
        continue;
      const entry: Entry = { url, expect: 'page', depth: 1, hops: 0, referrer: file, linker: Linker.List };
      if (!mayRequest(entry)) continue;
      if ((this.isCut = this.#rows.length >= limit)) break;
      this.#rows.push({ entry, line });
    }
    return this.#rows.map(({ entry }) => entry);
  }

  /** Only a dead one is a finding. That an old URL redirects is as it should be. */
  recordDead(store: Store, maxHops: number): void {
    const byFile = new Map<string, FoundLink[]>();
    for (const {
      entry: { url, referrer },
      line,
    } of this.#rows) {
      const [{ endless, missing }, end] = follow(store.urls.entryOf(url), store.urls, maxHops);
      const isDead =
        endless || missing || end?.answer?.isConfirmed === true || end?.answer?.isLikeMissing === true;
      if (isDead) addTo(byFile, referrer, rowLink(url, line));
    }
    for (const [file, rows] of byFile) recordList(store, file, rows, this.#seeds);
  }
}
