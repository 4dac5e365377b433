import { Tokenizer } from 'htmlparser2';
import { concat, excerptOf, type Excerpt } from '../../excerpt.js';
import type { Extraction, FoundLink, Slot } from '../../lint/links/found-link.js';
import type { Role } from '../../lint/links/roles.js';
import { linesAsLinks } from './text-lines.js';
import { decodeXmlText, linkFrom, trim } from './written-url.js';

const RAW_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/;
/** Maps each kind of root element to the element of its entries. */
const ENTRIES = new Map(
  Object.entries({ urlset: 'url', sitemapindex: 'sitemap', rss: 'item', feed: 'entry' }),
);
/** A sitemap can hold a million links, which must not all be in memory at once. */
const LINKS_PER_PART = 5000;

/** In a feed, only an entry's own link is a page. The others lead to the feed itself, to comments or to an API. */
function roleInFeed(isOfEntry: boolean, rel = 'alternate'): Role {
  return isOfEntry && rel.trim() === 'alternate' ? 'sitemap-entry' : 'reference';
}

function roleOfText(root: string, name: string, isOfEntry: boolean): Role | undefined {
  if (/^(?:image:loc|video:\w+_loc)$/.test(name)) return 'asset';
  if (name === 'link') return root === 'rss' ? roleInFeed(isOfEntry) : undefined;
  if (!/^(?:\w+:)?loc$/.test(name)) return undefined;
  return root === 'sitemapindex' ? 'sitemap' : 'sitemap-entry';
}

/** Yields the links in parts, which never split an entry. Yields nothing if the root element is not a sitemap's. */
function* xmlParts(source: string): Generator<FoundLink[]> {
  const links: FoundLink[] = [];
  let full: FoundLink[] | undefined;
  let root: string | undefined;
  let element = '';
  let attribute = '';
  let pieces: Excerpt[] = [];
  let hreflang: string | undefined;
  let rel: string | undefined;
  /** The depth of the current element, and that of the entry that it is in. */
  let [depth, entryDepth] = [0, NaN];
  let linksBefore = 0;
  let linksBeforeEntry = 0;
  let hasRawAmpersand = false;
  const decoded = (start: number, end: number): Excerpt => {
    const raw = excerptOf(source, start, end);
    hasRawAmpersand ||= RAW_AMPERSAND.test(raw.text);
    return decodeXmlText(raw);
  };
  const add = (value: Excerpt, slot: Slot): void => {
    const link = linkFrom(trim(value), slot, source);
    if (hasRawAmpersand && value.text.includes('&')) link.hasRawAmpersand = true;
    links.push(link);
  };
  /** Ties alternates to their entry once it has ended, because an alternate may come before the `<loc>`. */
  const endEntry = (): void => {
    const own = links.slice(linksBeforeEntry);
    const entry = own.find(({ role }) => role === 'sitemap-entry');
    for (const link of own) if (link.role === 'hreflang') link.entry = entry;
    linksBeforeEntry = links.length;
  };
  const leave = (): void => {
    if (depth-- === entryDepth) entryDepth = NaN;
  };
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        element = source.slice(start, end).toLowerCase();
        const name = element.replace(/^\w+:/, '');
        root ??= name;
        const startsEntry = name === ENTRIES.get(root);
        pieces = [];
        hreflang = rel = undefined;
        depth++;
        if (startsEntry) entryDepth = depth;
        hasRawAmpersand = false;
        if (startsEntry) endEntry();
        if (startsEntry && links.length >= LINKS_PER_PART) {
          full = links.splice(0);
          linksBeforeEntry = 0;
        }
        linksBefore = links.length;
        if (full || !ENTRIES.has(root)) tokenizer.pause();
      },
      onattribname(start, end) {
        attribute = source.slice(start, end);
      },
      onattribdata(start, end) {
        if (!/^(?:\w+:)?link$/.test(element)) return;
        const value = decoded(start, end);
        if (attribute === 'hreflang') hreflang = value.text;
        if (attribute === 'rel') rel = value.text;
        if (attribute === 'href') add(value, { element, attribute, role: 'hreflang' });
        const link = links[linksBefore];
        if (link && root === 'urlset') link.hreflang = hreflang;
        else if (link) link.role = roleInFeed(root === 'feed' && depth === entryDepth + 1, rel);
      },
      ontext: (start, end) => pieces.push(decoded(start, end)),
      oncdata: (start, end, closing) => pieces.push(excerptOf(source, start, end - closing)),
      onclosetag() {
        const role = roleOfText(root ?? '', element, depth === entryDepth + 1);
        if (role && pieces.length > 0) add(concat(pieces), { element, attribute: '', role });
        element = '';
        pieces = [];
        leave();
      },
      onattribend: ignore,
      onattribentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: leave,
      ontextentity: ignore,
    },
  );
  tokenizer.write(source);
  if (!ENTRIES.has(root ?? '')) return;
  while (full) {
    yield full;
    full = undefined;
    tokenizer.resume();
  }
  tokenizer.end();
  endEntry();
  yield links;
}

function namespaceOf(source: string): string | undefined {
  const start = source.slice(0, 10_000).replace(/<!--.*?-->/gs, '');
  const [, prefix, attributes = ''] = /<(?:(\w+):)?(?:urlset|sitemapindex)(\s[^>]*)/.exec(start) ?? [];
  return new RegExp(`\\sxmlns${prefix ? `:${prefix}` : ''}\\s*=\\s*["']([^"']{0,200})`).exec(attributes)?.[1];
}

function* textParts(source: string): Generator<FoundLink[]> {
  if (!/^[ \t]*(?:https?:\/)?\/[^<\r\n]*$/im.test(source)) return;
  const links: FoundLink[] = [];
  for (const link of linesAsLinks(source, /[^\r\n]+/g, {
    element: 'line',
    attribute: '',
    role: 'sitemap-entry',
  }))
    if (links.push(link) >= LINKS_PER_PART) yield links.splice(0);
  yield links;
}

/**
 * Returns the URLs of an XML sitemap, an index, a feed or a text sitemap, or undefined if `source` is none of these.
 */
export function readSitemap(source: string): Extraction | undefined {
  const more = source.trimStart().startsWith('<') ? xmlParts(source) : textParts(source);
  const first = more.next();
  return first.done ? undefined : { links: first.value, more, namespace: namespaceOf(source) };
}
