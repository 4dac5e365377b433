import { Tokenizer } from 'htmlparser2';
import type { Excerpt, FoundLink, Slot } from '../model/link.js';
import type { Role } from '../model/slots.js';
import { concat, decodeXmlText, excerptOf, linkFrom, trim } from './excerpt.js';
import { linesAsLinks } from './text-lines.js';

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
  const add = (value: Excerpt, slot: Slot): number => links.push(linkFrom(trim(value), slot, source));
  const ignore = (): void => {};

  const tokenizer = new Tokenizer(
    { xmlMode: true, decodeEntities: false },
    {
      onopentagname(start, end) {
        element = source.slice(start, end).toLowerCase();
        root ??= element.replace(/^\w+:/, '');
        pieces = [];
        hreflang = undefined;
        linksBefore = links.length;
        if (!ROOTS.has(root)) tokenizer.pause();
      },
      onattribname(start, end) {
        attribute = source.slice(start, end);
      },
      onattribdata(start, end) {
        if (!/^(?:\w+:)?link$/.test(element)) return;
        const value = decodeXmlText(excerptOf(source, start, end));
        if (attribute === 'hreflang') hreflang = value.text;
        if (attribute === 'href')
          add(value, { element, attribute, role: root === 'urlset' ? 'hreflang' : 'sitemap-entry' });
        const link = links[linksBefore];
        if (link) link.hreflang = hreflang;
      },
      ontext: (start, end) => pieces.push(decodeXmlText(excerptOf(source, start, end))),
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
  return ROOTS.has(root ?? '') ? links : undefined;
}

/** The URLs of an XML sitemap, an index, a feed or a text sitemap. Undefined if `source` is none of these. */
export function sitemapLinks(source: string): FoundLink[] | undefined {
  if (source.trimStart().startsWith('<')) return xmlLinks(source);
  if (!/^[ \t]*(?:https?:\/)?\/[^<\r\n]*$/im.test(source)) return undefined;
  return linesAsLinks(source, /[^\r\n]+/g, { element: 'line', attribute: '', role: 'sitemap-entry' });
}
