import { REGIONS, type Region } from '../../model/link.js';
import { detached } from '../../model/wording.js';
import type { CodeUnits } from './tokenize.js';

/** All that is known of an element by its name. */
export interface Tag {
  name: string;
  isWanted: boolean;
  /** It is void, or its end tag is optional: neither kind may deepen the stack. */
  neverOpens: boolean;
  /** It may change what holds inside it. */
  opensScope: boolean;
  holdsRawText: boolean;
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

const RAW_TEXT = new Set('script style title textarea xmp iframe noembed noframes plaintext'.split(' '));
const SLOTS = 1024;

/** Says what the name between two offsets means. A page uses few names, over and over, so most need no copy. */
export class Names<Meaning> {
  readonly #meaningOf: (lowerCase: string) => Meaning;
  readonly #slots = new Array<{ codes: number[]; meaning: Meaning } | undefined>(SLOTS).fill(undefined);

  constructor(meaningOf: (lowerCase: string) => Meaning) {
    this.#meaningOf = meaningOf;
  }

  at({ source, units }: CodeUnits, start: number, end: number): Meaning {
    const length = end - start;
    const slot = ((units[start] as number) * 29 + (units[end - 1] as number) * 7 + length * 67) & (SLOTS - 1);
    const known = this.#slots[slot];
    if (known?.codes.length === length) {
      let same = 0;
      while (same < length && known.codes[same] === units[start + same]) same++;
      if (same === length) return known.meaning;
    }
    return this.#learn(slot, detached(source.slice(start, end)));
  }

  #learn(slot: number, written: string): Meaning {
    const codes: number[] = [];
    for (let index = 0; index < written.length; index++) codes.push(written.charCodeAt(index));
    const meaning = this.#meaningOf(written.toLowerCase());
    this.#slots[slot] = { codes, meaning };
    return meaning;
  }
}

/** Gives the set's own string for a name, since those compare at once. */
export function namesIn(
  names: Iterable<string>,
  isAlsoWanted?: (name: string) => boolean,
): Names<string | undefined> {
  const own = new Map(Array.from(names, (name) => [name, name]));
  return new Names((name) => own.get(name) ?? (isAlsoWanted?.(name) ? name : undefined));
}

/** The tags that an extractor has met. Whoever opens one must close it before the next page. */
export class Tags extends Names<Tag> {
  readonly #known: Map<string, Tag>;

  constructor(wanted: readonly string[]) {
    const known = new Map<string, Tag>();
    super((name) => {
      if (!known.has(name)) known.set(name, tagNamed(name, wanted));
      return known.get(name) as Tag;
    });
    this.#known = known;
  }

  get size(): number {
    return this.#known.size;
  }
}

function tagNamed(name: string, wanted: readonly string[]): Tag {
  return {
    name: wanted.find((own) => own === name) ?? name,
    isWanted: wanted.includes(name),
    neverOpens: NEVER_OPEN.has(name),
    opensScope: OPEN_SCOPE.has(name),
    holdsRawText: RAW_TEXT.has(name),
    landmark: REGIONS.find((region) => region === name),
    open: 0,
  };
}
