import { Coordinator } from '../crawl/coordinator.js';
import { partsOf } from '../crawl/parts.js';
import { seedsOf } from '../crawl/seeds.js';
import type { Entry } from '../model/entry.js';
import { hint, type Hint } from '../model/hints.js';
import type { FoundLink } from '../model/link.js';
import type { Options } from '../model/options.js';
import { count, number } from '../model/wording.js';
import { crawlHints, familyHints, otherOriginHints } from '../results/hints.js';
import { execute } from '../run/execute.js';
import type { Mode } from '../run/mode.js';
import { Store } from '../store/store.js';
import { identityOf } from './identity.js';
import { recordList, rowLink, Unlinked } from './listed.js';

async function listedPages(options: Options): Promise<{ rows: FoundLink[]; notices: Hint[] }> {
  if (options.pages === undefined) return { rows: [], notices: [] };
  const list = new (await import('../lists/list-rows.js')).ListRows(options.pages, {
    column: options.column,
    metric: 'none',
  });
  const rows: FoundLink[] = [];
  await list.readAll(({ url, line }) => rows.push(rowLink(url, line)));
  return { rows, notices: list.notices() };
}

export const crawlMode: Mode = {
  name: 'crawl',
  async gather(typed, context) {
    const listed = await listedPages(context.options);
    const seeds = seedsOf(
      typed,
      listed.rows.map(({ written }) => written.text),
      context.options,
    );
    const options = { ...context.options, basic_auth: seeds.basicAuth ?? context.options.basic_auth };
    const { site, origins, pages, sitemaps, foreign } = seeds;

    const unlinked =
      context.traffic && options.pages === undefined ? new Unlinked(context.traffic, seeds) : undefined;
    let coordinator: Coordinator | undefined;
    const done = await execute(
      { options, site, origins },
      context,
      () => new Store(options.state, identityOf(seeds, options, context.rules)),
      (store, executor, inFlight) => {
        const parts = partsOf(seeds, options, store, executor, inFlight);
        const mayRequest = (entry: Entry): boolean => parts.refusals.refusalOf(entry) === undefined;
        return (coordinator = new Coordinator(
          parts,
          () => unlinked?.choose(store, options.limits.traffic_urls, mayRequest) ?? [],
        ));
      },
    );
    if (options.pages !== undefined) recordList(done.store, options.pages, listed.rows, seeds);
    unlinked?.recordDead(done.store, options.limits.redirects);
    const families = coordinator?.sampler.cutFamilies() ?? [];
    return {
      ...done,
      families,
      site,
      targets: options.pages === undefined ? [...pages, ...sitemaps] : [options.pages],
      catchAll: { startUrls: seeds.typed, redirectsTo: coordinator?.prober.missingRedirectsTo },
      search: {
        home: options.pages === undefined ? pages[0] : `${origins[0]}/`,
        isBlocked: (url) => coordinator?.robots.blocksGooglebot(url) ?? false,
        soughtSitemaps:
          sitemaps.length > 0 ||
          (options.find_sitemaps && options.pages === undefined && !coordinator?.lacksRobots),
      },
      hasGaps: coordinator?.lacksRobots || coordinator?.prober.hasFailed,
      isSelection: options.pages !== undefined,
      hints: (tally) => [
        ...listed.notices,
        ...foreign
          .slice(0, 1)
          .map((url) => hint('listed_elsewhere', { urls: count(foreign.length, 'listed URL'), url })),
        ...(unlinked?.isCut ? [hint('traffic_cut', { limit: number(options.limits.traffic_urls) })] : []),
        ...familyHints(families),
        ...otherOriginHints(tally, 'crawl_names_other_origin', origins[0]),
        ...crawlHints(tally, options, coordinator?.throttled ?? 0),
      ],
    };
  },
};
