import type { Plan, RunFacts } from '../../analysis/run-facts.js';
import type { VariantGroup } from '../../analysis/schema.js';
import type { SiteAnalysis } from '../../analysis/site-analysis.js';
import type { Journal } from '../../graph/journal/journal.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { Hint } from '../../messages/hints.js';
import type { Secrets } from '../../secrets/secrets.js';
import type { Stop } from '../../stop.js';
import type { ListSummary } from '../../tables/schema.js';
import type { SiteDefinition } from '../../uri/site.js';
import type { UrlPattern } from '../schema.js';
import type { OlderFilter } from './report-pages.js';
import type { Tally } from './tally.js';

/** The result of running a mode: the filled site graph, and the facts that only that mode knows. */
export interface Gathered extends RunFacts {
  graph: SiteGraph;
  secrets: Secrets;
  /** The state file of a run that can be continued. */
  journal?: Journal;
  targets: string[];
  site: SiteDefinition;
  /** Returns what stopped the requests that a comparison sent after the crawl, if anything did. */
  laterStop?: () => Stop | undefined;
  /** A reason to distrust the result that cannot be seen from any page. */
  distrust?: string;
  urlPatterns?: UrlPattern[];
  /** Something other than a page failed, such as robots.txt, so pages or findings may be missing. */
  hasGaps?: boolean;
  /** In `check`: every file that was named is excluded. */
  isAllExcluded?: boolean;
  older?: OlderFilter;
  /** The pages were reached from start URLs, so they may be copies of each other, or stand behind a login. */
  isCrawl?: boolean;
  /** The folders that were checked. `--locate-in` does not search them for sources. */
  builtPaths?: string[];
  /** Runs the command's own analysis of the graph, once all answers are in. */
  analyze?(facts: RunFacts): { hints: Hint[]; site?: SiteAnalysis };
  hints?(tally: Tally): Hint[];
  list?: ListSummary;
  plan?: Plan;
  variantGroups?: () => Iterable<VariantGroup>;
  looseGroups?: () => Iterable<VariantGroup>;
}
