import { decodeHTML } from 'entities/decode';
import { excerptOf } from '../../../excerpt.js';
import type { Region } from '../../../lint/links/roles.js';
import { decodeAttribute } from '../written-url.js';
import {
  attributeOf,
  decodedValueOf,
  hidesContent,
  isOfArticle,
  isSignalLink,
  regionByRole,
  SILENCER,
  tooDeep,
  type Attribute,
  type Elements,
  type KeptElement,
  type Wanted,
} from './elements.js';
import { BODY, tagsFor, type Tag } from './tags.js';
import { NO_ATTRIBUTES, tokenizeHtml, type TokenSink } from './tokenize.js';

/** The state that applies inside an open block. */
interface Scope {
  region: Region | undefined;
  inSvg: boolean;
  isHidden: boolean;
  inArticle: boolean;
}

const ROOT: Scope = { region: undefined, inSvg: false, isHidden: false, inArticle: false };
const IRREGULAR = new Error('This markup needs a tree.');

function assertRegular(condition: boolean): asserts condition {
  if (!condition) throw IRREGULAR;
}

/** Reads markup whose tree is obvious from its tags. It repairs nothing, and gives up whenever it is in doubt. */
class Scanner implements TokenSink<Tag>, Elements {
  readonly kept: KeptElement[] = [];
  readonly ids: string[] = [];
  readonly #source: string;
  readonly #wanted: Wanted;
  // The open blocks, and the scope that held outside each.
  readonly #open: Tag[] = [];
  readonly #outerScopes: Scope[] = [];
  readonly #openFamilies = new Set<string>();
  #openInline = 0;
  #scope = ROOT;
  #part = 0;
  /** The open link, and how many blocks were open at its start. */
  #link: KeptElement | undefined;
  #linkDepth = -1;
  #inRawText = false;
  #awaitingText: KeptElement | undefined;

  constructor(source: string, wanted: Wanted) {
    this.#source = source;
    this.#wanted = wanted;
  }

  startTag(tag: Tag, start: number, attributes: Attribute[], isSelfClosing: boolean): string | undefined {
    const hasAttributes = attributes !== NO_ATTRIBUTES;
    this.#makeRoomFor(tag, hasAttributes);
    const outer = this.#scope;
    const inSvg = outer.inSvg || tag.name === 'svg';
    // `data-hreflint-ignore` may be on an inline element, and only the full tree shows what such an element contains.
    if (hasAttributes) assertRegular(!attributeOf(attributes, SILENCER));
    const landmark =
      (isOfArticle(tag.name, outer.inArticle) ? undefined : tag.landmark) ??
      (hasAttributes ? regionByRole(attributes) : undefined);
    assertRegular(!landmark || tag.boundsRegion);
    const mayKeep = (hasAttributes || tag.isWanted) && !outer.isHidden;
    const element = mayKeep ? this.#keep(tag, start, attributes, landmark ?? outer.region, inSvg) : undefined;
    if (inSvg ? isSelfClosing : tag.kind === 'empty') return undefined;

    if (inSvg || tag.kind === 'block') this.#openBlock(tag, attributes, landmark, inSvg);
    else this.#openInline++;
    assertRegular(this.#open.length + this.#openInline <= this.#wanted.maxNesting);
    if (tag.name === 'a') {
      this.#link = element;
      this.#linkDepth = this.#open.length;
    }
    this.#inRawText = tag.holdsRawText;
    this.#awaitingText = tag.holdsRawText ? element : undefined;
    return tag.holdsRawText && !inSvg ? tag.name : undefined;
  }

  endTag(tag: Tag): void {
    this.#inRawText = false;
    if (this.#part < BODY && (tag.startsPart || tag.name === 'br'))
      this.#part = tag.name === 'head' ? tag.part : BODY;
    if (tag.kind === 'block' || this.#scope.inSvg) {
      while (this.#open.at(-1) !== tag) {
        assertRegular(this.#open.at(-1)?.endsByItself === true);
        this.#closeBlock();
      }
      return this.#closeBlock();
    }
    if (tag.kind === 'inline' && this.#openInline > 0) this.#openInline--;
    if (tag.name !== 'a' || this.#linkDepth < 0) return;
    assertRegular(this.#linkDepth === this.#open.length);
    this.#link = undefined;
    this.#linkDepth = -1;
  }

  text(start: number, end: number): void {
    const source = this.#source;
    if (this.#inRawText) {
      assertRegular(end < source.length);
      const holder = this.#awaitingText;
      if (holder?.name === 'title') holder.text += decodeHTML(source.slice(start, end));
      else if (holder) holder.content = excerptOf(source, start, end);
    } else if (this.#link) {
      const text = source.slice(start, end);
      this.#link.text += text.includes('&') ? decodeHTML(text) : text;
    } else if (this.#part < BODY && /[^\t\n\f\r ]/.test(source.slice(start, end))) this.#part = BODY;
  }

  cdata(): void {
    assertRegular(!this.#scope.inSvg);
  }

  endOfPage(): void {
    assertRegular(this.#linkDepth < 0 && !this.#scope.inSvg);
  }

  /** Closes the elements that `tag` ends implicitly, and checks that `tag` is allowed at this position. */
  #makeRoomFor(tag: Tag, hasAttributes: boolean): void {
    while (tag.ends?.includes(this.#open.at(-1)?.name ?? '')) this.#closeBlock();
    const parent = this.#open.at(-1);
    assertRegular(
      (this.#scope.inSvg ? tag.mayStandInSvg : tag.kind !== 'irregular') &&
        (this.#linkDepth < 0 || tag.mayStandInLink) &&
        (tag.parents?.includes(parent?.name ?? '') ?? true) &&
        (parent?.children?.includes(tag.name) ?? true),
    );
    // The attributes of a repeated `<body>` are merged with those of the first, which needs the full tree.
    if (tag.startsPart && hasAttributes) assertRegular(this.#part < tag.part && !parent);
    if (this.#part < tag.part) this.#part = tag.part;
  }

  #keep(
    { name, isWanted }: Tag,
    start: number,
    attributes: Attribute[],
    region: Region | undefined,
    inSvg: boolean,
  ): KeptElement | undefined {
    const id = attributeOf(attributes, 'id');
    if (id) {
      this.ids.push(decodeAttribute(id).text);
      if (!isWanted && attributes.length === 1) return undefined;
      attributes = attributes.filter((attribute) => attribute !== id);
    }
    // Only the tree shows where the head really ended.
    assertRegular(this.#part < BODY || !isSignalLink(name, attributes));
    const anchorName = name === 'a' ? decodedValueOf(attributes, 'name') : undefined;
    if (anchorName !== undefined) this.ids.push(anchorName);
    if (this.#link && name === 'img') this.#link.text += ` ${decodedValueOf(attributes, 'alt') ?? ''} `;
    const element = { name, start, attributes, region, inSvg, text: '', content: undefined };
    this.kept.push(element);
    return element;
  }

  #openBlock(tag: Tag, attributes: Attribute[], landmark: Region | undefined, inSvg: boolean): void {
    const outer = this.#scope;
    if (tag.family) {
      assertRegular(!this.#openFamilies.has(tag.family));
      this.#openFamilies.add(tag.family);
    }
    if (this.#open.push(tag) > this.#wanted.maxNesting) throw tooDeep(this.#wanted.maxNesting);
    this.#outerScopes.push(outer);
    const isHidden = outer.isHidden || hidesContent(tag.name, attributes);
    const inArticle = outer.inArticle || tag.name === 'article';
    if (landmark || inArticle !== outer.inArticle || inSvg !== outer.inSvg || isHidden !== outer.isHidden)
      this.#scope = { region: landmark ?? outer.region, inSvg, isHidden, inArticle };
  }

  #closeBlock(): void {
    const family = this.#open.pop()?.family;
    if (family) this.#openFamilies.delete(family);
    this.#scope = this.#outerScopes.pop() ?? ROOT;
    assertRegular(this.#open.length >= this.#linkDepth);
  }
}

/**
 * Returns the fast path for HTML. It yields the same result as cheerio's tree, or undefined for a page that needs
 * that tree.
 */
export function scannerFor(wanted: Wanted): (source: string) => Elements | undefined {
  const tags = tagsFor(wanted);
  return (source) => {
    if (source.includes('\0')) return undefined;
    const scanner = new Scanner(source, wanted);
    try {
      tokenizeHtml(source, tags, scanner);
      scanner.endOfPage();
      return { kept: scanner.kept, ids: scanner.ids };
    } catch (error) {
      if (error === IRREGULAR) return undefined;
      throw error;
    }
  };
}
