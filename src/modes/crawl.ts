import { Coordinator } from '../crawl/coordinator.js';
import { partsOf } from '../crawl/parts.js';
import { seedsOf, type Seeds } from '../crawl/seeds.js';
import { PageContext } from '../lint/link.js';
import { LONE, loneLink } from '../lint/lone-url.js';
import { hint, type Hint } from '../model/hints.js';
import type { FoundLink, Setting } from '../model/link.js';
import type { Options } from '../model/options.js';
import { count } from '../model/wording.js';
import { digestOf, ruleSetDigest } from '../page/load-rules.js';
import { siteLinksOf } from '../page/site-links.js';
import { crawlHints, familyHints, otherOriginHints } from '../results/hints.js';
import { execute } from '../run/execute.js';
import type { Mode } from '../run/mode.js';
import { Store } from '../store/store.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { Site } from '../uri/site.js';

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
    // Pace, secrets and limits may change when a crawl is continued. What decides its pages and findings may not.
    const { include, exclude, max_pages, max_depth, ignore_robots, follow_logout, render } = options;
    const scope = {
      site,
      pages,
      sitemaps,
      include,
      exclude,
      max_pages,
      max_depth,
      ignore_robots,
      follow_logout,
      render,
      // Left out when unset, as in the state files of versions without them.
      follow: options.follow.length > 0 ? options.follow : undefined,
      external: options.external || undefined,
      unsafe: Object.keys(options.unsafe).length > 0 ? options.unsafe : undefined,
    };
    const identity = {
      site: origins.join(' '),
      rules: digestOf([ruleSetDigest(options, context.rules), scope]),
    };

    let coordinator: Coordinator | undefined;
    const done = await execute(
      { options, site, origins },
      context,
      () => new Store(options.state, identity),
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
