// Finds where tags and pieces of JavaScript end. Their content is of no interest, so it is not parsed.

/** Matches what decides where JavaScript ends: brackets, an empty line, and the strings and comments that hide them. */
const CODE =
  /[{}()]|\n[ \t]*(?=\n)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\\]*(?:\\[^][^`\\]*)*(?:`|$)|\/\*[^]*?(?:\*\/|$)/g;
const TAG_START = /<\/?(?:[a-z][\w.:-]*|(?=>))/iy;
const TAG_END = /\s*\/?>/y;
/** Matches an attribute with a literal value or none, or what comes before the brace of a computed one. */
const ATTRIBUTE =
  /\s+(?:(?:[\w:@#.-]+\s*=\s*)?(?=\{)|[\w:@#.-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>`{]+))?)/y;
const STRING_IN_BRACES = /\{(?:"[^"\\\n]*"|'[^'\\\n]*')\}/y;
const RAW_TEXT = /<(script|style|textarea|pre)\b/iy;

export type Span = [start: number, end: number];

function endOf(pattern: RegExp, text: string, start: number): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** Scans one text. What is never closed is searched for only once, which keeps the time linear. */
export class MarkupScanner {
  readonly #text: string;
  readonly #unclosed = new Set<string>();

  constructor(text: string) {
    this.#text = text;
  }

  get hasUnclosedExpression(): boolean {
    return this.#unclosed.has('}');
  }

  /** Returns the end of the `{expression}` that starts at `start`. */
  endOfExpression(start: number): number | undefined {
    if (this.hasUnclosedExpression) return undefined;
    CODE.lastIndex = start;
    for (let depth = 0, match; (match = CODE.exec(this.#text));) {
      if (match[0] === '{') depth++;
      else if (match[0] === '}' && --depth === 0) return CODE.lastIndex;
    }
    this.#unclosed.add('}');
    return undefined;
  }

  /** Returns the end of MDX's imports and exports, which is the first empty line outside brackets. */
  endOfModuleCode(start: number): number {
    CODE.lastIndex = start;
    let depth = 0;
    for (let match; !this.#unclosed.has(')') && (match = CODE.exec(this.#text));) {
      if (match[0] === '{' || match[0] === '(') depth++;
      else if (match[0] === '}' || match[0] === ')') depth--;
      else if (depth <= 0 && match[0].startsWith('\n')) return match.index;
    }
    this.#unclosed.add(')');
    return (endOf(/\n[ \t]*\n|$/g, this.#text, start) ?? this.#text.length) - 1;
  }

  /** Returns the pieces of the HTML or JSX at `start` that can be read as HTML, which leaves out computed attributes. */
  markupAt(start: number): Span[] | undefined {
    RAW_TEXT.lastIndex = start;
    const raw = RAW_TEXT.exec(this.#text)?.[1];
    const closer = raw ? `</${raw}>` : this.#text.startsWith('<!--', start) ? '-->' : undefined;
    const end = closer === undefined ? undefined : this.#endOfNext(closer, start + 2);
    return end === undefined ? this.#tagAt(start) : [[start, end]];
  }

  #tagAt(start: number): Span[] | undefined {
    const text = this.#text;
    const pieces: Span[] = [];
    let [from, at] = [start, endOf(TAG_START, text, start)];
    while (at !== undefined) {
      const end = endOf(TAG_END, text, at);
      if (end !== undefined) return [...pieces, [from, end]];
      const next = endOf(ATTRIBUTE, text, at);
      if (next === undefined || text[next] !== '{') at = next;
      else {
        const close = endOf(STRING_IN_BRACES, text, next);
        pieces.push(
          ...(close === undefined
            ? [[from, at] as Span]
            : [[from, next] as Span, [next + 1, close - 1] as Span]),
        );
        at = close ?? this.endOfExpression(next);
        from = at ?? from;
      }
    }
    return undefined;
  }

  #endOfNext(closer: string, from: number): number | undefined {
    const index = this.#unclosed.has(closer) ? -1 : this.#text.indexOf(closer, from);
    if (index < 0) this.#unclosed.add(closer);
    return index < 0 ? undefined : index + closer.length;
  }
}
