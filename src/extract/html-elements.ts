import type { TokenizerCallbacks } from 'htmlparser2';
import { Refusal } from '../model/errors.js';
import type { Excerpt, Region } from '../model/link.js';
import { number } from '../model/wording.js';
import { HTML_INSIDE_FOREIGN, LANDMARK_ROLES, Tags, type AttributeNames, type Tag } from './html-names.js';
import { tokenizeHtml } from './tokenize.js';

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
  elements: ReadonlySet<string>;
  /** The attributes that are kept of those elements. */
  attributes: AttributeNames;
  /** The attributes for which any other element is kept. `role` and `shadowrootmode` must be in both sets. */
  anywhere: AttributeNames;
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
class Pruner implements TokenizerCallbacks {
  readonly kept: KeptElement[] = [];
  readonly #source: string;
  readonly #wanted: Wanted;
  readonly #tags: Tags;
  // The stack of open elements, and the scope that held outside each.
  readonly #open: Tag[] = [];
  readonly #outerScopes: Scope[] = [];
  #scope = ROOT;
  #awaitingContent: KeptElement | undefined;

  // The start tag that is being read.
  #tag: Tag;
  #start = 0;
  #attributes: Attribute[] | undefined;
  #attribute: Attribute | undefined;

  constructor(source: string, wanted: Wanted) {
    this.#source = source;
    this.#wanted = wanted;
    this.#tags = new Tags(wanted.elements);
    this.#tag = this.#tags.named('html');
  }

  isInForeignContext(): boolean {
    return this.#scope.foreign;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#tags.named(this.#source.slice(start, end));
    this.#start = start - 1;
    this.#attributes = this.#awaitingContent = undefined;
  }

  onattribname(start: number, end: number): void {
    const name = (this.#tag.isWanted ? this.#wanted.attributes : this.#wanted.anywhere).at(
      this.#source,
      start,
      end,
    );
    // Of two attributes with one name, the first wins.
    const isKept = name !== undefined && !(this.#attributes && attributeOf(this.#attributes, name));
    this.#attribute = isKept ? { text: '', start: end, offsets: undefined, name } : undefined;
    if (!this.#attribute) return;
    if (this.#attributes) this.#attributes.push(this.#attribute);
    else this.#attributes = [this.#attribute];
  }

  onattribdata(start: number, end: number): void {
    if (!this.#attribute) return;
    this.#attribute.text = this.#source.slice(start, end);
    this.#attribute.start = start;
  }

  onopentagend(): void {
    this.#openElement(false);
  }

  onselfclosingtag(): void {
    this.#openElement(this.#scope.foreign || this.#tag.name === 'svg' || this.#tag.name === 'math');
  }

  onclosetag(start: number, end: number): void {
    this.#awaitingContent = undefined;
    this.#close(this.#tags.named(this.#source.slice(start, end)));
  }

  ontext(start: number, end: number): void {
    const holder = this.#awaitingContent;
    const { anchor } = this.#scope;
    if (holder) {
      const from = holder.content?.start ?? start;
      holder.content = { text: this.#source.slice(from, end), start: from };
    } else if (anchor && anchor.text.length < LONGEST_RAW_TEXT) anchor.text += this.#source.slice(start, end);
  }

  oncdata(start: number, end: number, closing: number): void {
    if (this.#scope.foreign) this.ontext(start, end - closing);
  }

  onattribend(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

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

/** The elements of `source` that may carry URLs, in document order. */
export function keptElements(source: string, wanted: Wanted): KeptElement[] {
  const pruner = new Pruner(source, wanted);
  tokenizeHtml(source, pruner);
  return pruner.kept;
}
