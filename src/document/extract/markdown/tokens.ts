import { parse, postprocess, preprocess } from 'micromark';
import { Refusal } from '../../../messages/reasons.js';
import type { Extension } from './dialects.js';

// micromark's time grows with the square of a list's length, of the number of definitions and of unmatched markers. So
// it parses one window of text at a time, and each window starts where the previous one was still reliable.

export interface Token {
  type: string;
  start: number;
  end: number;
}

const WINDOW = 6 * 1024;
/** Only MDX needs a larger window, for a long tag or expression. Parsing those also takes quadratic time. */
const LARGEST_WINDOW = 4 * WINDOW;
const DEEPEST_NESTING = 100;
const LONGEST_OPENER = 200;

/** When one of these tokens starts a line, it is not inside another block, and every earlier block has ended. */
const BLOCK =
  /^(?:paragraph|definition|(?:atx|setext)Heading|codeFenced|codeIndented|htmlFlow|table|blockQuote|list(?:Un)?[oO]rdered|listItemPrefix|gfmFootnoteDefinition|mdx(?:jsEsm|JsxFlowTag|FlowExpression))$/;
const CONTAINER = /^(?:blockQuote|list(?:Un)?[oO]rdered|gfmFootnoteDefinition)$/;
const RAW = /^(?:codeFenced|htmlFlow)$/;
const INDIVISIBLE =
  /^(?:link|image|definition|codeText|htmlText|autolink|mdx(?:jsEsm|Jsx(?:Flow|Text)Tag|(?:Flow|Text)Expression))$/;

/** Where the next window starts, and the text that puts the parser into the blocks that are open there. */
interface Cut {
  at: number;
  opening: string;
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Returns the tokens in the order in which they start. An outer token comes before the tokens inside it. */
function tokensIn(text: string, extensions: Extension[]): Token[] {
  const events = postprocess(
    parse({ extensions })
      .document()
      .write(preprocess()(text, undefined, true)),
  );
  return events.flatMap(([kind, { type, start, end }]) =>
    kind === 'enter' ? { type, start: start.offset, end: end.offset } : [],
  );
}

/**
 * Chooses a cut inside a block that is longer than the window. The window's last quarter may have been misread,
 * because the parser did not see what follows.
 */
function cutInside(text: string, tokens: Token[], from: number): Cut {
  const latest = text.length - ((text.length - from) >> 2);
  const line = lineStart(text, latest);
  const wish = line - from > (latest - from) >> 2 ? line : latest;
  const at =
    tokens.find(({ type, start, end }) => start < wish && wish < end && INDIVISIBLE.test(type))?.end ?? wish;
  const open = tokens.filter(
    ({ type, start, end }) => start < at && at <= end && (CONTAINER.test(type) || RAW.test(type)),
  );
  if (open.length > DEEPEST_NESTING) throw new Refusal('markdown_too_deep', { limit: DEEPEST_NESTING });

  const markers = tokens.filter(({ type, start }) => type === 'listItemPrefix' && start < at);
  const columnOf = ({ start }: Token): number => start - lineStart(text, start);
  const openers = open.map((block) => {
    const start = lineStart(text, block.start);
    if (RAW.test(block.type))
      return `${text.slice(start, start + LONGEST_OPENER).replace(/[\r\n][^]*/, '')}\n`;
    const first = markers.find((marker) => marker.start >= block.start);
    const item =
      first && block.type.startsWith('list')
        ? markers.findLast((marker) => columnOf(marker) < columnOf(first) + first.end - first.start)
        : undefined;
    // An empty heading lets any block follow.
    return item
      ? `${text.slice(lineStart(text, item.start), item.end)}#\n`
      : block.type === 'blockQuote'
        ? ''
        : '-   #\n';
  });
  const isInProse = at !== lineStart(text, at) && !open.some(({ type }) => RAW.test(type));
  return { at, opening: openers.join('') + (isInProse ? 'x' : '') };
}

function cutOf(text: string, tokens: Token[], from: number): Cut {
  const last = tokens.findLast(
    ({ type, start }) => start > from && text[start - 1] === '\n' && BLOCK.test(type),
  );
  return last ? { at: last.start, opening: '' } : cutInside(text, tokens, from);
}

function endOfWindow(source: string, start: number, size: number): number {
  if (start + size >= source.length) return source.length;
  const rest = source.slice(start + size / 2, start + size);
  const [end = rest.length] = ['\n\n', '\r\n\r\n', '\n']
    .map((gap) => rest.lastIndexOf(gap))
    .filter((index) => index >= 0);
  return start + size / 2 + end;
}

/** Yields the tokens of a document, one window at a time. An error that an extension throws is passed on. */
export function* tokensOf(source: string, extensions: Extension[]): Generator<Token[]> {
  let [start, size, opening, complaint] = [0, WINDOW, '', ''];
  while (start < source.length) {
    const end = endOfWindow(source, start, size);
    const text = opening + source.slice(start, end);
    let tokens: Token[];
    try {
      tokens = tokensIn(text, extensions);
    } catch (error) {
      // If a larger window gives the same error, the error is in the document and was not caused by the cut.
      if (end === source.length || size >= LARGEST_WINDOW || complaint === String(error)) throw error;
      [size, complaint] = [size * 2, String(error)];
      continue;
    }
    const from = opening.length;
    const cut = end === source.length ? { at: text.length, opening: '' } : cutOf(text, tokens, from);
    const shift = start - from;
    yield tokens.flatMap((token) =>
      token.end <= from || token.start >= cut.at
        ? []
        : {
            type: token.type,
            start: Math.max(token.start, from) + shift,
            end: Math.min(token.end, cut.at) + shift,
          },
    );
    [start, size, opening, complaint] = [cut.at + shift, WINDOW, cut.opening, ''];
  }
}
