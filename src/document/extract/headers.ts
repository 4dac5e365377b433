import { Buffer, isUtf8 } from 'node:buffer';
import type { FoundLink, UrlHeaders } from '../../lint/links/found-link.js';
import type { Role } from '../../lint/links/roles.js';
import { escapeBytes } from '../../uri/percent.js';
import { isInstantRefresh, refreshUrl, roleOfRelation, saysNoindex } from './html/attributes.js';
import { linkFrom } from './written-url.js';

/**
 * Headers arrive as latin1. A browser decodes them as UTF-8 if they are valid, and otherwise percent-encodes each
 * non-ASCII byte.
 */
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

// RFC 8288, 3.
const ENTRY = /<([^<>]*)>((?:[^,"<]|"(?:[^"\\]|\\.)*")*)/g;
const PARAMETER = /;\s*([^\s;=]+)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*)))?/g;

function entriesOf(header: string): FoundLink[] {
  return Array.from(header.matchAll(ENTRY), ([, uri = '', rest = '']) => {
    // Of two parameters with one name, the first counts.
    const parameters = new Map(
      Array.from(
        rest.matchAll(PARAMETER),
        ([, name = '', quoted, plain = '']) => [name.toLowerCase(), quoted ?? plain.trim()] as const,
      ).reverse(),
    );
    return headerLink(
      'link',
      uri,
      roleOfRelation((name) => parameters.get(name)),
      parameters.get('hreflang'),
    );
  });
}

export function headerLinks({ location, link, refresh }: UrlHeaders): FoundLink[] {
  const refreshed = refresh === undefined ? undefined : refreshUrl({ text: asWritten(refresh), start: 0 });
  return [
    ...(location === undefined ? [] : [headerLink('location', asWritten(location), 'redirect')]),
    ...(link === undefined ? [] : entriesOf(asWritten(link))),
    ...(refreshed
      ? [
          {
            ...headerLink('refresh', refreshed.text, 'navigation'),
            isInstant: isInstantRefresh(refresh ?? ''),
          },
        ]
      : []),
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
