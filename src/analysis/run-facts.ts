import type { Entry } from '../graph/entry.js';
import type { SearchAccess } from '../lint/search/facts.js';
import type { CrawlerTrap } from '../lint/target.js';
import type { Stop } from '../stop.js';
import type { PlanRows } from './plan/rows.js';
import type { PlanSummary } from './schema.js';

/** What a command knows about its run, beyond the graph. */
export interface RunFacts {
  stop?: Stop;
  /** In a crawl, these pages are real, even where the site gives them for any address. */
  startUrls?: string[];
  /** The crawler traps, by the URL that leads into each. */
  traps?: Map<string, CrawlerTrap[]>;
  search?: SearchAccess;
  /** In a folder, several URLs find one file. This returns the URL under which that file was read. */
  documentAt?: (url: string) => string | undefined;
  /** This is set in `check --source`, where a file's path is not its page's address. */
  areSources?: boolean;
  /** The user named single pages or files, and not a whole site. */
  isSelection?: boolean;
  /** The site was crawled without credentials. */
  isPublicCrawl?: boolean;
  /** Returns the traffic of one spelling of a URL. */
  trafficOf?: (url: string) => number;
}

/** In a folder: the URL under which the file that `url` finds was read, if that is another. The disk is asked only about a URL that has no entry. */
export function aliasOf(
  url: string,
  entry: Entry | undefined,
  documentAt: RunFacts['documentAt'],
): string | undefined {
  return entry ? entry.answer?.readAt : documentAt?.(url);
}

export interface Plan {
  rows: PlanRows;
  /** Its rows carry their own traffic. */
  isWeighed: boolean;
  /** Judging the rows fills in its counts. */
  summary: PlanSummary;
}
