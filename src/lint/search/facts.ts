// What a site tells search engines about its URLs.

/** Why a search engine would not show a URL as it is. */
export interface Unsuitability {
  cause: 'redirect' | 'noindex' | 'canonical' | 'blocked';
  /** Where it redirects, or its canonical. */
  next?: string;
  /** The suitable URL at the end of its redirects and canonicals. */
  preferred?: string;
}

/** One document's word that a URL is another language's version of `subject`, which something else contradicts. */
export interface DoubtfulAlternate {
  subject: string;
  hreflang: string;
  /** The URL that `subject` itself names for that language. None where the fault is that the URL does not name `subject` in return. */
  rival?: string;
}

/** What the whole run found out about a page. What it cannot know is left out. */
export interface PageFacts {
  /** It is a start page, or another page links to it or to a URL that stands for it. */
  isLinked?: boolean;
  /** A sitemap lists it, or a URL that redirects to it. */
  isInSitemap?: boolean;
  isOwnCanonical?: boolean;
}

/** What only a mode knows of how search engines meet the site. */
export interface SearchAccess {
  /** The start page. */
  home?: string;
  /** By the rules of robots.txt for Googlebot. */
  isBlocked: (url: string) => boolean;
  /** It looked for every sitemap of the site. */
  soughtSitemaps: boolean;
}
