import { createScanner } from 'jsonc-parser';
import { slice, unescape, type Excerpt } from '../../../excerpt.js';
import type { FoundLink } from '../../../lint/links/found-link.js';
import { linkFrom } from '../written-url.js';

// The list leaves out `target` and `urlTemplate`, whose braces are intended, and `@id` and `@context`, which are only
// identifiers.
const URL_PROPERTIES = new Set(
  'url sameAs image logo item mainEntityOfPage contentUrl embedUrl thumbnailUrl downloadUrl installUrl discussionUrl acquireLicensePage significantLink relatedLink hasMap'.split(
    ' ',
  ),
);

function decodeEscape(escape: string): string {
  return JSON.parse(`"${escape}"`) as string;
}

/**
 * Returns the values of schema.org's URL properties. A scanner is used because it reports offsets and survives bad
 * JSON.
 */
export function jsonLdLinks(json: Excerpt, source: string): FoundLink[] {
  const links: FoundLink[] = [];
  const scanner = createScanner(json.text, true);
  const open: { isArray: boolean; key: string; inContext: boolean }[] = [];
  let previous = '';
  for (scanner.scan(); scanner.getTokenOffset() < json.text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    const first = json.text.charAt(start);
    const parent = open.at(-1);
    if (first === '{' || first === '[')
      open.push({
        isArray: first === '[',
        key: parent?.key ?? '',
        inContext: parent?.inContext === true || parent?.key === '@context',
      });
    else if (first === '}' || first === ']') open.pop();
    else if (first === '"' && parent) {
      if (!parent.isArray && previous !== ':') parent.key = scanner.getTokenValue();
      else if (URL_PROPERTIES.has(parent.key) && !parent.inContext) {
        const raw = slice(json, start + 1, start + scanner.getTokenLength() - 1);
        const value = unescape(raw, /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, decodeEscape);
        links.push(
          linkFrom(
            value,
            { element: 'script', attribute: `json-ld:${parent.key}`, role: 'metadata' },
            source,
          ),
        );
      }
    }
    previous = first;
  }
  return links;
}
