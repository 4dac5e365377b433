import type { Extraction } from '../../../lint/links/found-link.js';
import { COMPONENT } from '../html/attributes.js';
import type { Token } from './tokens.js';

/** HTML, and the parts of a JSX tag that read as HTML. */
const MARKUP =
  /^html(?:Flow|Text)Data$|^mdxJsx(?:Flow|Text)Tag(?:\w*Marker|Name|AttributeName|AttributeValueLiteralValue)$/;
const ATTRIBUTE = /^mdxJsx\w+Tag(?:Expression)?Attribute$/;
const COMPUTED = /^mdxJsx\w+(?:ValueExpression|ExpressionAttribute)$/;
/** Old HTML has its tags in capitals throughout. */
const COMPONENT_NAME = /(?<=(?:^|[\s>])<\/?)[A-Z]\w(?=\w*[a-z.]|(?<=[a-z]))/g;

export function showsInMarkup(type: string): boolean {
  return MARKUP.test(type) || ATTRIBUTE.test(type) || COMPUTED.test(type);
}

/** The document with all but its markup blanked, so that offsets in it are offsets in the source. */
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

/** The links and ids of the HTML or JSX among the tokens. Only literal attributes count. */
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
    // What a component does with a property is its own affair.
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
