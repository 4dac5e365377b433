import { decodeHTMLAttribute, decodeXML } from 'entities/decode';
import { offsetAt, type Excerpt, type FoundLink, type Slot } from '../model/link.js';

export function excerptOf(source: string, start: number, end: number): Excerpt {
  return { text: source.slice(start, end), start };
}

export function slice(excerpt: Excerpt, start: number, end: number): Excerpt {
  return {
    text: excerpt.text.slice(start, end),
    start: offsetAt(excerpt, start),
    offsets: excerpt.offsets?.slice(start, end + 1),
  };
}

export function concat(pieces: Excerpt[]): Excerpt {
  const [first = { text: '', start: -1 }] = pieces;
  const last = pieces.at(-1);
  if (!last || last === first) return first;
  const offsets = pieces.flatMap((piece) =>
    Array.from({ length: piece.text.length }, (_, index) => offsetAt(piece, index)),
  );
  offsets.push(offsetAt(last, last.text.length));
  return { text: pieces.map(({ text }) => text).join(''), start: offsets[0] ?? first.start, offsets };
}

/** Replaces each match of `escape`. What it decodes to stands where the escape started. */
export function unescape(excerpt: Excerpt, escape: RegExp, decode: (match: string) => string): Excerpt {
  const offsets: number[] = [];
  let from = 0;
  const keep = (until: number): void => {
    for (; from < until; from++) offsets.push(offsetAt(excerpt, from));
  };
  const text = excerpt.text.replace(escape, (match, index: number) => {
    const decoded = decode(match);
    if (decoded === match) return match;
    keep(index);
    for (let unit = 0; unit < decoded.length; unit++) offsets.push(offsetAt(excerpt, index));
    from = index + match.length;
    return decoded;
  });
  if (from === 0) return excerpt;
  keep(excerpt.text.length + 1);
  return { text, start: excerpt.start, offsets };
}

// A name takes a following `=` along, since that keeps `&copy=2` from being decoded (HTML, "named character reference state").
const HTML_ESCAPE = /&(?:#x[\da-f]+;?|#\d+;?|[a-z\d]+[;=]?)|\r\n?|\0/gi;

/** An attribute's value as a browser's parser gives it. */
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

/** ASCII whitespace only: `String.trim` would hide a no-break space. */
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
    acts: undefined,
    isAside: undefined,
    isHandle: undefined,
  };
}
