import { parser } from '@lezer/markdown';
import { decodeHTMLStrict } from 'entities/decode';
import type { Heading } from './flavor.js';
import type { Token } from './token.js';

/** The id of a longer heading is made from this much of it. */
const LONGEST_HEADING = 1000;
/** Matches attributes at the end of a heading: `{#id}`, kramdown's `{: .a #id }`, or a comment in their place. */
const ATTRIBUTES = /\s?(?:\\?\{(?::|\/\*)?\s?(?:[#.]|\w+=)[^{}]*\}|<!--\s?#\S+\s?-->)$/;
/** Matches the id in a list of attributes. The first group is the form `#id`, and the second the form `id="id"`. */
export const ID_ATTRIBUTE =
  /(?:\{(?::|\/\*)?|<!--)(?:[^{}<\n]{0,100}?\s)??(?:#([^\s{}*\\]+)|id=["']?([^\s"'{}]+))/g;
const HTML_HEADING = /<h([1-6])\b[^<>]*>([^]{0,1000}?)<\/h\1>/gi;
const TERM = /^([^\s:].{0,200})\r?\n(?:[ \t]*\r?\n)?:[ \t]/gm;
const MARKUP = /[\\&<*_[]/;
/** The nodes of a heading that a reader does not see. */
const UNSHOWN = /^(?:\w+Mark|Image|HTMLTag|Comment|LinkTitle)$/;

/** Returns the text that a reader sees of inline Markdown. `labels` are those that the document defines. */
function plainText(markdown: string, labels: Set<string>): string {
  // Most headings have at most code spans, and need no parser.
  const pieces = markdown.split('`');
  if (
    pieces.length % 2 === 1 &&
    pieces.every((piece, index) => (index % 2 ? /^\S/.test(piece) : !MARKUP.test(piece)))
  )
    return pieces.join('');
  const line = `# ${markdown.replaceAll('\n', ' ')}`;
  let [text, done] = ['', 2];
  const replace = (from: number, to: number, shown = ''): false => {
    if (from >= done) [text, done] = [text + line.slice(done, from) + shown, to];
    return false;
  };
  parser.parse(line).iterate({
    enter({ name, from, to, node }) {
      const written = line.slice(from, to);
      if (name === 'Escape') return replace(from, to, written.slice(1));
      if (name === 'Entity') return replace(from, to, decodeHTMLStrict(written));
      if (name === 'InlineCode') return replace(from, to, written.replace(/^(`+)( ?)(.*)\2\1$/s, '$3'));
      const label = name === 'LinkLabel' ? written.slice(1, -1).toLowerCase() : undefined;
      if (label !== undefined && (label === '' || labels.has(label))) return replace(from, to);
      // Everything from the parenthesis on is a link's destination and title.
      if (name === 'LinkMark' && written === '(') return replace(from, node.parent?.to ?? to);
      return UNSHOWN.test(name) ? replace(from, to) : true;
    },
  });
  return text + line.slice(done);
}

/** Returns the headings of a document, and then the terms of its definition lists. */
export function headingsIn(source: string, tokens: Token[]): Heading[] {
  const labels = new Set(
    tokens.flatMap(({ isDefinition, label = [] }) =>
      isDefinition ? source.slice(...label).toLowerCase() : [],
    ),
  );
  const headingOf = (markdown: string, level: number): Heading => {
    const whole = markdown.trim().slice(0, LONGEST_HEADING);
    const attributes = ATTRIBUTES.exec(whole)?.[0] ?? '';
    const [id] = attributes.matchAll(ID_ATTRIBUTE);
    const text = plainText(whole.slice(0, whole.length - attributes.length).trimEnd(), labels);
    return { text, level, attributes, id: id?.[1] ?? id?.[2] };
  };
  const headings = tokens.flatMap(({ type, start, end, level = 1, text = '' }): Heading | Heading[] =>
    type === 'heading'
      ? headingOf(source.slice(start, end), level)
      : Array.from(text.matchAll(HTML_HEADING), ([, rank, html = '']) => ({
          text: decodeHTMLStrict(html.replace(/<[^<>]*>/g, '')).trim(),
          level: Number(rank),
          attributes: '',
          isHtml: true,
        })),
  );
  const terms = /^:[ \t]/m.test(source) ? source.matchAll(TERM) : [];
  return [...headings, ...Array.from(terms, ([, term = '']) => headingOf(term, 0))];
}
