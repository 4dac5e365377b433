import type { Excerpt } from '../../excerpt.js';
import type { Place } from './place.js';

/** Unless the config names others, URLs of these schemes are not judged. */
export const SKIPPED_SCHEMES = ['javascript', 'data', 'blob', 'about'];

/** The kind of place in which a URL appears. */
export type Slot = Pick<Place, 'element' | 'attribute' | 'role'>;
export type Position = Pick<Place, 'line' | 'column'>;
/** The properties of a place that many links of a page have in common. */
export type Setting = Omit<Place, 'url' | 'text' | keyof Position>;

/** What a generator's tag names: a page by its name, a source file by its path, or an address below the site's base. */
export type LinkTag = 'page' | 'file' | 'route';

/** A link as a document reader returns it. `line` is only set at this stage for a row of a list. */
export interface FoundLink extends Slot, Partial<Omit<Place, keyof Slot | 'url' | 'column'>> {
  /** The URL as written: entities and escapes of the host format decoded, ASCII whitespace trimmed. */
  written: Excerpt;
  /** The source text of the URL, where it differs from the URL as written. */
  markup?: string;
  /** The URL before trimming. It is set only if whitespace surrounded the URL. */
  untrimmed?: Excerpt;
  /** The link's element asks for confirmation, or has a script send the request with another HTTP method. */
  isMarkedUnsafe?: boolean;
  /** A browser or a renderer may not read the text as this URL, so mending it may change what the page does. */
  isGuess?: boolean;
  /** The document's bytes are in an encoding that it does not declare, so what the URL says is unknown. */
  isMisread?: boolean;
  /** In a source file, the link holds template code, so its characters are not those of the URL. */
  isTemplate?: boolean;
  /** The template code is a tag that names the target. `written` is then what it names. */
  tag?: LinkTag;
  /** Its element's `integrity` attribute. */
  integrity?: string;
  /** The link's fragment is a name that a script uses, not a part of the page. */
  isHandle?: boolean;
  /** The link is `nofollow`, or names an API or a feed. */
  isAside?: boolean;
  /** The link is a refresh without a delay, which browsers and search engines treat as a redirect. */
  isInstant?: boolean;
  /** The language that an alternate is for. */
  hreflang?: string;
  /** For an alternate in a sitemap: the entry that it belongs to. */
  entry?: FoundLink;
  /** The link is a canonical or an alternate that a browser's parser puts in the body, where it does not count. */
  isInBody?: boolean;
  /** The URL is in XML and has an `&` that starts no entity. */
  hasRawAmpersand?: boolean;
}

export function settingOf({
  element,
  attribute,
  role,
  carrier = 'text',
  region,
  found_in,
  silenced,
}: Slot & Partial<Setting>): Setting {
  return { element, attribute, role, carrier, region, found_in, silenced };
}

/**
 * Returns the codes that `data-hreflint-ignore` or a comment silences, or `*` for all. `codes` is its text, and
 * `around` is what is already silenced there.
 */
export function silencedBy(codes: string, around?: string): string {
  const named = codes.toLowerCase().match(/[a-z]\w*/g) ?? [];
  const isAll = around === '*' || named.length === 0 || named.join() === 'true';
  return isAll ? '*' : [...new Set([...(around?.split(' ') ?? []), ...named])].join(' ');
}

export function silences({ silenced }: Pick<Place, 'silenced'>, code: string): boolean {
  return silenced !== undefined && (silenced === '*' || silenced.split(' ').includes(code));
}

export function placeOf(link: Slot & Partial<Place>, url: string, { line, column }: Position): Place {
  return Object.assign({ url, line, column }, settingOf(link), { text: link.text });
}

export interface Extraction {
  links: FoundLink[];
  /** In a large sitemap, the links that follow `links`, one part at a time. They can be iterated only once. */
  more?: Iterable<FoundLink[]>;
  /** The names that a fragment can point at. Only HTML and Markdown have any. */
  ids?: string[];
  title?: string;
  /** The XML namespace of a sitemap's root element. */
  namespace?: string;
  /** The first `<base href>`, as written. */
  base?: string;
  noindex?: boolean;
  nofollow?: boolean;
  /** The number of password fields outside the header, the navigation and the footer. */
  passwordFields?: number;
  /** The number of visible input fields outside the header, the navigation and the footer. */
  inputFields?: number;
  hasScript?: boolean;
  hasForm?: boolean;
}

/** The response headers that hold URLs, or that say whether the response's own URL may be indexed. */
export interface UrlHeaders {
  location?: string;
  link?: string;
  refresh?: string;
  /** Each `X-Robots-Tag`. */
  robots?: string[];
}

export function allLinksOf({ links, more = [] }: Extraction): FoundLink[] {
  return [links, ...more].flat();
}
