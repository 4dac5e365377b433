import { Coordinator } from '../crawl/coordinator.js';
import { partsOf } from '../crawl/parts.js';
import { seedsOf, type Seeds } from '../crawl/seeds.js';
import { PageContext } from '../lint/link.js';
import { LONE, loneLink } from '../lint/lone-url.js';
import { hint, type Hint } from '../model/hints.js';
import type { FoundLink, Setting } from '../model/link.js';
import type { Options } from '../model/options.js';
import { count } from '../model/wording.js';
import { siteLinksOf } from '../page/site-links.js';
import { crawlHints, familyHints, otherOriginHints } from '../results/hints.js';
import { execute } from '../run/execute.js';
import type { Mode } from '../run/mode.js';
import { Store } from '../store/store.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { Site } from '../uri/site.js';
import { identityOf } from './identity.js';

const ROW: Setting = { element: 'row', attribute: '', role: 'navigation', carrier: 'row' };

async function listedPages(options: Options): Promise<{ rows: FoundLink[]; notices: Hint[] }> {
  if (options.pages === undefined) return { rows: [], notices: [] };
  const list = new (await import('../lists/list-rows.js')).ListRows(options.pages, {
    column: options.column,
    metric: 'none',
  });
  const rows: FoundLink[] = [];
  await list.readAll(({ url, line }) => rows.push({ ...loneLink(url, ROW), line }));
  return { rows, notices: list.notices() };
}

/** The list is a document whose links are its rows, so what is wrong with a listed URL is found on its row. */
function recordList(
  { frontier, urls, documents }: Store,
  file: string,
  rows: FoundLink[],
  seeds: Seeds,
): void {
  const page = new PageContext(new Site(seeds.site), file, `${seeds.origins[0]}/`);
  frontier.addFile(file as ResolvedUrl, file, 'list');
  urls.settle(file, { outcome: 'checked', kind: 'list' });
  documents.save(file, {
    links: siteLinksOf({ links: rows }, page, { encoding: 'UTF-8', source: LONE, follows: true }),
  });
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

    let coordinator: Coordinator | undefined;
    const done = await execute(
      { options, site, origins },
      context,
      () => new Store(options.state, identityOf(seeds, options, context.rules)),
      (store, executor, inFlight) =>
        (coordinator = new Coordinator(partsOf(seeds, options, store, executor, inFlight))),
    );
    if (options.pages !== undefined) recordList(done.store, options.pages, listed.rows, seeds);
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
        ...familyHints(families),
        ...otherOriginHints(tally, 'crawl_names_other_origin', origins[0]),
        ...crawlHints(tally, options, coordinator?.throttled ?? 0),
      ],
    };
  },
};
