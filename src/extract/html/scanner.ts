import { Refusal } from '../../errors.js';
import type { Excerpt, Region } from '../../model/link.js';
import { number } from '../../model/wording.js';
import { HTML_INSIDE_FOREIGN, LANDMARK_ROLES, Tags, type Names, type Tag } from './names.js';
import { codeUnitsOf, tokenizeHtml, type CodeUnits, type TokenSink } from './tokenize.js';

/** Its text is the value, not decoded. */
export interface Attribute extends Excerpt {
  name: string;
}

/** An element that may carry a URL. Nothing else of the tree is kept. */
export interface KeptElement {
  name: string;
  /** The offset of its `<`. */
  start: number;
  attributes: Attribute[];
  region: Region | undefined;
  inSvg: boolean;
  /** Of a link: its text, with that of its images. Not decoded. */
  text: string;
  /** Of a script, style or title. */
  content: Excerpt | undefined;
}

export interface Wanted {
  elements: readonly string[];
  /** The attributes that are kept of those elements. */
  attributes: Names<string | undefined>;
  /** The attributes for which any other element is kept. `role` and `shadowrootmode` must be in both sets. */
  anywhere: Names<string | undefined>;
  maxNesting: number;
}

/** What holds inside an open element. */
interface Scope {
  region: Region | undefined;
  foreign: boolean;
  inSvg: boolean;
  inert: boolean;
  anchor: KeptElement | undefined;
}

const LONGEST_RAW_TEXT = 1000;
const ROOT: Scope = { region: undefined, foreign: false, inSvg: false, inert: false, anchor: undefined };

export function attributeOf(attributes: Attribute[], name: string): Attribute | undefined {
  for (const attribute of attributes) if (attribute.name === name) return attribute;
  return undefined;
}

function scopeInside(
  { name }: Tag,
  parent: Scope,
  region: Region | undefined,
  element: KeptElement | undefined,
): Scope {
  return {
    region,
    foreign: name === 'svg' || name === 'math' || (parent.foreign && !HTML_INSIDE_FOREIGN.has(name)),
    inSvg: name === 'svg' || (parent.inSvg && name !== 'foreignobject'),
    // A declarative shadow root is shown; any other template is not.
    inert: parent.inert || (name === 'template' && !attributeOf(element?.attributes ?? [], 'shadowrootmode')),
    anchor: name === 'a' ? element : parent.anchor,
  };
}

/** Follows the tokenizer with as much of HTML's tree construction as links need. */
class Pruner implements TokenSink {
  readonly kept: KeptElement[] = [];
  readonly #markup: CodeUnits;
  readonly #wanted: Wanted;
  readonly #tags: Tags;
  // The stack of open elements, and the scope that held outside each.
  readonly #open: Tag[] = [];
  readonly #outerScopes: Scope[] = [];
  #scope = ROOT;
  #awaitingContent: KeptElement | undefined;

  // The start tag that is being read.
  #tag!: Tag;
  #start = 0;
  #attributes: Attribute[] | undefined;

  constructor(markup: CodeUnits, wanted: Wanted, tags: Tags) {
    this.#markup = markup;
    this.#wanted = wanted;
    this.#tags = tags;
  }

  get isForeign(): boolean {
    return this.#scope.foreign;
  }

  startTag(start: number, end: number): void {
    this.#tag = this.#tags.at(this.#markup, start, end);
    this.#start = start - 1;
    this.#attributes = this.#awaitingContent = undefined;
  }

  attribute(nameStart: number, nameEnd: number, start: number, end: number): void {
    const names = this.#tag.isWanted ? this.#wanted.attributes : this.#wanted.anywhere;
    const name = names.at(this.#markup, nameStart, nameEnd);
    // Of two attributes with one name, the first wins.
    if (name === undefined || (this.#attributes && attributeOf(this.#attributes, name))) return;
    const attribute = { text: this.#markup.source.slice(start, end), start, offsets: undefined, name };
    if (this.#attributes) this.#attributes.push(attribute);
    else this.#attributes = [attribute];
  }

  endOfStartTag(isSelfClosing: boolean): string | undefined {
    const { name, holdsRawText } = this.#tag;
    const { foreign } = this.#scope;
    this.#openElement(isSelfClosing && (foreign || name === 'svg' || name === 'math'));
    return holdsRawText && !foreign ? name : undefined;
  }

  endTag(start: number, end: number): void {
    this.#awaitingContent = undefined;
    this.#close(this.#tags.at(this.#markup, start, end));
  }

  text(start: number, end: number): void {
    const holder = this.#awaitingContent;
    const { anchor } = this.#scope;
    if (holder) {
      const from = holder.content?.start ?? start;
      holder.content = { text: this.#markup.source.slice(from, end), start: from };
    } else if (anchor && anchor.text.length < LONGEST_RAW_TEXT)
      anchor.text += this.#markup.source.slice(start, end);
  }

  closeAll(): void {
    for (const tag of this.#open) tag.open = 0;
  }

  #openElement(isClosed: boolean): void {
    const tag = this.#tag;
    if (tag.open > 0 && tag.name === 'a') this.#close(tag);
    const parent = this.#scope;
    const role = this.#attributes && attributeOf(this.#attributes, 'role');
    const region = tag.landmark ?? (role && LANDMARK_ROLES.get(role.text)) ?? parent.region;
    const element =
      !parent.inert && (tag.isWanted || this.#attributes) ? this.#keep(region, isClosed) : undefined;
    if (isClosed || tag.neverOpens) return;

    tag.open++;
    this.#outerScopes.push(parent);
    if (tag.opensScope || region !== parent.region) this.#scope = scopeInside(tag, parent, region, element);
    if (this.#open.push(tag) > this.#wanted.maxNesting) {
      throw new Refusal(
        `its elements nest more than ${number(this.#wanted.maxNesting)} deep (limits.nesting)`,
      );
    }
  }

  #keep(region: Region | undefined, isClosed: boolean): KeptElement {
    const { name } = this.#tag;
    const { inSvg, anchor } = this.#scope;
    const attributes = this.#attributes ?? [];
    const element: KeptElement = {
      name,
      start: this.#start,
      attributes,
      region,
      inSvg,
      text: '',
      content: undefined,
    };
    this.kept.push(element);
    if (!isClosed && (name === 'script' || name === 'style' || name === 'title'))
      this.#awaitingContent = element;
    if (anchor && name === 'img') anchor.text += ` ${attributeOf(attributes, 'alt')?.text ?? ''} `;
    return element;
  }

  #close(tag: Tag): void {
    if (tag.open === 0) return;
    for (let closed = this.#open.pop(); closed; closed = this.#open.pop()) {
      closed.open--;
      this.#scope = this.#outerScopes.pop() ?? ROOT;
      if (closed === tag) break;
    }
  }
}

const MOST_TAGS_KEPT = 500;

/** Gives the elements of a page that may carry URLs, in document order. */
export function elementKeeper(wanted: Wanted): (source: string) => KeptElement[] {
  let tags = new Tags(wanted.elements);
  return (source) => {
    const markup = codeUnitsOf(source);
    const pruner = new Pruner(markup, wanted, tags);
    try {
      tokenizeHtml(markup, pruner);
      return pruner.kept;
    } finally {
      pruner.closeAll();
      if (tags.size > MOST_TAGS_KEPT) tags = new Tags(wanted.elements);
    }
  };
}
