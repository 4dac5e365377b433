// These types describe what a site tells search engines about its URLs.

/** Why a search engine would not show a URL as it is. */
export interface Unsuitability {
  cause: 'redirect' | 'noindex' | 'canonical' | 'blocked';
  /** The target of the URL's redirect, or its canonical. */
  next?: string;
  /** The suitable URL at the end of its redirects and canonicals. */
  preferred?: string;
}

/** One document's claim that a URL is a language version of `subject`, which something else contradicts. */
export interface DoubtfulAlternate {
  subject: string;
  hreflang: string;
  /**
   * The URL that `subject` itself names for that language. It is undefined if the problem is that the URL does not
   * name `subject` in return.
   */
  rival?: string;
}

/** What the whole run found out about a page. A fact that the run cannot know is left undefined. */
export interface PageFacts {
  /** The page is a start page, or another page links to it or to a URL that stands for it. */
  isLinked?: boolean;
  /** A sitemap lists it, or a URL that redirects to it. */
  isInSitemap?: boolean;
  isOwnCanonical?: boolean;
}

/** Facts about how search engines reach the site, which only the running command can know. */
export interface SearchAccess {
  /** The start page. */
  home?: string;
  /** Whether robots.txt blocks the URL for Googlebot. */
  isBlocked: (url: string) => boolean;
  /** The run looked for every sitemap of the site. */
  soughtSitemaps: boolean;
}
