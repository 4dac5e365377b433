// The blocks that generators add to CommonMark, as extensions of Lezer's parser.
import type { BlockContext, BlockParser, Line } from '@lezer/markdown';
import { Refusal } from '../../../messages/reasons.js';
import { MarkupScanner } from './jsx.js';

const DEEPEST_NESTING = 100;
const FENCE = /^(?:(`{3,})([^`]*)|(~{3,})(.*))$/s;
/** Matches a line that ends a paragraph among components, however far it is indented. */
const STARTS_BLOCK = /^(?:```|~~~|#{1,6} |<\/?[A-Z]|\{\/\*)/;

function restOf(line: Line): string {
  return line.text.slice(line.pos);
}

/** Refuses deeper nesting than the parser's tree can hold. A list and its item are one level together. */
export const nestingLimit: BlockParser = {
  name: 'NestingLimit',
  before: 'Blockquote',
  parse({ depth }) {
    if (depth > 2 * DEEPEST_NESTING + 1) throw new Refusal('markdown_too_deep', { limit: DEEPEST_NESTING });
    return false;
  },
};

function fenceAt(line: Line): { marker: string; info: string } | undefined {
  const match = line.next === 0x60 || line.next === 0x7e ? FENCE.exec(restOf(line)) : null;
  return match
    ? { marker: match[1] ?? match[3] ?? '', info: (match[2] ?? match[4] ?? '').trim() }
    : undefined;
}

function closes(marker: string, line: Line): boolean {
  const fence = fenceAt(line);
  return fence?.info === '' && fence.marker.startsWith(marker);
}

/**
 * Skips fenced code, at any indentation. Of a fence that `proseFence` matches, only the first and last lines are skipped.
 */
export function fenceParser(proseFence: RegExp | undefined): BlockParser {
  const openProse: string[] = [];
  return {
    name: 'FencedCode',
    parse(context, line) {
      const fence = fenceAt(line);
      if (!fence) return false;
      const { baseIndent, indent } = line;
      const prose = openProse.at(-1);
      if (prose !== undefined && closes(prose, line)) openProse.pop();
      else if (proseFence?.test(fence.info)) openProse.push(fence.marker);
      else {
        while (context.nextLine() && !(line.indent < indent + 4 && closes(fence.marker, line)))
          // The list item or quotation that holds the code has ended.
          if (line.baseIndent < baseIndent && line.next >= 0 && line.indent < baseIndent) return true;
      }
      context.nextLine();
      return true;
    },
  };
}

/** Moves past the line that holds the offset `end - 1`. */
function skipTo(context: BlockContext, line: Line, end: number): void {
  while (context.lineStart + line.text.length < end && context.nextLine());
  context.nextLine();
}

/**
 * Reads a line of tags as a block of its own, so that the Markdown between components is read. A tag or an expression
 * may hold empty lines.
 */
export function componentParser(text: string, isMdx: boolean): BlockParser {
  const scanner = new MarkupScanner(text);
  const endOfMarkup = (start: number): number | undefined =>
    text[start] === '<'
      ? scanner.markupAt(start)?.at(-1)?.[1]
      : isMdx && text[start] === '{'
        ? scanner.endOfExpression(start)
        : undefined;
  return {
    name: 'HTMLBlock',
    parse(context, line) {
      const start = context.lineStart + line.pos;
      if (isMdx && line.pos === 0 && /^(?:import|export)[ {]/.test(line.text)) {
        skipTo(context, line, scanner.endOfModuleCode(start));
        return true;
      }
      let end = endOfMarkup(start);
      for (let next; end !== undefined && (next = endOfMarkup(end)) !== undefined;) end = next;
      const lineEnd = context.lineStart + line.text.length;
      if (end === undefined || (end <= lineEnd && !/[>}]$/.test(line.text.trimEnd()))) return false;
      skipTo(context, line, end);
      context.parser.parseInline(text.slice(start, context.prevLineEnd()), start);
      return true;
    },
    leaf: () => ({
      nextLine(context, line, { content, start }) {
        if (!STARTS_BLOCK.test(restOf(line))) return false;
        context.parser.parseInline(content, start);
        return true;
      },
      finish: () => false,
    }),
  };
}
