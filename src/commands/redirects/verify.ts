import { createHash } from 'node:crypto';
import { lintPlan } from '../../analysis/plan/check-plan.js';
import { PlanRows } from '../../analysis/plan/rows.js';
import type { Plan } from '../../analysis/run-facts.js';
import type { Options } from '../../config/options.js';
import { Crawler } from '../../crawl/crawler.js';
import { partsOf } from '../../crawl/parts.js';
import { seedsOf, type Seeds } from '../../crawl/seeds.js';
import { UserError } from '../../errors.js';
import { ReferrerKind } from '../../graph/entry.js';
import { hint } from '../../messages/hints.js';
import { count } from '../../messages/wording.js';
import { accessHints } from '../../report/build/hints.js';
import type { ListLayout } from '../../tables/layout.js';
import type { ListRows } from '../../tables/list-rows.js';
import { requestUrl, type ResolvedUrl } from '../../uri/resolve.js';
import { Site } from '../../uri/site.js';
import type { Context, Mode } from '../audit/mode.js';
import { identityOf } from '../audit/state-identity.js';
import { execute, openJournal, openWorkspace } from '../audit/workspace.js';
import { readPlan, type PlanRow } from './plan.js';

const MOST_HOSTS = 1000;
const FROM_A_ROW = { depth: 1, hops: 0, referrer: '', referrerKind: ReferrerKind.List };

/** Verifying a plan keeps the crawl's politeness and safety settings, but turns off those that find or limit pages. */
function optionsForPlan(options: Options): Options {
  return {
    ...options,
    include: options.include.length > 0 ? options.include : ['**'],
    max_pages: undefined,
    max_depth: undefined,
    pages: undefined,
    sitemaps: [],
    find_sitemaps: false,
    external: false,
    render: false,
    limits: { ...options.limits, family_sample: 0 },
  };
}

interface ReadPlan {
  list: ListRows;
  rows: PlanRows;
  /** The hosts in the plan that are not the site's own, each mapped to the origin of a URL on it. */
  hosts: Map<string, string>;
  namesSite: boolean;
  digest: string;
}

async function keepPlan(
  file: string,
  seeds: Seeds,
  { options, signal, cleanUp }: Context,
): Promise<ReadPlan> {
  const site = new Site(seeds.site);
  const rows = new PlanRows();
  cleanUp.push(() => rows.close());
  const hosts = new Map<string, string>();
  const digest = createHash('sha256');
  let namesSite = false;
  let nth = 0;
  const keep = ({ from, to, line, written, weight, status }: PlanRow, { kind }: ListLayout): void => {
    for (const url of to ? [from, to] : [from]) {
      if (site.owns(url)) namesSite = true;
      else if (hosts.set(url.host, url.origin).size > MOST_HOSTS)
        throw new UserError(
          `${file} names over ${count(MOST_HOSTS, 'host')}, the limit for a plan. Split it.`,
        );
    }
    const url = site.target(from) ?? requestUrl(from);
    digest.update(`${url}\n`);
    rows.add(url, kind === 'log' ? 0 : nth++, {
      line,
      written,
      from: from.href,
      to: to?.href,
      status,
      weight,
    });
  };
  const list = await readPlan(file, new URL(seeds.typed[0] ?? ''), options, { use: keep, signal });
  return { list, rows, hosts, namesSite, digest: digest.digest('hex') };
}

export const verifyMode: Mode = {
  name: 'redirects',
  takesTraffic: true,
  async gather([file = '-'], context) {
    if (context.options.site === undefined)
      throw new UserError('Name the site that the plan is for, such as: --site https://example.com/');
    const planned = optionsForPlan(context.options);
    const typed = seedsOf([context.options.site], [], planned);
    const { list, rows, hosts, namesSite, digest } = await keepPlan(file, typed, context);
    const options = { ...planned, basic_auth: typed.basicAuth ?? planned.basic_auth };
    const { origins } = typed;
    const site = { ...typed.site, hosts: [...typed.site.hosts, ...hosts.keys()] };
    // The home page is requested too, to see whether the whole site is noindex and whether old URLs redirect to it.
    const home = `${origins[0]}/` as ResolvedUrl;
    const seeds = { ...typed, site, typed: [home], pages: [home], sitemaps: [], isPlan: true };

    const setup = { options, site, origins, plan: { site: typed.site } };
    const workspace = await openWorkspace(setup, context);
    const journal = openJournal(identityOf(seeds, options, context, digest), workspace, context);
    const parts = partsOf(seeds, options, workspace, journal);
    for (const [url] of rows.byUrl()) parts.frontier.addUrl(url, 'page', FROM_A_ROW);
    const crawler = new Crawler(parts);
    const done = await execute(setup, context, workspace, crawler, journal);
    const { column, targetColumn, statusColumn, metric, kind } = list.layout;
    const { unreadable, unreadable_rows } = list.summary();
    const [origin = ''] = hosts.values();
    const plan: Plan = {
      rows,
      catchAll: crawler.prober.catchAll,
      isWeighed: metric !== undefined || kind === 'log',
      summary: {
        old_column: column,
        new_column: targetColumn,
        status_column: statusColumn,
        metric,
        rows: 0,
        passed: 0,
        faulty: 0,
        unchecked: 0,
        excluded: 0,
        unreadable,
        unreadable_rows,
      },
    };
    return {
      ...done,
      site,
      targets: [file === '-' ? 'stdin' : file],
      isSelection: true,
      startUrls: [home],
      search: {
        home,
        isBlocked: (url) => crawler.robots.blocksGooglebot(url),
        soughtSitemaps: false,
      },
      plan,
      analyze: (facts) => ({ hints: lintPlan(done.graph, context.ruleSet, new Site(site), facts, plan) }),
      hints: (tally) => [
        ...list.notices(),
        ...(namesSite ? [] : [hint('plan_elsewhere', { origin, site: origins[0] ?? '' })]),
        ...accessHints(tally, options, crawler.throttled),
      ],
    };
  },
};
