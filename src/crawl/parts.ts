import type { Options } from '../config/options.js';
import type { Executor } from '../document/task.js';
import type { Journal } from '../graph/journal/journal.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Secrets } from '../secrets/secrets.js';
import { Site } from '../uri/site.js';
import { Frontier } from './frontier.js';
import type { InFlight } from './in-flight.js';
import { Refusals } from './refusals.js';
import { Requester } from './requester.js';
import { Robots } from './robots.js';
import type { Seeds } from './seeds.js';
import { Session } from './session.js';

/** What every run works with, whether it reads a site or files. */
export interface Workspace {
  graph: SiteGraph;
  executor: Executor;
  inFlight: InFlight;
  secrets: Secrets;
}

/** The objects that the components of one crawl share. */
export interface CrawlParts {
  journal: Journal | undefined;
  seeds: Seeds;
  site: Site;
  options: Options;
  graph: SiteGraph;
  frontier: Frontier;
  inFlight: InFlight;
  session: Session;
  requester: Requester;
  refusals: Refusals;
  robots: Robots;
}

export function partsOf(
  seeds: Seeds,
  options: Options,
  { graph, executor, inFlight, secrets }: Workspace,
  journal: Journal | undefined,
): CrawlParts {
  const site = new Site(seeds.site);
  const session = new Session(seeds.origins, secrets);
  const requester = new Requester(executor, session, options, inFlight.signal);
  const refusals = new Refusals(options, graph, seeds.typed);
  const robots = new Robots(requester, site, {
    isIgnored: options.ignore_robots,
    isUnsafe: (url) => refusals.refusalIfUnsafe(url, 'robots') !== undefined,
  });
  return {
    journal,
    seeds,
    site,
    options,
    graph,
    frontier: new Frontier(graph),
    inFlight,
    session,
    requester,
    refusals,
    robots,
  };
}
