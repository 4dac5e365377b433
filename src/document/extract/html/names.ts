import { detached } from '../../../strings.js';

const ASCII = 128;
const MOST_NODES = 2000;
const LONGEST_KEPT = 60;

/** The source of a page together with its UTF-16 code units, which a loop reads faster than the string. */
export interface CodeUnits {
  source: string;
  units: Uint16Array;
}

/**
 * Reads the names of tags or attributes. A page repeats a few names many times, so they are looked up in a trie
 * instead of being copied out of the source.
 */
export class Names<Meaning> {
  readonly meaningOf: (lowerCase: string) => Meaning;
  /** Where the name that was read last ends. */
  end = 0;
  readonly #syntax: RegExp;
  /**
   * The trie's transitions, indexed by node and character. An entry is the next node or, if the character ends a
   * name, the bitwise complement of an index into `#meanings`.
   */
  readonly #steps = new Int16Array(MOST_NODES * ASCII);
  #meanings: Meaning[] = [];
  #nodes = 1;

  /** `syntax` must be a sticky regular expression that matches a name. */
  constructor(syntax: RegExp, meaningOf: (lowerCase: string) => Meaning) {
    this.#syntax = syntax;
    this.meaningOf = meaningOf;
  }

  read(page: CodeUnits, start: number): Meaning {
    const { units } = page;
    const steps = this.#steps;
    for (let node = 0, index = start; ; index++) {
      const unit = units[index] as number;
      node = unit < ASCII ? (steps[node * ASCII + unit] as number) : 0;
      if (node > 0) continue;
      this.end = index;
      return node < 0 ? (this.#meanings[~node] as Meaning) : this.#learn(page, start);
    }
  }

  #learn({ source, units }: CodeUnits, start: number): Meaning {
    this.#syntax.lastIndex = start;
    const name = detached(this.#syntax.exec(source)?.[0] ?? '');
    const meaning = this.meaningOf(name.toLowerCase());
    this.end = start + name.length;
    if (name.length <= LONGEST_KEPT && !/[^\0-\x7f]/.test(name))
      this.#keep(units.subarray(start, this.end), units[this.end] as number, meaning);
    return meaning;
  }

  #keep(name: Uint16Array, follower: number, meaning: Meaning): void {
    if (this.#nodes + name.length > MOST_NODES) {
      this.#steps.fill(0);
      this.#meanings = [];
      this.#nodes = 1;
    }
    let node = 0;
    for (const unit of name) node = this.#steps[node * ASCII + unit] ||= this.#nodes++;
    this.#steps[node * ASCII + follower] = ~(this.#meanings.push(meaning) - 1);
  }
}

export const TAG_NAME = /[^\t\n\f\r />]+/y;
const ATTRIBUTE_NAME = /[^][^\t\n\f\r />=]*/y;

/**
 * Returns a reader for the wanted attribute names. It yields the very strings in `names`, which are quicker to
 * compare than copies.
 */
export function attributesIn(
  names: Iterable<string>,
  isAlsoWanted?: (name: string) => boolean,
): Names<string | undefined> {
  const own = new Map(Array.from(names, (name) => [name, name]));
  return new Names(ATTRIBUTE_NAME, (name) => own.get(name) ?? (isAlsoWanted?.(name) ? name : undefined));
}
