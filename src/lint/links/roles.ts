// This module names the kinds of place in which a URL can appear.

export const ROLE_NAMES = [
  /** Something a visitor goes to: `a[href]`, a frame, a refresh. */
  'navigation',
  /** Something the page loads: an image, a script, a font. */
  'asset',
  'stylesheet',
  'canonical',
  'hreflang',
  /** Open Graph, Twitter cards, JSON-LD, `cite`. */
  'metadata',
  /** A sitemap that robots.txt or an index names. */
  'sitemap',
  /** A URL that a sitemap lists. */
  'sitemap-entry',
  /** A `Location` header. */
  'redirect',
  /** A URL that is linted, but is no reason for a request: `<base>`, a form's action, `ping` or `preconnect`. */
  'reference',
] as const;
export type Role = (typeof ROLE_NAMES)[number];

export const REGIONS = ['nav', 'header', 'footer', 'main'] as const;
export type Region = (typeof REGIONS)[number];

/** Where a link came from: a document's text, an HTTP header, a page's own address, or a row of a list. */
export const CARRIERS = ['text', 'header', 'address', 'row'] as const;

/** The roles in which a document says something of a URL, and does not merely link to it. */
export const RELATION_ROLES: readonly Role[] = ['canonical', 'hreflang', 'sitemap-entry'];
