import type { SiteGraph } from '../graph/site-graph.js';
import type { Journal } from '../journal/journal.js';
import type { CrawlerTrap } from '../model/crawler-trap.js';
import type { Hint } from '../model/hints.js';
import type { ListSummary, PlanSummary, UrlPattern, VariantGroup } from '../model/report.js';
import type { SearchAccess } from '../model/signals.js';
import type { Stop } from '../model/stop.js';
import type { Secrets } from '../secrets/secrets.js';
import type { PlanRows } from '../store/plan-rows.js';
import type { SiteDefinition } from '../uri/site.js';
import type { Tally } from './tally.js';

/** What a mode leaves behind: a filled graph, and what only it knows. */
export interface Gathered {
  graph: SiteGraph;
  secrets: Secrets;
  /** The state file of a run that can be continued. */
  journal?: Journal;
  targets: string[];
  site: SiteDefinition;
  stop?: Stop;
  /** Returns what stopped the requests that a comparison sent after the crawl, if anything did. */
  laterStop?: () => Stop | undefined;
  /** A reason not to trust the result that no page shows. */
  distrust?: string;
  /** In a crawl: pages that are real, even where the site gives them for any address. */
  startUrls?: string[];
  /** By the URL that leads into each. */
  traps?: Map<string, CrawlerTrap[]>;
  urlPatterns?: UrlPattern[];
  search?: SearchAccess;
  /** Something failed that is no page, such as robots.txt, so pages or findings may be missing. */
  hasGaps?: boolean;
  /** In `check`: every file that was named is excluded. */
  isAllExcluded?: boolean;
  /** In a folder, several URLs find one file: gives the URL under which that file was read. */
  documentAt?: (url: string) => string | undefined;
  /** In `check --source`, where a file's path is not its page's address. */
  areSources?: boolean;
  /** The user named single pages or files, not a whole site. */
  isSelection?: boolean;
  hints?(tally: Tally): Hint[];
  list?: ListSummary;
  plan?: Plan;
  variantGroups?: () => Iterable<VariantGroup>;
  looseGroups?: () => Iterable<VariantGroup>;
}

export interface Plan {
  rows: PlanRows;
  /** Its rows carry their own traffic. */
  isWeighed: boolean;
  /** Judging the rows fills in its counts. */
  summary: PlanSummary;
}
