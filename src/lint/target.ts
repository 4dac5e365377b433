import type { ReasonCode } from '../messages/reasons.js';
import type { Role } from './links/roles.js';
import type { Unsuitability } from './search/facts.js';

export interface Hop {
  status: number;
  location: string;
  fragment?: string;
  /** It leads from https to http. */
  isInsecure?: boolean;
}

/** What the whole run found out about the URL that a link points at. */
export interface TargetFacts {
  /** The redirects from it, in order. */
  redirects: Hop[];
  /** They come back to a URL they left, or pass the hop limit. */
  endless: boolean;
  /** It, or the end of its redirects, does not exist. */
  missing: boolean;
  /** The status at the end of the redirects; none for a file. */
  status?: number;
  /** Set when the site also uses a better spelling of it. */
  variant?: Variant;
}

/** A document that was read. */
export interface DocumentFacts {
  url: string;
  kind: DocumentKind;
  /** Links from a start URL. */
  depth: number;
  noindex: boolean;
  canonical?: string;
  /** What a fragment can name in it. None where that is unknown: an app's shell, a redirect stub, a stylesheet. */
  readonly ids?: readonly string[];
}

/** A URL that links lead to, with all that the run found out about it. */
export interface Destination extends TargetFacts {
  url: string;
  /** The document that it is, or that its redirects end at. None if that was not read. */
  document?: DocumentFacts;
  /** The distinct fragments that links give it, as written. A page's links to its own ids are left out. */
  fragments: string[];
  /** Of `canonical`, `hreflang` and `sitemap-entry`: those that name it. */
  namedAs: Role[];
  /** The `status` is a failure, and was one again when the crawl ended. */
  failsAgain: boolean;
  /** It ends at the page that the site gives for an address that cannot exist. */
  isLikeMissing: boolean;
  /** A page loads it as an image, a script or a stylesheet, and it answers with HTML. */
  isHtmlForAsset: boolean;
  /** The crawler traps whose first URL this is. */
  leadsInto: CrawlerTrap[];
  /** On another site: why no visitor gets an answer from it, or from the end of its redirects. */
  deadEnd?: DeadEnd;
  /** In `check`: it lies above the base URL, and would find this file below it. */
  belowBase?: string;
  /** For a missing URL: the highest folder around it in which the run found nothing at all. */
  missingFolder?: string;
  unsuitable?: Unsuitability;
  /** A canonical, an alternate or a sitemap of an https site names it with `http:`. */
  isNamedOverHttp?: boolean;
  /** The hreflang codes under which it is named, in lower case. */
  languages?: string[];
  /** Some document names it as an alternate, and another contradicts that. */
  isDoubtfulAlternate?: boolean;
  /** In `redirects verify`. */
  plan?: PlannedMove;
}

/** A row of a redirect plan, beside what became of its old URL. */
export interface PlannedMove {
  /** The new URL. A plan of one column has none. */
  target?: string;
  /** Whether it ends at `target`. None without a target, or where the end was not seen. */
  arrives?: boolean;
  /** If it is redirected to the home page: how many other old URLs are. */
  sharesHomeWith?: number;
  /** Of the page at the end of its redirects. */
  unsuitableEnd?: Unsuitability;
}

export interface Variant {
  /** The spelling that has the same `rfc` key. */
  equivalentTo?: string;
  /** The spelling that gave the same content. */
  duplicateOf?: string;
  /** The spelling that has the same `loose` key, when nothing shows whether it is the same page. */
  similarTo?: string;
  /** For a URL that is missing: the spelling that is not. */
  existsAs?: string;
}

/** What is known of the site once every page is in. */
export interface SiteFacts {
  /** The share of its pages whose path has no capital letter, from 0 to 1. */
  lowerCaseShare: number;
  /** The site was crawled without credentials, so it was seen as visitors see it. */
  isPublicCrawl?: boolean;
  /** Of the suitable pages that name themselves as canonical, the share that sitemaps list. None after a partial run. */
  sitemapShare?: number;
}

/** A URL of which nothing is known but its own facts. */
export function plainDestination(url: string, facts: TargetFacts): Destination {
  return {
    url,
    fragments: [],
    namedAs: [],
    failsAgain: false,
    isLikeMissing: false,
    isHtmlForAsset: false,
    leadsInto: [],
    ...facts,
  };
}

/** Where the redirects from a URL lead while they are permanent, with the last fragment that they give. */
export function permanentAddress({ redirects }: TargetFacts): string | undefined {
  const temporary = redirects.findIndex(({ status }) => !isPermanent(status));
  const hops = temporary < 0 ? redirects : redirects.slice(0, temporary);
  const fragment = hops.findLast((hop) => hop.fragment !== undefined)?.fragment;
  return fragment === undefined ? hops.at(-1)?.location : `${hops.at(-1)?.location}#${fragment}`;
}

export type DocumentKind = 'html' | 'css' | 'sitemap' | 'robots' | 'markdown' | 'list';

export function isPermanent(status: number | undefined): boolean {
  return status === 301 || status === 308;
}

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

/** The failures that every visitor meets, though no page answers. */
export const DEAD_ENDS = [
  'no_such_host',
  'expired_certificate',
  'foreign_certificate',
] as const satisfies ReasonCode[];

export type DeadEnd = (typeof DEAD_ENDS)[number];
