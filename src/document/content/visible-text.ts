import { decodeHTML } from 'entities/decode';
import { readWords, type WordSink } from './words.js';

/** A comment, or an element whose text a visitor does not read, up to its end. */
const HIDDEN = /<(script|style|textarea|template)\b[^]*?(?:<\/\1\s*>|$)|<!--[^]*?(?:-->|$)/iy;

export interface TextSink extends WordSink {
  isInLink: boolean;
}

function indexOf(html: string, character: string, from: number): number {
  const index = html.indexOf(character, from);
  return index < 0 ? html.length : index;
}

/** Checks two characters first, so that most tags do not need the `HIDDEN` regular expression. */
function mayStartHidden(html: string, start: number): boolean {
  const first = html.charCodeAt(start + 1) | 0x20;
  const second = html.charCodeAt(start + 2) | 0x20;
  return (
    first === 0x21 ||
    (first === 0x73 && (second === 0x63 || second === 0x74)) ||
    (first === 0x74 && second === 0x65)
  );
}

/** Whether the name `a` stands at this offset of a tag. */
function isAnchorAt(html: string, at: number): boolean {
  const next = html.charCodeAt(at + 1);
  return (html.charCodeAt(at) | 0x20) === 0x61 && (next <= 0x20 || next === 0x3e);
}

/** Passes the words that a visitor sees on a page to `sink`. Each tag ends a block. */
export function readVisibleText(html: string, sink: TextSink): void {
  // The next `&` and `>` are searched for again only once they have been passed, which keeps the time linear.
  let ampersand = -1;
  let close = -1;
  const readText = (start: number, end: number): void => {
    if (ampersand < start) ampersand = indexOf(html, '&', start);
    if (ampersand >= end) return readWords(html, start, end, sink);
    const decoded = decodeHTML(html.slice(start, end));
    readWords(decoded, 0, decoded.length, sink);
  };

  let text = 0;
  for (let open = indexOf(html, '<', 0), next; open < html.length; open = next) {
    HIDDEN.lastIndex = open;
    const isHidden = mayStartHidden(html, open) && HIDDEN.test(html);
    if (isHidden) close = HIDDEN.lastIndex - 1;
    else if (close < open) close = indexOf(html, '>', open);
    next = indexOf(html, '<', isHidden ? close + 1 : open + 1);
    // A `<` that no `>` follows is text.
    if (close >= next) continue;
    if (open > text) readText(text, open);
    text = close + 1;
    const isEndTag = html.charCodeAt(open + 1) === 0x2f;
    if (isAnchorAt(html, isEndTag ? open + 2 : open + 1)) sink.isInLink = !isEndTag;
  }
  readText(text, html.length);
}
