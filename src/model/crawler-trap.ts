/** A URL pattern of which the crawl left some URLs out. */
export interface CrawlerTrap {
  kind: 'calendar' | 'filters' | 'other';
  /** A pattern for robots.txt or `--exclude`. There is none if each such pattern would also match a page with content. */
  pattern?: string;
  requested: number;
  skipped: number;
  /** Its first URL, and the page that links to that. */
  entrance: { url: string; referrer: string };
}
