import type { Extraction } from '../../../lint/links/found-link.js';
import { COMPONENT } from '../html/attributes.js';
import type { Token } from './tokens.js';

/** Matches the token types of HTML, and of the parts of a JSX tag that can be read as HTML. */
const MARKUP =
  /^html(?:Flow|Text)Data$|^mdxJsx(?:Flow|Text)Tag(?:\w*Marker|Name|AttributeName|AttributeValueLiteralValue)$/;
const ATTRIBUTE = /^mdxJsx\w+Tag(?:Expression)?Attribute$/;
const COMPUTED = /^mdxJsx\w+(?:ValueExpression|ExpressionAttribute)$/;
/**
 * Matches the start of a component's name. The name needs a lower-case letter or a dot, because old HTML has tags all
 * in capitals.
 */
const COMPONENT_NAME = /(?<=(?:^|[\s>])<\/?)[A-Z]\w(?=\w*[a-z.]|(?<=[a-z]))/g;

export function showsInMarkup(type: string): boolean {
  return MARKUP.test(type) || ATTRIBUTE.test(type) || COMPUTED.test(type);
}

/** Returns the document with everything but its markup blanked out, so that its offsets match those of the source. */
function markupOf(source: string, tokens: Token[]): string {
  let html = '';
  let attributeStart = 0;
  let pieces: Token[] = [];
  const flush = (): void => {
    for (const { start, end } of pieces)
      if (start >= html.length) html += ' '.repeat(start - html.length) + source.slice(start, end);
    pieces = [];
  };
  for (const token of tokens) {
    if (ATTRIBUTE.test(token.type)) {
      flush();
      attributeStart = token.start;
    } else if (COMPUTED.test(token.type)) pieces = pieces.filter(({ start }) => start < attributeStart);
    else if (MARKUP.test(token.type) && !token.type.includes('Expression')) pieces.push(token);
  }
  flush();
  return html;
}

/** Whether a line of HTML starts with a component's tag. */
export function opensComponent(source: string, { type, start, end }: Token): boolean {
  return type === 'htmlFlowData' && /^\s*<[A-Z]\w*[a-z]/.test(source.slice(start, end));
}

/** Returns the links and ids of the HTML or JSX among the tokens. Only attributes with a literal value are read. */
export function readMarkup(
  source: string,
  tokens: Token[],
  readHtml: (html: string) => Extraction,
): Extraction {
  const html = markupOf(source, tokens).replace(COMPONENT_NAME, COMPONENT);
  const { links, ids } = readHtml(html);
  for (const link of links) {
    if (!link.element.startsWith(COMPONENT)) continue;
    const start = html.lastIndexOf(`<${COMPONENT}`, link.written.start) + 1;
    // A component may use a property in any way, so the link is only a guess.
    Object.assign(link, {
      element: source.slice(start, start + link.element.length),
      isGuess: true,
    });
  }
  // `to` may also be a date or a number.
  return {
    links: links.filter(
      ({ attribute, written }) => attribute !== 'to' || /^[./#]|^https?:/.test(written.text),
    ),
    ids,
  };
}
