import { slice, type Excerpt } from '../../../excerpt.js';
import type { Role } from '../../../lint/links/roles.js';
import { trim } from '../written-url.js';

/** The attributes that hold URLs, by element. The roles of `link` and `meta` depend on their other attributes. */
const URL_ATTRIBUTES: Record<string, Record<string, Role>> = {
  a: { href: 'navigation', ping: 'reference' },
  area: { href: 'navigation', ping: 'reference' },
  audio: { src: 'asset' },
  base: { href: 'reference' },
  blockquote: { cite: 'metadata' },
  body: { background: 'asset' },
  button: { formaction: 'reference' },
  del: { cite: 'metadata' },
  embed: { src: 'asset' },
  form: { action: 'reference' },
  frame: { src: 'navigation' },
  iframe: { src: 'navigation' },
  img: { src: 'asset', srcset: 'asset' },
  input: { src: 'asset', formaction: 'reference' },
  ins: { cite: 'metadata' },
  link: { imagesrcset: 'asset' },
  object: { data: 'asset' },
  q: { cite: 'metadata' },
  script: { src: 'asset' },
  source: { src: 'asset', srcset: 'asset' },
  track: { src: 'asset' },
  video: { src: 'asset', poster: 'asset' },
};

export const ROLES = new Map(
  Object.entries(URL_ATTRIBUTES).map(([element, roles]) => [element, new Map(Object.entries(roles))]),
);

/**
 * This prefix replaces the start of a component's name, so that `<Title>` and `<Link>` are not mistaken for HTML
 * elements.
 */
export const COMPONENT = 'x-';
export const COMPONENT_ROLES = new Map<string, Role>([
  ['href', 'navigation'],
  ['to', 'navigation'],
  ['src', 'asset'],
]);

/** The `meta` properties of Open Graph and Twitter cards whose content is a URL. */
export const SOCIAL_URL =
  /^(?:og:(?:url|(?:image|video|audio)(?::url|:secure_url)?)|twitter:(?:url|image(?::src)?|player(?::stream)?))$/;

/** The role of a `link` element, or of an entry of the `Link` header. */
export function roleOfRelation(valueOf: (attribute: string) => string | undefined): Role {
  const has = (pattern: RegExp): boolean =>
    (valueOf('rel') ?? '')
      .toLowerCase()
      .split(/\s+/)
      .some((type) => pattern.test(type));
  if (has(/^stylesheet$/)) return 'stylesheet';
  // Google ignores a canonical that has one of these attributes, since it then describes another version of the page.
  const isQualified = (): boolean =>
    ['hreflang', 'lang', 'media', 'type'].some((name) => valueOf(name) !== undefined);
  if (has(/^canonical$/) && !isQualified()) return 'canonical';
  // A feed or a PDF in another language is not a language version of the page.
  if (has(/^alternate$/) && valueOf('hreflang') !== undefined && /^\s*$|html/i.test(valueOf('type') ?? ''))
    return 'hreflang';
  if (has(/^canonical$/)) return 'metadata';
  if (has(/icon|^(?:preload|modulepreload|prefetch|manifest)$/)) return 'asset';
  // Any other type, such as preconnect or pingback, names an origin or an endpoint that a GET should not touch.
  return has(
    /^(?:alternate|amphtml|author|contents|copyright|first|help|index|last|license|next|prev|search|top|up)$/,
  )
    ? 'navigation'
    : 'reference';
}

const CANDIDATE = /([^\t\n\f\r ,](?:[^\t\n\f\r ]*[^\t\n\f\r ,])?)((?:[^,(]|\([^)]*\)?)*)/g;
/** Matches text in the place of a descriptor that ends like a file name, and so is the rest of a URL with a space. */
const REST_OF_URL = /^ [^\t\n\f\r]{0,500}?\.[a-z][a-z\d]{1,4}(?:\?\S*)?(?=\s+[\d.]+[wx]\s*$|\s*$)/i;

/**
 * Follows HTML, "parse a srcset attribute": a URL runs to the next whitespace, and commas at its end are separators.
 * A URL that a space broke in two is returned whole, with `isBroken` set.
 */
export function srcsetCandidates(value: Excerpt): { url: Excerpt; isBroken: boolean }[] {
  return Array.from(value.text.matchAll(CANDIDATE), ({ 1: url = '', 2: descriptors = '', index }) => {
    const rest = REST_OF_URL.exec(descriptors)?.[0] ?? '';
    return { url: slice(value, index, index + url.length + rest.length), isBroken: rest !== '' };
  });
}

export function spaceSeparatedUrls(value: Excerpt): Excerpt[] {
  return Array.from(value.text.matchAll(/[^\t\n\f\r ]+/g), ({ 0: url, index }) =>
    slice(value, index, index + url.length),
  );
}

/** Browsers ignore the fraction of a delay. */
export function isInstantRefresh(value: string): boolean {
  return /^\s*0*(?:\.[\d.]*)?[\s;,]/.test(value);
}

/** HTML, "shared declarative refresh steps". */
export function refreshUrl(value: Excerpt): Excerpt | undefined {
  const prefix =
    /^[\t\n\f\r ]*[\d.]+(?=[\t\n\f\r ;,])[\t\n\f\r ]*[;,]?[\t\n\f\r ]*(?:url[\t\n\f\r ]*=[\t\n\f\r ]*)?(['"]?)/i.exec(
      value.text,
    );
  if (!prefix) return undefined;
  const { 0: skipped, 1: quote } = prefix;
  const closing = quote ? value.text.indexOf(quote, skipped.length) : -1;
  const url = trim(slice(value, skipped.length, closing < 0 ? value.text.length : closing));
  return url.text === '' ? undefined : url;
}

/**
 * The attribute names and values with which Rails, Turbo, htmx, Unpoly, Phoenix and similar frameworks make a link
 * act as a button.
 */
const UNSAFE_MARKS: [name: RegExp, value: RegExp][] = [
  [/(?:^|[-:])method$/, /^\s*(?:post|put|patch|delete)\s*$/i],
  [/(?:^|[-:])confirm|^data-remote$/, /^(?!false$)/],
  [/(?:^|-)(?:hx|ic|data)-(?:post|put|patch|delete)(?:-to|-from)?$|^data-csrf/, /[^]/],
  [/^onclick$/, /confirm\w*\s*\(|submit\s*\(/i],
];

/** The attribute names and values that show that a script handles a link to `#name`. */
const HANDLING: [name: RegExp, value: RegExp][] = [
  [/^role$/, /^\s*button\s*$/i],
  [/^onclick$|^data-.*toggle/, /^/],
];

export function mayMarkScript(attribute: string): boolean {
  return [...UNSAFE_MARKS, ...HANDLING].some(([name]) => name.test(attribute));
}

export function marksHandle(attribute: string, text: string): boolean {
  return HANDLING.some(([name, value]) => name.test(attribute) && value.test(text));
}

/** Returns the time of `unavailable_after`, or NaN. A comma ends the date, unless it follows a weekday or a day. */
function expiryIn(rules: string): number {
  const date = /unavailable_after\s*:\s*((?:[a-z]+,)?[^,]*(?:,\s*\d{4}[^,]*)?)/i.exec(rules)?.[1] ?? '';
  return /\d{4}|\d-[a-z]{3}-\d/i.test(date) ? Date.parse(date.trim()) : NaN;
}

/**
 * Whether `rules` forbid indexing. They come from a robots meta tag, or from the part of an `X-Robots-Tag` that is
 * meant for Google.
 */
export function saysNoindex(rules: string): boolean {
  return /(?:^|[\s,;])(?<!:\s*)(?:noindex|none)(?:$|[\s,;])/i.test(rules) || expiryIn(rules) < Date.now();
}

export function marksUnsafe(attribute: string, text: string): boolean {
  return UNSAFE_MARKS.some(([name, value]) => name.test(attribute) && value.test(text));
}
