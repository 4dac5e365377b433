import { excerptOf, offsetAt } from '../../../excerpt.js';
import type { Extraction } from '../../../lint/links/found-link.js';
import { COMPONENT } from '../html/attributes.js';
import type { Token } from './token.js';

/**
 * Matches the start of a component's name. The name needs a lower-case letter or a dot, because old HTML has tags all
 * in capitals.
 */
const COMPONENT_NAME = /(?<=(?:^|[\s>])<\/?)[A-Z]\w(?=\w*[a-z.]|(?<=[a-z]))/g;
/** Matches a line that starts with a component, and an element that asks for its content to be read as Markdown. */
const HOLDS_MARKDOWN = /^\s{0,100}<(?:[A-Z]\w*[a-z]|\w[^<>]{0,200}\smarkdown\b)/m;

/** Whether the document has components or elements with Markdown in them, which CommonMark would take for HTML. */
export function hasComponents(text: string, tokens: Token[]): boolean {
  const startsLine = (start: number): boolean =>
    /(?:^|\n)[ \t>]*$/.test(text.slice(Math.max(0, start - 100), start));
  return tokens.some(
    ({ type, start, text: html = '' }) => type === 'html' && HOLDS_MARKDOWN.test(html) && startsLine(start),
  );
}

/** Returns the document with everything but its markup blanked out, so that its offsets match those of the source. */
function markupOf(tokens: Token[]): string {
  let html = '';
  for (const { type, start, text } of tokens) if (type === 'html') html = html.padEnd(start) + text;
  return html;
}

/**
 * Returns the links and ids of the HTML or JSX among the tokens. Only attributes with a literal value are read. `text`
 * is the source without its template tags.
 */
export function readMarkup(
  source: string,
  text: string,
  tokens: Token[],
  readHtml: (html: string) => Extraction,
): Extraction {
  const html = markupOf(tokens).replace(COMPONENT_NAME, COMPONENT);
  const { links, ids } = html === '' ? { links: [], ids: [] } : readHtml(html);
  for (const link of links) {
    const { written, element } = link;
    const [start, end] = [written.start, offsetAt(written, written.text.length)];
    const original = excerptOf(source, start, end);
    if (/\{[{%]/.test(original.text) && original.text !== text.slice(start, end))
      Object.assign(link, { written: original, markup: undefined });
    if (!element.startsWith(COMPONENT)) continue;
    const name = html.lastIndexOf(`<${COMPONENT}`, start) + 1;
    // A component may use a property in any way, so the link is only a guess.
    Object.assign(link, { element: source.slice(name, name + element.length), isGuess: true });
  }
  // `to` may also be a date or a number.
  return {
    links: links.filter(
      ({ attribute, written }) => attribute !== 'to' || /^[./#]|^https?:/.test(written.text),
    ),
    ids,
  };
}
