import type { ReasonCode } from '../messages/reasons.js';
import type { Role } from './links/roles.js';
import type { Unsuitability } from './search/facts.js';

export interface Hop {
  /** It is 200 for an instant `meta refresh`. */
  status: number;
  location: string;
  fragment?: string;
  /** The redirect leads from https to http. */
  isInsecure?: boolean;
}

/** What the whole run found out about the URL that a link points at. */
export interface TargetFacts {
  /** The redirects from the URL, in order. */
  redirects: Hop[];
  /** The redirects form a loop, or exceed the hop limit. */
  endless: boolean;
  /** The URL, or the end of its redirects, does not exist. */
  missing: boolean;
  /** The status at the end of the redirects. It is undefined for a file. */
  status?: number;
  /** This is set when the site also uses a better spelling of the URL. */
  variant?: Variant;
}

/** A document that was read. */
export interface DocumentFacts {
  url: string;
  kind: DocumentKind;
  /** The number of links between a start URL and the document. */
  depth: number;
  noindex: boolean;
  canonical?: string;
  /**
   * The names that a fragment can point at in the document. It is undefined if they are unknown, as for an app's
   * shell, a redirect stub or a stylesheet.
   */
  readonly ids?: readonly string[];
  /**
   * For Markdown that a generator renders, whether a fragment must spell an id exactly, or is first turned into a slug.
   * It is undefined for Markdown on GitHub, which ignores letter case.
   */
  fragments?: 'exact' | 'slugified';
}

/** A URL that links lead to, with all that the run found out about it. */
export interface Destination extends TargetFacts {
  url: string;
  /** The document at the URL, or at the end of its redirects. It is undefined if that document was not read. */
  document?: DocumentFacts;
  /** The distinct fragments in the links to the URL, as written. A page's links to its own ids are left out. */
  fragments: string[];
  /** Which of the roles `canonical`, `hreflang` and `sitemap-entry` the URL is named in. */
  namedAs: Role[];
  /** The `status` is a failure, and the URL failed again when it was retried at the end of the crawl. */
  failsAgain: boolean;
  /** The URL leads to the page that the site serves for an address that cannot exist. */
  isLikeMissing: boolean;
  /** For a missing page, the live page that is surely the same, and what the two have in common. */
  movedTo?: { url: string; reason: string };
  /** A page loads the URL as an image, a script or a stylesheet, but it answers with HTML. */
  isHtmlForAsset: boolean;
  /** The crawler traps whose first URL this is. */
  leadsInto: CrawlerTrap[];
  /** For an external link, the reason why no visitor gets an answer from the URL or from the end of its redirects. */
  deadEnd?: DeadEnd;
  /** In `check`, for a URL above the base URL, the same path below the base, if a file exists there. */
  belowBase?: string;
  /** For a missing URL, the highest enclosing folder in which the run found nothing at all. */
  missingFolder?: string;
  /** In a site's sources, whether a missing URL matches no route, or has a source that the generator leaves out. */
  lacks?: 'route' | 'publishing';
  unsuitable?: Unsuitability;
  /** A canonical, an alternate or a sitemap of an https site names the URL with `http:`. */
  isNamedOverHttp?: boolean;
  /** The hreflang codes under which the URL is named, in lower case. */
  languages?: string[];
  /** One document names the URL as an alternate, and another contradicts that. */
  isDoubtfulAlternate?: boolean;
  /** In `redirects verify`, the URL's row of the redirect plan. */
  plan?: PlannedMove;
}

/** A row of a redirect plan, together with what happened to its old URL. */
export interface PlannedMove {
  /** The new URL. A plan of one column has none. */
  target?: string;
  /** What the old URL is to answer, if the plan says so. */
  status?: number;
  /** The indexes of the redirects that the plan's rows ask to be temporary. */
  temporaryHops?: number[];
  /**
   * Whether the old URL's redirects end at `target`. It is undefined if there is no target, or if the end was not
   * seen.
   */
  arrives?: boolean;
  /** If the old URL redirects to the home page, the number of other old URLs that do so too. */
  sharesHomeWith?: number;
  /** Why search engines would not show the page at the end of the redirects. */
  unsuitableEnd?: Unsuitability;
}

export interface Variant {
  /** The spelling that has the same `rfc` key. */
  equivalentTo?: string;
  /** The spelling that gave the same content. */
  duplicateOf?: string;
  /** The spelling that has the same `loose` key, when nothing shows whether it is the same page. */
  similarTo?: string;
  /** For a missing URL, the spelling that exists. */
  existsAs?: string;
}

/** What is known about the site after all pages have been read. */
export interface SiteFacts {
  /** The share of its pages whose path has no capital letter, from 0 to 1. */
  lowerCaseShare: number;
  /** The site was crawled without credentials, so it was seen as visitors see it. */
  isPublicCrawl?: boolean;
  /** The share of suitable, self-canonical pages that sitemaps list. It is undefined after a partial run. */
  sitemapShare?: number;
}

/** Returns a destination about which nothing is known except `facts`. */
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

/**
 * Follows a URL's redirects for as long as they are permanent. Returns the address reached, with the last fragment
 * that those redirects set.
 */
export function permanentAddress({ redirects }: TargetFacts): string | undefined {
  const temporary = redirects.findIndex((hop) => !isPermanentHop(hop));
  const hops = temporary < 0 ? redirects : redirects.slice(0, temporary);
  const fragment = hops.findLast((hop) => hop.fragment !== undefined)?.fragment;
  return fragment === undefined ? hops.at(-1)?.location : `${hops.at(-1)?.location}#${fragment}`;
}

export type DocumentKind = 'html' | 'css' | 'sitemap' | 'robots' | 'markdown' | 'list' | 'asset';

export function isPermanent(status: number | undefined): boolean {
  return status === 301 || status === 308;
}

export function isRefresh({ status }: Hop): boolean {
  return status === 200;
}

/** Google reads an instant refresh as a permanent redirect. */
export function isPermanentHop(hop: Hop): boolean {
  return isPermanent(hop.status) || isRefresh(hop);
}

/** A URL pattern of which the crawl left some URLs out. */
export interface CrawlerTrap {
  kind: 'calendar' | 'filters' | 'other';
  /**
   * A pattern for robots.txt or `--exclude`. It is undefined if every such pattern would also match a page with
   * content.
   */
  pattern?: string;
  requested: number;
  skipped: number;
  /** The trap's first URL, and the page that links to it. */
  entrance: { url: string; referrer: string };
}

/** The failures without an HTTP response that every visitor would meet too. */
export const DEAD_ENDS = [
  'no_such_host',
  'expired_certificate',
  'foreign_certificate',
] as const satisfies ReasonCode[];

export type DeadEnd = (typeof DEAD_ENDS)[number];
