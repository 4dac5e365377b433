import { markBlockedPages } from '../analysis/blocked-pages.js';
import { hasCredentials, isLoggedIn } from '../config/credentials.js';
import type { Options } from '../config/options.js';
import { Crawler } from '../crawl/crawler.js';
import { partsOf } from '../crawl/parts.js';
import { seedsOf } from '../crawl/seeds.js';
import { largestPatterns, trapsByEntrance } from '../crawl/traps/summary.js';
import type { Discovery } from '../graph/entry.js';
import type { FoundLink } from '../lint/links/found-link.js';
import { hint, type Hint } from '../messages/hints.js';
import { count, number } from '../messages/wording.js';
import { crawlHints, otherOriginHints, trapHints } from '../report/build/hints.js';
import { analyzeSite } from './audit/analyze.js';
import type { Mode } from './audit/mode.js';
import { identityOf } from './audit/state-identity.js';
import { execute, openJournal, openWorkspace } from './audit/workspace.js';
import { FROM_BASELINE, recordList, rowLink, Unlinked } from './listed-urls.js';

async function listedPages(options: Options): Promise<{ rows: FoundLink[]; notices: Hint[] }> {
  if (options.pages === undefined) return { rows: [], notices: [] };
  const list = new (await import('../tables/list-rows.js')).ListRows(options.pages, {
    column: options.column,
    metric: 'none',
    readXml: (await import('../document/sitemap-rows.js')).entriesOfSitemap,
  });
  const rows: FoundLink[] = [];
  await list.readAll(({ url, line }) => rows.push(rowLink(url, line)));
  return { rows, notices: list.notices() };
}

/** `audit/audit.ts` calls `gather`, then the `analyze` that it returns, and then builds the report. */
export const crawlMode: Mode = {
  name: 'crawl',
  readsPages: true,
  takesTraffic: true,
  async gather(typed, context) {
    const listed = await listedPages(context.options);
    const seeds = seedsOf(
      typed,
      listed.rows.map(({ written }) => written.text),
      context.options,
    );
    const options = { ...context.options, basic_auth: seeds.basicAuth ?? context.options.basic_auth };
    const { site, origins, pages, sitemaps, external } = seeds;

    const unlinked =
      context.traffic && options.pages === undefined ? new Unlinked(context.traffic, seeds) : undefined;
    const setup = { options, site, origins };
    const workspace = await openWorkspace(setup, context);
    const journal = openJournal(identityOf(seeds, options, context), workspace, context);
    const parts = partsOf(seeds, options, workspace, journal);
    const mayRequest = (entry: Discovery): boolean => parts.refusals.refusalOf(entry) === undefined;
    const crawler = new Crawler(parts);
    const comparison = context.compare?.(site, workspace.secrets);
    const unvisited = comparison?.joinCrawl(parts.graph, {
      again: crawler.requestAgain,
      exists: crawler.prober.exists,
    });
    crawler.findUnlinked = async () => [
      ...(unlinked?.choose(parts.graph, options.limits.traffic_urls, mayRequest) ?? []),
      ...((options.pages === undefined && (await unvisited?.())) || [])
        .map((wanted) => ({ ...wanted, ...FROM_BASELINE }))
        .filter(mayRequest),
    ];
    const done = await execute(setup, context, workspace, crawler, journal);
    if (options.pages !== undefined) recordList(done.graph, options.pages, listed.rows, seeds);
    unlinked?.recordDead(done.graph);
    const patterns = [...crawler.budget.patterns.values()];
    const urlPatterns = largestPatterns(patterns);
    return {
      ...done,
      laterStop: () => workspace.inFlight.stopped(),
      traps: trapsByEntrance(patterns, done.graph),
      urlPatterns,
      site,
      targets: options.pages === undefined ? [...pages, ...sitemaps] : [options.pages],
      startUrls: seeds.typed,
      search: {
        home: options.pages === undefined ? pages[0] : `${origins[0]}/`,
        isBlocked: (url) => crawler.robots.blocksGooglebot(url),
        soughtSitemaps:
          sitemaps.length > 0 ||
          (options.find_sitemaps && options.pages === undefined && !crawler.lacksRobots),
      },
      hasGaps: crawler.lacksRobots || crawler.prober.hasFailed,
      isSelection: options.pages !== undefined,
      isCrawl: true,
      isPublicCrawl: !hasCredentials(options),
      analyze(facts) {
        const { knows, isNewSignal } = (comparison?.pagesBefore && comparison) || {};
        markBlockedPages(done.graph, { isLoggedIn: isLoggedIn(options), knows, isNewSignal });
        return analyzeSite(done.graph, site, facts, context);
      },
      hints: (tally) => [
        ...listed.notices,
        ...external
          .slice(0, 1)
          .map((url) => hint('listed_elsewhere', { urls: count(external.length, 'listed URL'), url })),
        ...(unlinked?.isCut ? [hint('traffic_cut', { limit: number(options.limits.traffic_urls) })] : []),
        ...trapHints(urlPatterns),
        ...otherOriginHints(tally, 'crawl_names_other_origin', origins[0]),
        ...crawlHints(tally, options, crawler.throttled),
      ],
    };
  },
};
