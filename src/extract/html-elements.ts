import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { Refusal } from '../model/errors.js';
import { REGIONS, type Excerpt, type Region } from '../model/link.js';
import { number } from '../model/wording.js';
import { excerptOf } from './excerpt.js';

export interface Attribute {
  name: string;
  /** Not decoded. */
  value: Excerpt;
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
  content?: Excerpt;
}

export interface Wanted {
  /** Elements that are kept with all their attributes. */
  elements: ReadonlySet<string>;
  /** Attributes for which any other element is kept. */
  attributes: ReadonlySet<string>;
  maxNesting: number;
}

/** What holds inside an open element. */
interface Scope {
  name: string;
  region: Region | undefined;
  foreign: boolean;
  inSvg: boolean;
  inert: boolean;
  anchor: KeptElement | undefined;
}

// Void elements, and those whose end tag is optional: neither kind may deepen the stack.
const NEVER_OPEN = new Set(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr html head body p li dd dt tr td th tbody thead tfoot colgroup caption option optgroup rb rp rt rtc'.split(
    ' ',
  ),
);
const WITH_CONTENT = new Set(['script', 'style', 'title']);
const HTML_INSIDE_FOREIGN = new Set(['foreignobject', 'desc', 'title', 'mi', 'mo', 'mn', 'ms', 'mtext']);
const LANDMARKS = new Map<string, Region>(REGIONS.map((region) => [region, region]));
const LANDMARK_ROLES = new Map<string, Region>([
  ['navigation', 'nav'],
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['main', 'main'],
]);
const LONGEST_RAW_TEXT = 1000;
const ROOT: Scope = {
  name: '',
  region: undefined,
  foreign: false,
  inSvg: false,
  inert: false,
  anchor: undefined,
};

export function attributeOf(attributes: Attribute[], name: string): Excerpt | undefined {
  for (const attribute of attributes) if (attribute.name === name) return attribute.value;
  return undefined;
}

/** Follows the tokenizer with as much of HTML's tree construction as links need. */
class Pruner implements TokenizerCallbacks {
  readonly kept: KeptElement[] = [];
  readonly #source: string;
  readonly #wanted: Wanted;
  readonly #open: Scope[] = [];
  // Lets a stray end tag be dismissed without a walk down the stack.
  readonly #openCounts = new Map<string, number>();
  #scope = ROOT;
  #awaitingContent: KeptElement | undefined;

  #name = '';
  #start = 0;
  #keepsAll = false;
  #attributes: Attribute[] = [];
  #attributeName = '';
  #valueStart = 0;
  #valueEnd = 0;

  constructor(source: string, wanted: Wanted) {
    this.#source = source;
    this.#wanted = wanted;
  }

  isInForeignContext(): boolean {
    return this.#scope.foreign;
  }

  onopentagname(start: number, end: number): void {
    this.#name = this.#source.slice(start, end).toLowerCase();
    this.#start = start - 1;
    this.#keepsAll = this.#wanted.elements.has(this.#name);
    if (this.#attributes.length > 0) this.#attributes = [];
    this.#awaitingContent = undefined;
  }

  onattribname(start: number, end: number): void {
    this.#attributeName = this.#source.slice(start, end).toLowerCase();
    this.#valueStart = this.#valueEnd = end;
  }

  onattribdata(start: number, end: number): void {
    this.#valueStart = start;
    this.#valueEnd = end;
  }

  onattribend(): void {
    const name = this.#attributeName;
    if (this.#keepsAll || name === 'role' || name === 'shadowrootmode' || this.#wanted.attributes.has(name)) {
      this.#attributes.push({ name, value: excerptOf(this.#source, this.#valueStart, this.#valueEnd) });
    }
  }

  onopentagend(): void {
    this.#openElement(false);
  }

  onselfclosingtag(): void {
    this.#openElement(this.#scope.foreign || this.#name === 'svg' || this.#name === 'math');
  }

  onclosetag(start: number, end: number): void {
    this.#awaitingContent = undefined;
    this.#close(this.#source.slice(start, end).toLowerCase());
  }

  ontext(start: number, end: number): void {
    const holder = this.#awaitingContent;
    const { anchor } = this.#scope;
    if (holder) holder.content = excerptOf(this.#source, holder.content?.start ?? start, end);
    else if (anchor && anchor.text.length < LONGEST_RAW_TEXT) anchor.text += this.#source.slice(start, end);
  }

  oncdata(start: number, end: number, closing: number): void {
    if (this.#scope.foreign) this.ontext(start, end - closing);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  #openElement(isClosed: boolean): void {
    const name = this.#name;
    if (name === 'a') this.#close('a');
    const parent = this.#scope;
    const attributes = this.#attributes;
    const region =
      LANDMARKS.get(name) ?? LANDMARK_ROLES.get(attributeOf(attributes, 'role')?.text ?? '') ?? parent.region;

    let element: KeptElement | undefined;
    if (!parent.inert && (this.#keepsAll || attributes.length > 0)) {
      element = {
        name,
        start: this.#start,
        attributes,
        region,
        inSvg: parent.inSvg,
        text: '',
        content: undefined,
      };
      this.kept.push(element);
      this.#attributes = [];
      if (!isClosed && WITH_CONTENT.has(name)) this.#awaitingContent = element;
      if (name === 'img' && parent.anchor)
        parent.anchor.text += ` ${attributeOf(attributes, 'alt')?.text ?? ''} `;
    }
    if (isClosed || NEVER_OPEN.has(name)) return;

    const foreign = name === 'svg' || name === 'math' || (parent.foreign && !HTML_INSIDE_FOREIGN.has(name));
    this.#scope = {
      name,
      region,
      foreign,
      inSvg: name === 'svg' || (parent.inSvg && name !== 'foreignobject'),
      // A declarative shadow root is shown; any other template is not.
      inert: parent.inert || (name === 'template' && !attributeOf(attributes, 'shadowrootmode')),
      anchor: name === 'a' ? element : parent.anchor,
    };
    this.#openCounts.set(name, (this.#openCounts.get(name) ?? 0) + 1);
    if (this.#open.push(this.#scope) > this.#wanted.maxNesting) {
      throw new Refusal(
        `its elements nest more than ${number(this.#wanted.maxNesting)} deep (limits.nesting)`,
      );
    }
  }

  #close(name: string): void {
    if (!this.#openCounts.get(name)) return;
    for (let closed = this.#open.pop(); closed; closed = this.#open.pop()) {
      this.#openCounts.set(closed.name, (this.#openCounts.get(closed.name) ?? 1) - 1);
      if (closed.name === name) break;
    }
    this.#scope = this.#open.at(-1) ?? ROOT;
  }
}

/** The elements of `source` that may carry URLs, in document order. */
export function keptElements(source: string, wanted: Wanted): KeptElement[] {
  const pruner = new Pruner(source, wanted);
  // Entities are decoded later, for the few values that matter, with their offsets.
  const tokenizer = new Tokenizer({ decodeEntities: false }, pruner);
  tokenizer.write(source);
  tokenizer.end();
  return pruner.kept;
}
