/** Decoded text that remembers where in its document each character came from. */
export interface Excerpt {
  text: string;
  /** The offset of the first character, or -1 for text that has no place in the document. */
  start: number;
  /** The offset of each character, and one more for the end. It is set only if decoding changed something. */
  offsets?: number[];
}

export function offsetAt({ start, offsets }: Excerpt, index: number): number {
  return offsets?.[index] ?? start + index;
}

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

/**
 * Replaces each match of `escape` with its decoded text, whose characters all get the offset at which the escape
 * started.
 */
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
