import type { Options } from '../../config/options.js';
import { entriesOfSitemap } from '../../document/sitemap-rows.js';
import { increment } from '../../maps.js';
import { hint, type Hint } from '../../messages/hints.js';
import { ListRows } from '../../tables/list-rows.js';
import { withSlashes } from '../../uri/bare-host.js';
import { comparisonKey, encodeDisallowed } from '../../uri/keys.js';
import { withoutTracking } from '../../uri/parameters.js';
import { split, withoutFragment } from '../../uri/split.js';
import { TrafficTable } from './table.js';

/** What the `--traffic` files say. */
export interface Traffic {
  table: TrafficTable;
  /**
   * Returns the traffic of the rows with exactly this spelling, as `list` shows it. If there is none, it counts the rows
   * that a browser sends in the same way, since some exports decode their paths.
   */
  ofSpelling: (url: string) => number;
  /** The host with the most traffic in the files, if their URLs name any host. */
  mainHost?: string;
  notices: Hint[];
}

const MOST_HOSTS = 1000;

/** The host is left out, so that an export from production weighs the pages of staging too. */
function withoutHost(url: string): string {
  const absolute = withSlashes(url);
  return absolute.slice(split(absolute).pathStart) || '/';
}

/** Returns the same key for rows that a browser sent in the same spelling, whatever their tracking parameters. */
function sentKey(url: string): string {
  return `sent ${encodeDisallowed(withoutTracking(withoutFragment(withoutHost(url))))}`;
}

/** Returns the same key for URLs that ordinary servers treat as the same page. */
export function trafficKey(url: string): string {
  const path = withoutHost(url).replace(/\/index\.html?(?=$|[?#])/, '/');
  return comparisonKey(path, { level: 'analytics', stripTracking: true });
}

export async function readTraffic(
  options: Pick<Options, 'traffic' | 'column' | 'metric' | 'decimal'>,
): Promise<Traffic> {
  const table = new TrafficTable();
  const hosts = new Map<string, number>();
  const lists = [...new Set([options.traffic ?? []].flat())].map((file) => ({
    file,
    list: new ListRows(file, { ...options, readXml: entriesOfSitemap }),
  }));
  try {
    for (const { file, list } of lists)
      await list.readAll(({ url, weight, line, isStray }) => {
        table.add(
          { key: trafficKey(url), weight, file, line, url },
          [withoutHost(url), sentKey(url)],
          !isStray,
        );
        const { host } = split(withSlashes(url));
        if (host && (hosts.size < MOST_HOSTS || hosts.has(host))) increment(hosts, host, weight);
      });
  } catch (error) {
    table.close();
    throw error;
  }
  const metrics = new Set(lists.map(({ list }) => list.layout.metric ?? 'rows'));
  return {
    table,
    ofSpelling: (url) => table.spellingOf(withoutHost(url)) ?? table.spellingOf(sentKey(url)) ?? 0,
    mainHost: [...hosts].sort(([, a], [, b]) => b - a)[0]?.[0],
    notices: [
      ...lists.flatMap(({ list }) => list.notices()),
      ...(metrics.size > 1 ? [hint('mixed_metrics', { metrics: [...metrics].join(', ') })] : []),
    ],
  };
}
