/** Why a family of URLs is endless or pointless. */
export type FamilyKind =
  /** The site says of each that it is no page of its own. */
  | 'disowned'
  /** One of their parameters changes nothing. */
  | 'repeats'
  | 'calendar'
  | 'filters'
  /** They lead only to more of their kind. */
  | 'endless';

/** A family of URLs that the crawl cut short. */
export interface CutFamily {
  kind: FamilyKind;
  /** For `--exclude`, `--follow` and robots.txt. */
  pattern: string;
  /** The pattern also matches pages of the site's own, outside the family. */
  isTooWide?: boolean;
  requested: number;
  skipped: number;
  /** Its first URL, and the page that links to that. */
  entrance: { url: string; referrer: string };
}

/** Paths that a service in front of the site answers, and only to its own scripts. */
export const SERVICE_PATHS = ['/cdn-cgi/'];
