import LinkHeader from 'http-link-header';
import { Buffer, isUtf8 } from 'node:buffer';
import type { FoundLink, UrlHeaders } from '../model/link.js';
import type { Role } from '../model/slots.js';
import { escapeBytes } from '../uri/percent.js';
import { linkFrom } from './excerpt.js';
import { refreshUrl, roleOfRelation, saysNoindex } from './html/attributes.js';

/** Headers arrive as latin1. A browser reads UTF-8 in them, and escapes any other byte as it is. */
function asWritten(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes)
    ? bytes.toString()
    : value.replace(/[\x80-\xff]+/g, (run) => escapeBytes(Buffer.from(run, 'latin1')));
}

function headerLink(name: string, url: string, role: Role, hreflang?: string): FoundLink {
  const link = linkFrom({ text: url, start: 0 }, { element: 'header', attribute: name, role }, url);
  return {
    ...link,
    carrier: 'header',
    isAside: name === 'link' && role === 'navigation',
    hreflang,
    written: { text: link.written.text, start: -1 },
    untrimmed: undefined,
  };
}

function entriesOf(link: string): FoundLink[] {
  try {
    return LinkHeader.parse(link).refs.map(({ uri, rel = '', hreflang, type }) =>
      headerLink(
        'link',
        uri,
        roleOfRelation(rel, hreflang !== undefined, type),
        hreflang && String(hreflang),
      ),
    );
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

/** A header may address its rules to one crawler: `otherbot: noindex`. */
export function headersSayNoindex({ robots = [] }: UrlHeaders): boolean {
  const agents = /(?:^|,)\s*(?!max-|unavailable_after)([a-z][\w-]*)\s*:/i;
  return robots.some((header) => {
    const pieces = ['googlebot', ...header.split(agents)];
    return pieces.some(
      (rules, index) =>
        index % 2 === 1 && pieces[index - 1]?.toLowerCase() === 'googlebot' && saysNoindex(rules),
    );
  });
}
