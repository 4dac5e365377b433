import { parser as commonMark, Table, type MarkdownConfig } from '@lezer/markdown';
import { componentParser, fenceParser, nestingLimit } from './blocks.js';
import { inlineParser } from './inline.js';
import type { Token } from './token.js';

type Tree = ReturnType<typeof commonMark.parse>;
type Node = Tree['topNode'];

/**
 * Among components, indented text is not code, and a tag does not open a block of HTML. MDX has imports and expressions
 * as well.
 */
export type Syntax = 'markdown' | 'components' | 'mdx';

export interface Tokenizing {
  syntax: Syntax;
  proseFence?: RegExp;
  /** This is called now and then in a long text. It may throw to stop the reading. */
  pause: () => Promise<void>;
}

const CHARACTERS_BETWEEN_PAUSES = 100_000;

const base = commonMark.configure([
  Table,
  {
    remove: ['Entity', 'HTMLTag', 'Emphasis', 'HardBreak', 'Link', 'Image', 'LinkEnd'],
    parseBlock: [nestingLimit],
  },
]);

function definitionAt(text: string, node: Node): Token | undefined {
  const [label, url] = [node.getChild('LinkLabel'), node.getChild('URL')];
  if (!label || !url) return undefined;
  const brackets = Number(text[url.from] === '<');
  return {
    type: 'destination',
    start: url.from + brackets,
    end: url.to - brackets,
    label: [label.from + 1, label.to - 1],
    isDefinition: true,
  };
}

function headingAt(node: Node): Token {
  const marks = node.getChildren('HeaderMark');
  const opener = node.name.startsWith('ATX') ? marks.shift() : undefined;
  return {
    type: 'heading',
    start: opener?.to ?? node.from,
    end: marks[0]?.from ?? node.to,
    level: Number(node.name.at(-1)),
  };
}

function htmlAt(text: string, node: Node): Token {
  const marks = node.getChildren('QuoteMark');
  const starts = [node.from, ...marks.map(({ to }) => to)];
  const pieces = starts.map((start, index) => text.slice(start, marks[index]?.from ?? node.to));
  return { type: 'html', start: node.from, end: node.to, text: pieces.join(' ') };
}

function blockTokenAt(text: string, { name, node }: Pick<Node, 'name' | 'node'>): Token | undefined {
  if (name === 'LinkReference') return definitionAt(text, node);
  if (name === 'HTMLBlock' || name === 'CommentBlock') return htmlAt(text, node);
  return name.includes('Heading') ? headingAt(node) : undefined;
}

/** Returns the tokens of a document, in the order in which they start. */
export async function tokensOf(text: string, { syntax, proseFence, pause }: Tokenizing): Promise<Token[]> {
  // The parser may read a line twice, such as one that looks like the head of a table.
  const inline = new Map<number, Token>();
  const components: MarkdownConfig = {
    remove: ['IndentedCode'],
    parseBlock: [componentParser(text, syntax === 'mdx')],
  };
  const parse = base
    .configure({
      parseBlock: [fenceParser(proseFence)],
      parseInline: [inlineParser(syntax === 'mdx', (token) => inline.set(token.start, token))],
    })
    .configure(syntax === 'markdown' ? [] : components)
    .startParse(text);
  let tree: Tree | null;
  for (let paused = 0; !(tree = parse.advance());) {
    if (parse.parsedPos - paused < CHARACTERS_BETWEEN_PAUSES) continue;
    paused = parse.parsedPos;
    await pause();
  }
  const tokens = [...inline.values()];
  tree.iterate({
    enter(node) {
      const token = blockTokenAt(text, node);
      if (token) tokens.push(token);
      return !token && node.name !== 'Paragraph' && node.name !== 'Table';
    },
  });
  return tokens.sort((a, b) => a.start - b.start);
}
