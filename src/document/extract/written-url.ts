import { decodeHTMLAttribute, decodeXML } from 'entities/decode';
import { offsetAt, slice, unescape, type Excerpt } from '../../excerpt.js';
import type { FoundLink, Slot } from '../../lint/links/found-link.js';

// The match includes a `=` after an entity name, since that keeps `&copy=2` from being decoded (HTML, "named character
// reference state").
const HTML_ESCAPE = /&(?:#x[\da-f]+;?|#\d+;?|[a-z\d]+[;=]?)|\r\n?|\0/gi;

/** Decodes an attribute's value as a browser's parser does. */
export function decodeAttribute(raw: Excerpt): Excerpt {
  if (!/[&\r\0]/.test(raw.text)) return raw;
  return unescape(raw, HTML_ESCAPE, (match) =>
    match === '\0' ? '\ufffd' : match.startsWith('\r') ? '\n' : decodeHTMLAttribute(match),
  );
}

export function decodeXmlText(raw: Excerpt): Excerpt {
  return unescape(raw, /&#?\w+;/g, decodeXML);
}

function isAsciiWhitespace(code: number): boolean {
  return code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c;
}

/** Trims ASCII whitespace only, because `String.trim` would hide a no-break space. */
export function trim(excerpt: Excerpt): Excerpt {
  const { text } = excerpt;
  let start = 0;
  let end = text.length;
  while (start < end && isAsciiWhitespace(text.charCodeAt(start))) start++;
  while (end > start && isAsciiWhitespace(text.charCodeAt(end - 1))) end--;
  return end - start === text.length ? excerpt : slice(excerpt, start, end);
}

/** `source` is the whole document that `value` was taken from. */
export function linkFrom(value: Excerpt, { element, attribute, role }: Slot, source: string): FoundLink {
  const written = trim(value);
  return {
    written,
    element,
    attribute,
    role,
    markup:
      written.offsets && written.start >= 0
        ? source.slice(written.start, offsetAt(written, written.text.length))
        : undefined,
    untrimmed: written === value || written.text === '' ? undefined : value,
    text: undefined,
    region: undefined,
    isMarkedUnsafe: undefined,
    isAside: undefined,
    isHandle: undefined,
  };
}
