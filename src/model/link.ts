export type Role =
  /** Something a visitor goes to: `a[href]`, a frame, a refresh. */
  | 'navigation'
  /** Something the page loads: an image, a script, a font. */
  | 'asset'
  | 'stylesheet'
  | 'canonical'
  | 'hreflang'
  /** Open Graph, Twitter cards, JSON-LD, `cite`. */
  | 'metadata'
  /** A sitemap that robots.txt or an index names. */
  | 'sitemap'
  /** A URL that a sitemap lists. */
  | 'sitemap-entry'
  /** A `Location` header. */
  | 'redirect'
  /** Linted, never requested: `<base>`, form actions, `ping`, `preconnect`, a row of a list. */
  | 'reference';

/** Unless the config names others, URLs of these schemes are not judged. */
export const SKIPPED_SCHEMES = ['javascript', 'data', 'blob', 'about'];

export const REGIONS = ['nav', 'header', 'footer', 'main'] as const;
export type Region = (typeof REGIONS)[number];

/** Decoded text that remembers where in its document each character came from. */
export interface Excerpt {
  text: string;
  /** The offset of the first character, or -1 for text that has no place in the document. */
  start: number;
  /** One offset per character and one for the end. Only where decoding changed something. */
  offsets?: number[];
}

export function offsetAt({ start, offsets }: Excerpt, index: number): number {
  return offsets?.[index] ?? start + index;
}

/** What kind of place a URL stands in. */
export interface Slot {
  element: string;
  attribute: string;
  role: Role;
}

export interface FoundLink extends Slot {
  /** The URL as written: entities and escapes of the host format decoded, ASCII whitespace trimmed. */
  written: Excerpt;
  /** The source text of the URL, where it differs from the URL as written. */
  markup?: string;
  /** The same before trimming, where whitespace surrounded it. */
  untrimmed?: Excerpt;
  text?: string;
  region?: Region;
  /** Its element asks for confirmation, or has a script send it with another method. */
  acts?: boolean;
  /** Whoever reads the document may not take it for this URL, so mending it may change what the page does. */
  isGuess?: boolean;
  /** The document's bytes are in an encoding that it does not declare, so what the URL says is unknown. */
  isMisread?: boolean;
  /** Its element's `integrity` attribute. */
  integrity?: string;
  /** A row of a list, which has a line and no offset. */
  line?: number;
  /** Only in a rendered crawl: whether the server sent the link, or a script made it. */
  found_in?: 'served' | 'rendered';
}

export interface Extraction {
  links: FoundLink[];
  title?: string;
  /** The first `<base href>`, as written. */
  base?: string;
  hasPasswordField?: boolean;
  /** Scripts, and no links for a visitor to follow. */
  looksLikeShell?: boolean;
}

/** 1-based, in UTF-16 units. Both are null for a URL with no place in the source, such as a header. */
export interface Position {
  line: number | null;
  column: number | null;
}

/** Where a link stands on its page, as reports show it. */
export interface Place extends Slot, Position, Pick<FoundLink, 'text' | 'region' | 'found_in'> {
  url: string;
}
