import { decodeHTMLStrict } from 'entities/decode';
import { offsetAt, unescape, type Excerpt } from '../excerpt.js';
import { bytesOf, ENCODED_CHARACTER, escapeRuns } from '../uri/percent.js';

const ESCAPE = new RegExp(
  String.raw`${ENCODED_CHARACTER.source}|&#?\w{1,32};|[%\\]u[\da-f]{4}|\\x[\da-f]{2}`,
  'gi',
);
const MOST_LAYERS = 4;
/**
 * Matches what the plain form leaves out: characters that a browser drops from a URL, JSON's backslash before a quote,
 * and repeated spaces or slashes.
 */
const DROPPED = /[\t\n\r]|\\(?=\\{0,3}")|(?<=[ +])[ +]|(?<=[/\\])[/\\]/g;

function decodeEscape(escape: string): string {
  if (escape.startsWith('&')) return decodeHTMLStrict(escape);
  if (/^.[ux]/i.test(escape)) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return escapeRuns(escape)[0]?.text ?? bytesOf(escape).toString('latin1');
}

function fold(text: string): string {
  // İ and sigma are mapped first: `toLowerCase` would make İ one unit longer, and picks a sigma's form by its position.
  return text.replace(/[+\\İΣς]/g, (character) => ' /iσσ'.charAt('+\\İΣς'.indexOf(character))).toLowerCase();
}

/** A text in the one form that all its spellings share: without escapes of any kind or depth, and without capitals. */
export class PlainText {
  readonly text: string;
  readonly #decoded: Excerpt;
  #kept: number[] | undefined;

  constructor(written: string, layers = MOST_LAYERS) {
    let decoded: Excerpt = { text: written, start: 0 };
    for (let before; layers-- > 0 && decoded !== before;)
      decoded = unescape((before = decoded), ESCAPE, decodeEscape);
    this.#decoded = decoded;
    this.text = fold(decoded.text.replace(DROPPED, ''));
  }

  /** Returns the span of the original text that corresponds to a span of this plain text. */
  spanOf(start: number, end: number): [number, number] {
    const kept = (this.#kept ??= this.#keptIndexes());
    return [offsetAt(this.#decoded, kept[start] ?? 0), offsetAt(this.#decoded, (kept[end - 1] ?? 0) + 1)];
  }

  #keptIndexes(): number[] {
    const { text } = this.#decoded;
    const dropped = new Set(Array.from(text.matchAll(DROPPED), ({ index }) => index));
    return Array.from({ length: text.length }, (_, index) => index).filter((index) => !dropped.has(index));
  }
}
