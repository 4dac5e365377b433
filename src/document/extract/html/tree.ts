import type { CheerioAPI } from 'cheerio';
import type { AnyNode, Element, Text } from 'domhandler';
import { concat, excerptOf, slice, type Excerpt } from '../../../excerpt.js';
import { silencedBy } from '../../../lint/links/found-link.js';
import type { Region } from '../../../lint/links/roles.js';
import { decodeAttribute } from '../written-url.js';
import { treeOf } from './cheerio.js';
import {
  hidesContent,
  isOfArticle,
  isSignalLink,
  RAW_TEXT,
  regionByName,
  regionByRole,
  SILENCER,
  type Attribute,
  type Elements,
  type KeptElement,
  type Wanted,
} from './elements.js';

/** The state that applies inside a node. */
interface Scope {
  region?: Region;
  link?: KeptElement;
  inArticle?: boolean;
  isLeftOut: boolean;
  silenced?: string;
}

const SVG = 'http://www.w3.org/2000/svg';
const ATTRIBUTE =
  /[^][^\t\n\f\r =/>]*(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r >]*)))?/dy;

/** Reads an attribute's value from the source, because the tree holds it decoded and rules need it as written. */
function valueAt(source: string, start: number): Excerpt {
  ATTRIBUTE.lastIndex = start;
  const [from, to] = ATTRIBUTE.exec(source)?.indices?.slice(1).find(Boolean) ?? [
    ATTRIBUTE.lastIndex,
    ATTRIBUTE.lastIndex,
  ];
  return excerptOf(source, from, to);
}

/**
 * Makes a value without a position. The parser moves the attributes of a repeated `<body>` to the first one, and
 * their positions are lost.
 */
function unplaced(value: string): Excerpt {
  const text = value.replaceAll('&', '&amp;');
  return { text, start: -1, offsets: Array<number>(text.length + 1).fill(-1) };
}

function attributesOf(node: Element, names: Wanted['attributes'], source: string): Attribute[] {
  const { attrs = {} } = (node.sourceCodeLocation ?? {}) as {
    attrs?: Record<string, { startOffset: number }>;
  };
  const lent = node.name === 'html' || node.name === 'body' ? node.attribs : {};
  return Object.keys({ ...attrs, ...lent }).flatMap((name) => {
    if (name === 'id' || names.meaningOf(name) === undefined) return [];
    const place = attrs[name];
    return { ...(place ? valueAt(source, place.startOffset) : unplaced(lent[name] ?? '')), name };
  });
}

function isText(node: AnyNode | undefined): node is Text {
  return node?.nodeType === 3;
}

/** In SVG, a style or a script is markup: it has entities and CDATA sections. */
function contentOf(
  { children: [text], namespace, sourceCodeLocation: place }: Element,
  source: string,
): Excerpt | undefined {
  if (!isText(text) || !place?.startTag || !text.sourceCodeLocation) return undefined;
  const raw = excerptOf(source, place.startTag.endOffset, text.sourceCodeLocation.endOffset);
  if (namespace !== SVG) return raw;
  const pieces = raw.text.matchAll(/<!\[CDATA\[([^]*?)(?:\]\]>|$)|[^<]+|</dg);
  return concat(
    Array.from(pieces, ({ 0: text, index, indices }) =>
      indices?.[1] ? slice(raw, ...indices[1]) : decodeAttribute(slice(raw, index, index + text.length)),
    ),
  );
}

class TreeReader implements Elements {
  readonly kept: KeptElement[] = [];
  readonly ids: string[] = [];
  readonly #source: string;
  readonly #wanted: Wanted;
  // To repair misnested tags, the parser copies elements. A copy has the position of its original, or no position.
  readonly #byStart = new Map<number, KeptElement>();
  readonly #linksByAttributes = new Map<string, KeptElement>();

  constructor(source: string, wanted: Wanted) {
    this.#source = source;
    this.#wanted = wanted;
  }

  /** Returns the scope for the element's children, or undefined if they are not to be read. */
  visit(node: Element, outer: Scope): Scope | undefined {
    const name = node.name.toLowerCase();
    const isWanted = this.#wanted.elements.includes(name);
    const attributes = attributesOf(
      node,
      isWanted ? this.#wanted.attributes : this.#wanted.anywhere,
      this.#source,
    );
    const region =
      (isOfArticle(name, outer.inArticle ?? false) ? undefined : regionByName(name)) ??
      regionByRole(attributes) ??
      outer.region;
    const { id, alt = '', name: anchorName } = node.attribs;
    if (id !== undefined) this.ids.push(id);
    if (name === 'a' && anchorName !== undefined) this.ids.push(anchorName);
    if (outer.link && name === 'img') outer.link.text += ` ${alt} `;

    const codes = node.attribs[SILENCER];
    const silenced = codes === undefined ? outer.silenced : silencedBy(codes, outer.silenced);
    const inSvg = node.namespace === SVG;
    const start = node.sourceCodeLocation?.startOffset ?? -1;
    const identity = name === 'a' ? JSON.stringify(node.attribs) : '';
    let element = start < 0 ? this.#linksByAttributes.get(identity) : this.#byStart.get(start);
    if (!element && (attributes.length > 0 || (isWanted && start >= 0))) {
      const [first] = node.children;
      const text = name === 'title' && isText(first) ? first.data : '';
      const content = RAW_TEXT.has(name) ? contentOf(node, this.#source) : undefined;
      element = { name, start, attributes, region, inSvg, text, content, isLeftOut: outer.isLeftOut };
      if (silenced) element.silenced = silenced;
      this.kept.push(element);
      this.#byStart.set(start, element);
      if (name === 'a') this.#linksByAttributes.set(identity, element);
    }
    if (!inSvg && hidesContent(name, attributes)) return undefined;
    return {
      region,
      inArticle: outer.inArticle || name === 'article',
      link: name === 'a' ? element : RAW_TEXT.has(name) ? undefined : outer.link,
      isLeftOut: outer.isLeftOut,
      silenced,
    };
  }
}

function startsOfLinksInHead($: CheerioAPI): Set<number | undefined> {
  const links = $('head').first().children('link').toArray();
  return new Set(links.map(({ sourceCodeLocation }) => sourceCodeLocation?.startOffset));
}

/** An image in a `noscript` ends the head only for a browser without scripts, and search engines run them. */
function markSignalsInBody(kept: KeptElement[], $: CheerioAPI, source: string, maxNesting: number): void {
  const signals = kept.filter(({ name, attributes }) => isSignalLink(name, attributes));
  if (signals.length === 0) return;
  let inHead = startsOfLinksInHead($);
  if (signals.some(({ start }) => !inHead.has(start)) && /<noscript/i.test(source))
    inHead = startsOfLinksInHead(treeOf(source, maxNesting, true));
  for (const signal of signals) if (!inHead.has(signal.start)) signal.isInBody = true;
}

/**
 * Returns the elements of the tree that a browser builds from the page. This result defines what the scanner must
 * match.
 */
export function elementsInTree(source: string, wanted: Wanted, leftOut: string[]): Elements {
  const $ = treeOf(source, wanted.maxNesting);
  const matched = new Set<AnyNode>(leftOut.length > 0 ? $(leftOut.join(',')).toArray() : []);
  const reader = new TreeReader(source, wanted);
  // No recursion: a tree may be deeper than the call stack.
  const waiting = $.root()
    .toArray()
    .map((root): [AnyNode, Scope] => [root, { isLeftOut: false }]);
  for (let next; (next = waiting.pop());) {
    const [node, outer] = next;
    if (isText(node) && outer.link) outer.link.text += node.data;
    if (!('children' in node)) continue;
    const scope =
      'attribs' in node
        ? reader.visit(node, matched.has(node) ? { ...outer, isLeftOut: true } : outer)
        : outer;
    if (scope) for (const child of node.children.toReversed()) waiting.push([child, scope]);
  }
  markSignalsInBody(reader.kept, $, source, wanted.maxNesting);
  return { kept: reader.kept.sort((a, b) => a.start - b.start), ids: reader.ids };
}
