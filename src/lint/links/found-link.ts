import type { Excerpt } from '../../excerpt.js';
import type { Place } from './place.js';

/** Unless the config names others, URLs of these schemes are not judged. */
export const SKIPPED_SCHEMES = ['javascript', 'data', 'blob', 'about'];

/** What kind of place a URL stands in. */
export type Slot = Pick<Place, 'element' | 'attribute' | 'role'>;
export type Position = Pick<Place, 'line' | 'column'>;
/** What many links of a page have in common. */
export type Setting = Omit<Place, 'url' | 'text' | keyof Position>;

/** A link as a reader gives it. Only a row of a list has its `line` already. */
export interface FoundLink extends Slot, Partial<Omit<Place, keyof Slot | 'url' | 'column'>> {
  /** The URL as written: entities and escapes of the host format decoded, ASCII whitespace trimmed. */
  written: Excerpt;
  /** The source text of the URL, where it differs from the URL as written. */
  markup?: string;
  /** The same before trimming, where whitespace surrounded it. */
  untrimmed?: Excerpt;
  /** Its element asks for confirmation, or has a script send it with another method. */
  isMarkedUnsafe?: boolean;
  /** Whoever reads the document may not take it for this URL, so mending it may change what the page does. */
  isGuess?: boolean;
  /** The document's bytes are in an encoding that it does not declare, so what the URL says is unknown. */
  isMisread?: boolean;
  /** Its element's `integrity` attribute. */
  integrity?: string;
  /** Its fragment is a name for a script, not a part of the page. */
  isHandle?: boolean;
  /** It is `nofollow`, or names an API or a feed. */
  isAside?: boolean;
  /** The language that an alternate is for. */
  hreflang?: string;
  /** For an alternate in a sitemap: the entry that it belongs to. */
  entry?: FoundLink;
  /** A canonical that a browser's tree puts in the body, where it does not count. */
  isInBody?: boolean;
  /** In XML: it has an `&` that starts no entity. */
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

/** What `data-hreflint-ignore` or a comment silences, given its text and what is silenced around it. */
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
  /** In a large sitemap: the links after those, a part at a time. They can be read once. */
  more?: Iterable<FoundLink[]>;
  /** What a fragment can name. Only HTML and Markdown have any. */
  ids?: string[];
  title?: string;
  /** The first `<base href>`, as written. */
  base?: string;
  noindex?: boolean;
  nofollow?: boolean;
  /** How many lie outside the header, the navigation and the footer. */
  passwordFields?: number;
  /** The same for all fields that a visitor sees. */
  inputFields?: number;
  hasScript?: boolean;
  hasForm?: boolean;
  /** How many links were left out as a template's code. */
  templated?: number;
}

/** The headers of an answer that hold URLs, or speak of its own. */
export interface UrlHeaders {
  location?: string;
  link?: string;
  refresh?: string;
  /** Each `X-Robots-Tag`. */
  robots?: string[];
}

/** A generator that makes ids of headings otherwise than GitHub does. */
export type SlugStyle = 'vitepress' | 'mkdocs' | 'words';

export function allLinksOf({ links, more = [] }: Extraction): FoundLink[] {
  return [links, ...more].flat();
}
