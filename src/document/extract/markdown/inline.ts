// Lezer's own parsers for links and emphasis search back through the paragraph, which takes quadratic time in a long
// one. These parsers replace them. They report tokens and build no nodes, since only URLs are wanted.
import type { InlineContext, InlineParser } from '@lezer/markdown';
import { MarkupScanner } from './jsx.js';
import type { AddToken, Token } from './token.js';

const PLAIN = String.raw`[^\0- ()\\]*`;
const balanced = (inner: string): string => String.raw`${PLAIN}(?:(?:\\[^\0- ]?|\(${inner}\))${PLAIN})*`;
const TITLE = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|\([^()]*\)`;
/** Matches what follows the text of a link (CommonMark, 6.3). The groups are the two forms of its destination. */
const DESTINATION = new RegExp(
  String.raw`\([ \t\n]*(?:<((?:[^<>\n\\]|\\.)*)>|(?![< \t\n])(${balanced(balanced(balanced(PLAIN)))}))(?:[ \t\n]+(?:${TITLE}))?[ \t\n]*\)`,
  'dy',
);
/**
 * CommonMark does not parse `[text](my file.pdf)` as a link, and that is exactly the problem to report to its author.
 * Some renderers take an image's size after its URL.
 */
const SPACED =
  /\(((?:https?:|[\w.-]*\/(?! ))[^()"'<\n]{1,500}?|[^()"'<\n]{1,500}\.\w{2,5}(?:#[\w-]*)?)(?: =[\d%]*x[\d%]*)?(?: +"[^"\n]*"| +'[^'\n]*')?\)/y;
const MEANINGFUL = /[\\`[\]<{$]|https?:/gi;
/** Matches a formula. A price does not match, since no digit may follow the closing sign, and no space precede it. */
const FORMULA = /\$\$[^$]{1,5000}\$\$|(?<!\w)\$[^\s$](?:[^$`\n]{0,500}[^\s$`(\\])?\$(?!\w)/y;
const AUTOLINK = /<([a-z][\w+.-]{1,31}:[^\0- <>]*)>/iy;
const BARE_URL = /(?<![\p{L}\d])https?:\/\/[\p{L}\d[][^\s<`]*/iuy;

/** Returns a URL without the punctuation of the sentence around it (GitHub Flavored Markdown, 6.9). */
function withoutPunctuation(url: string): string {
  const surplus = (open: string, close: string): number => url.split(close).length - url.split(open).length;
  const unopened = new Map([
    [')', surplus('(', ')')],
    [']', surplus('[', ']')],
  ]);
  let end = url.length;
  for (; ; end--) {
    const last = url.charAt(end - 1);
    const left = unopened.get(last) ?? 0;
    if (left > 0) unopened.set(last, left - 1);
    else if (!/[?!.,:;*_~'">]/.test(last)) return url.slice(0, end);
  }
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Reads the text of one paragraph, heading or table cell. Each method returns the index after what it read. */
class Paragraph {
  readonly #text: string;
  readonly #offset: number;
  readonly #addToken: AddToken;
  readonly #scanner: MarkupScanner;
  /** The index of each `[` that is still open. */
  readonly #brackets: number[] = [];

  constructor({ text, offset }: InlineContext, addToken: AddToken) {
    this.#text = text;
    this.#offset = offset;
    this.#addToken = addToken;
    this.#scanner = new MarkupScanner(text);
  }

  openBracket(index: number): number {
    this.#brackets.push(index);
    return index + 1;
  }

  closeBracket(index: number): number | undefined {
    const text = this.#text;
    const open = this.#brackets.pop();
    if (open === undefined || text[index + 1] !== '(' || text[open + 1] === '^') return undefined;
    const isImage = text[open - 1] === '!' && text[open - 2] !== '\\';
    const label: Token['label'] = [this.#offset + open + 1, this.#offset + index];
    const link = matchAt(DESTINATION, text, index + 1);
    if (link) {
      const [start = 0, end = 0] = link.indices?.[1] ?? link.indices?.[2] ?? [];
      if (end > start) this.#add('destination', start, end, { isImage, label });
      return DESTINATION.lastIndex;
    }
    // Brackets directly after a name are a subscript.
    const isSubscript = /[\w\])]/.test(text.charAt(open - 1));
    const url = isSubscript ? undefined : matchAt(SPACED, text, index + 1)?.[1];
    if (url === undefined) return undefined;
    this.#add(url.includes(' ') ? 'spaced' : 'destination', index + 2, index + 2 + url.length, {
      isImage,
      label,
    });
    return SPACED.lastIndex;
  }

  angleBracket(index: number): number | undefined {
    const url = matchAt(AUTOLINK, this.#text, index)?.[1];
    if (url !== undefined) return this.#add('autolink', index + 1, index + 1 + url.length) + 1;
    const pieces = this.#scanner.markupAt(index);
    for (const [start, end] of pieces ?? [])
      this.#add('html', start, end, { text: this.#text.slice(start, end) });
    return pieces?.at(-1)?.[1];
  }

  expression(index: number): number {
    const end = this.#scanner.endOfExpression(index);
    return this.#add(end === undefined ? 'unclosed' : 'expression', index, end ?? index + 1);
  }

  /** Outside MDX, the only expression is a comment, which some generators accept in any file. */
  comment(index: number): number | undefined {
    return this.#text.startsWith('{/*', index) ? this.expression(index) : undefined;
  }

  formula(index: number): number | undefined {
    return matchAt(FORMULA, this.#text, index) ? FORMULA.lastIndex : undefined;
  }

  bareUrl(index: number): number | undefined {
    const url = this.#brackets.length > 0 ? undefined : matchAt(BARE_URL, this.#text, index)?.[0];
    return url === undefined ? undefined : this.#add('bare', index, index + withoutPunctuation(url).length);
  }

  #add(type: Token['type'], start: number, end: number, more?: Partial<Token>): number {
    this.#addToken({ type, start: this.#offset + start, end: this.#offset + end, ...more });
    return end;
  }
}

/** Skips to the next character that means something. Lezer would try each parser on each character in between. */
function endOfProse({ text, offset }: InlineContext, position: number): number {
  return offset + (matchAt(MEANINGFUL, text, position - offset + 1)?.index ?? text.length);
}

/** Returns the parser of links, tags and, in MDX, expressions. */
export function inlineParser(isMdx: boolean, addToken: AddToken): InlineParser {
  const readers = new Map<number, keyof Paragraph>([
    [0x24, 'formula'],
    [0x5b, 'openBracket'],
    [0x5d, 'closeBracket'],
    [0x3c, 'angleBracket'],
    [0x68, 'bareUrl'],
    [0x48, 'bareUrl'],
    [0x7b, isMdx ? 'expression' : 'comment'],
  ]);
  let current: [InlineContext, Paragraph] | undefined;
  return {
    name: 'Urls',
    after: 'InlineCode',
    parse(context, next, position) {
      const reader = readers.get(next);
      if (!reader) return endOfProse(context, position);
      if (current?.[0] !== context) current = [context, new Paragraph(context, addToken)];
      const end = current[1][reader](position - context.offset);
      return end === undefined ? endOfProse(context, position) : context.offset + end;
    },
  };
}
