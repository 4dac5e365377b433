import { Buffer, isUtf8 } from 'node:buffer';
import LinkHeader from 'http-link-header';
import type { FoundLink, Role } from '../model/link.js';
import { escapeBytes } from '../uri/percent.js';
import { linkFrom } from './excerpt.js';
import { refreshUrl, roleOfRelation } from './html/attributes.js';

export interface UrlHeaders {
  location?: string;
  link?: string;
  refresh?: string;
}

/** Headers arrive as latin1. A browser reads UTF-8 in them, and escapes any other byte as it is. */
function asWritten(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes)
    ? bytes.toString()
    : value.replace(/[\x80-\xff]+/g, (run) => escapeBytes(Buffer.from(run, 'latin1')));
}

function headerLink(name: string, url: string, role: Role): FoundLink {
  const link = linkFrom({ text: url, start: 0 }, { element: 'header', attribute: name, role }, url);
  return { ...link, written: { text: link.written.text, start: -1 }, untrimmed: undefined };
}

function entriesOf(link: string): FoundLink[] {
  try {
    const entries = LinkHeader.parse(link).refs.map(
      ({ uri, rel = '', hreflang }) => [uri, roleOfRelation(rel, hreflang !== undefined)] as const,
    );
    return entries.map(([uri, role]) => headerLink('link', uri, role));
  } catch {
    // A browser drops a Link header that it cannot parse.
    return [];
  }
}

export function headerLinks({ location, link, refresh }: UrlHeaders): FoundLink[] {
  const refreshed = refresh === undefined ? undefined : refreshUrl({ text: asWritten(refresh), start: 0 });
  return [
    ...(location === undefined ? [] : [headerLink('location', asWritten(location), 'redirect')]),
    ...(link === undefined ? [] : entriesOf(asWritten(link))),
    ...(refreshed ? [headerLink('refresh', refreshed.text, 'navigation')] : []),
  ];
}
