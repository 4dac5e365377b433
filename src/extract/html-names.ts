import { REGIONS, type Region } from '../model/link.js';

/** All that is known of an element by its name, looked up once for each page that uses it. */
export interface Tag {
  name: string;
  isWanted: boolean;
  /** It is void, or its end tag is optional: neither kind may deepen the stack. */
  neverOpens: boolean;
  /** It may change what holds inside it. */
  opensScope: boolean;
  landmark: Region | undefined;
  /** How many are open. It lets a stray end tag be dismissed without a walk down the stack. */
  open: number;
}

const NEVER_OPEN = new Set(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr html head body p li dd dt tr td th tbody thead tfoot colgroup caption option optgroup rb rp rt rtc'.split(
    ' ',
  ),
);
export const HTML_INSIDE_FOREIGN = new Set([
  'foreignobject',
  'desc',
  'title',
  'mi',
  'mo',
  'mn',
  'ms',
  'mtext',
]);
const OPEN_SCOPE = new Set(['a', 'svg', 'math', 'template', ...HTML_INSIDE_FOREIGN]);

export const LANDMARK_ROLES = new Map<string, Region>([
  ['navigation', 'nav'],
  ['banner', 'header'],
  ['contentinfo', 'footer'],
  ['main', 'main'],
]);

/** The tags of one page. */
export class Tags {
  readonly #wanted: ReadonlySet<string>;
  readonly #known = new Map<string, Tag>();

  constructor(wanted: ReadonlySet<string>) {
    this.#wanted = wanted;
  }

  named(written: string): Tag {
    let tag = this.#known.get(written);
    if (!tag) {
      const name = written.toLowerCase();
      const landmark = REGIONS.find((region) => region === name);
      tag =
        name === written
          ? {
              name,
              isWanted: this.#wanted.has(name),
              neverOpens: NEVER_OPEN.has(name),
              opensScope: OPEN_SCOPE.has(name),
              landmark,
              open: 0,
            }
          : this.named(name);
      this.#known.set(written, tag);
    }
    return tag;
  }
}

/** A set of attribute names. Most others, such as `class`, are told by their first letter and length alone. */
export class AttributeNames {
  readonly #names: Map<string, string>;
  readonly #shapes = new Uint8Array(1024);

  constructor(names: Iterable<string>) {
    this.#names = new Map(Array.from(names, (name) => [name, name]));
    for (const name of this.#names.keys())
      this.#shapes[AttributeNames.#shapeOf(name.charCodeAt(0), name.length)] = 1;
  }

  /** The name between two offsets, in lower case, if it is in the set. */
  at(source: string, start: number, end: number): string | undefined {
    if (!this.#shapes[AttributeNames.#shapeOf(source.charCodeAt(start), end - start)]) return undefined;
    const written = source.slice(start, end);
    return this.#names.get(written) ?? this.#names.get(written.toLowerCase());
  }

  static #shapeOf(first: number, length: number): number {
    return ((first & 31) << 5) | (length & 31);
  }
}
