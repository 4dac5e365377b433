import { detached } from '../../model/wording.js';
import type { CodeUnits } from './tokenize.js';

const SLOTS = 1024;

/** Says what the name between two offsets means. A page uses few names, over and over, so most need no copy. */
export class Names<Meaning> {
  readonly meaningOf: (lowerCase: string) => Meaning;
  readonly #slots = new Array<{ codes: number[]; meaning: Meaning } | undefined>(SLOTS).fill(undefined);

  constructor(meaningOf: (lowerCase: string) => Meaning) {
    this.meaningOf = meaningOf;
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
    const meaning = this.meaningOf(written.toLowerCase());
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
