import type { Answer } from '../document/answer.js';
import type { Entry } from '../graph/entry.js';
import type { SearchAccess } from '../lint/search/facts.js';
import type { CrawlerTrap } from '../lint/target.js';
import type { SureMatch } from '../matching/sure-matches.js';
import type { Stop } from '../stop.js';
import type { PlanRows } from './plan/rows.js';
import type { PlanSummary } from './schema.js';

/** What a command knows about its run, beyond the graph. */
export interface RunFacts {
  stop?: Stop;
  /** The start URLs of a crawl. Their pages are never soft 404s, even if the site serves them for any address. */
  startUrls?: string[];
  /** The crawler traps, by the URL that leads into each. */
  traps?: Map<string, CrawlerTrap[]>;
  search?: SearchAccess;
  /** In a folder, several URLs can lead to one file. This returns the URL under which that file was read. */
  documentAt?: (url: string) => string | undefined;
  /** This is set in `check --source`, where a file's path is not its page's address. */
  areSources?: boolean;
  /** The user named single pages or files, and not a whole site. */
  isSelection?: boolean;
  /** The site was crawled without credentials. */
  isPublicCrawl?: boolean;
  /** The pages of an earlier report that are gone, each with the page that matches it, if one does. */
  lostPages?: Map<string, SureMatch | undefined>;
  /** Returns the traffic of one spelling of a URL. */
  trafficOf?: (url: string) => number;
}

/**
 * When a folder is checked, returns the other URL under which the file behind `url` was read, if there is one. It looks
 * at the disk only for a URL that has no entry.
 */
export function aliasOf(
  url: string,
  entry: Entry | undefined,
  documentAt: RunFacts['documentAt'],
): string | undefined {
  return entry ? entry.answer?.readAt : documentAt?.(url);
}

export interface Plan {
  rows: PlanRows;
  /** What the site answered for an address that cannot exist, if that was a success. */
  catchAll?: Answer;
  /** The plan's rows carry their own traffic figures. */
  isWeighed: boolean;
  /** `lintPlan` fills in the summary's counts as it checks the rows. */
  summary: PlanSummary;
}
