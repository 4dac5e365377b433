import { Tokenizer } from 'htmlparser2';
import type { Excerpt, FoundLink, Slot } from '../model/link.js';
import type { Role } from '../model/slots.js';
import { concat, decodeXmlText, excerptOf, linkFrom, trim } from './excerpt.js';
import { linesAsLinks } from './text-lines.js';

const RAW_AMPERSAND = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/;
const ROOTS = new Set(['urlset', 'sitemapindex', 'rss', 'feed']);

function roleOfText(root: string, name: string): Role | undefined {
  if (/^(?:image:loc|video:\w+_loc)$/.test(name)) return 'asset';
  if (name === 'link') return root === 'rss' ? 'sitemap-entry' : undefined;
  if (!/^(?:\w+:)?loc$/.test(name)) return undefined;
  return root === 'sitemapindex' ? 'sitemap' : 'sitemap-entry';
}

function xmlLinks(source: string): FoundLink[] | undefined {
  const links: FoundLink[] = [];
  let root: string | undefined;
  let element = '';
  let attribute = '';
  let pieces: Excerpt[] = [];
  let hreflang: string | undefined;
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
  /** An alternate may stand before its `<loc>`. */
  const endEntry = (): void => {
    const own = links.slice(linksBeforeEntry);
    const entry = own.find(({ role }) => role === 'sitemap-entry');
    for (const link of own) if (link.role === 'hreflang') link.entry = entry;
    linksBeforeEntry = links.length;
  };
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        element = source.slice(start, end).toLowerCase();
        root ??= element.replace(/^\w+:/, '');
        pieces = [];
        hreflang = undefined;
        hasRawAmpersand = false;
        linksBefore = links.length;
        if (/^(?:\w+:)?url$/.test(element)) endEntry();
        if (!ROOTS.has(root)) tokenizer.pause();
      },
      onattribname(start, end) {
        attribute = source.slice(start, end);
      },
      onattribdata(start, end) {
        if (!/^(?:\w+:)?link$/.test(element)) return;
        const value = decoded(start, end);
        if (attribute === 'hreflang') hreflang = value.text;
        if (attribute === 'href')
          add(value, { element, attribute, role: root === 'urlset' ? 'hreflang' : 'sitemap-entry' });
        const link = links[linksBefore];
        if (link) link.hreflang = hreflang;
      },
      ontext: (start, end) => pieces.push(decoded(start, end)),
      oncdata: (start, end, closing) => pieces.push(excerptOf(source, start, end - closing)),
      onclosetag() {
        const role = roleOfText(root ?? '', element);
        if (role && pieces.length > 0) add(concat(pieces), { element, attribute: '', role });
        element = '';
        pieces = [];
      },
      onattribend: ignore,
      onattribentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
      onselfclosingtag: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(source);
  tokenizer.end();
  endEntry();
  return ROOTS.has(root ?? '') ? links : undefined;
}

/** The URLs of an XML sitemap, an index, a feed or a text sitemap. Undefined if `source` is none of these. */
export function sitemapLinks(source: string): FoundLink[] | undefined {
  if (source.trimStart().startsWith('<')) return xmlLinks(source);
  if (!/^[ \t]*(?:https?:\/)?\/[^<\r\n]*$/im.test(source)) return undefined;
  return linesAsLinks(source, /[^\r\n]+/g, { element: 'line', attribute: '', role: 'sitemap-entry' });
}
