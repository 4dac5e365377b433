import { addTo } from '../maps.js';
import { exactKeysOf, type Features } from './features.js';

/** How many entries of the index one search may read. The rarest keys come first, so the rest says little. */
const MOST_ENTRIES = 1500;
const CANDIDATES = 30;
/** An equal name, title, id or text counts this many times as much as a shared word. */
const BOOST_OF_EXACT_KEYS = 5;

/** A triple is three letters in a row, kept as a number below this. Only triples with letters outside ASCII can collide. */
const TRIPLES = 2 ** 21;
const SPACE = 32;

/** Returns a number for each three letters in a row, with a space before and after the run. Numbers are far faster than strings. */
export function triplesIn(run: string): number[] {
  const triples: number[] = [];
  for (let index = 0, before = SPACE; index < run.length; before = run.charCodeAt(index++)) {
    const after = index + 1 < run.length ? run.charCodeAt(index + 1) : SPACE;
    triples.push(((before * 127 + run.charCodeAt(index)) * 127 + after) & (TRIPLES - 1));
  }
  return triples;
}

export function initialsOf(words: string[]): string {
  return words.map(([initial]) => initial).join('');
}

function pathKeyOf(folder: string, name: string): string {
  return `=${folder}/${name}`;
}

/** A key is a triple, or a string whose first character says what it is. */
type Key = string | number;

function keysOf(features: Features): Set<Key> {
  const { name, title, words, folderWords, folder } = features;
  return new Set<Key>([
    ...exactKeysOf(features),
    pathKeyOf(folder, name),
    ...(words.length >= 3 ? [`=${initialsOf(words)}`] : []),
    ...[...words, ...folderWords].map((word) => `/${word}`),
    ...triplesIn(name),
    ...triplesIn(title.slice(0, 40)),
  ]);
}

/** Finds the pages that may be like a missing one. A page is known by its position in the list. */
export class PageIndex {
  readonly #pages = new Map<Key, number[]>();
  readonly #tripleRarities = new Float32Array(TRIPLES);
  /** The weight of the keys that each page shares with the current search. It is all zeros between searches. */
  readonly #totals: Float32Array;

  constructor(pages: Features[]) {
    for (const [position, page] of pages.entries())
      for (const key of keysOf(page)) addTo(this.#pages, key, position);
    this.#totals = new Float32Array(pages.length);
  }

  count(key: Key): number {
    return this.#pages.get(key)?.length ?? 0;
  }

  rarityOf(key: Key): number {
    return Math.log(1 + (this.#totals.length + 1) / (this.count(key) + 1));
  }

  rarityOfTriple(triple: number): number {
    return (this.#tripleRarities[triple] ||= this.rarityOf(triple));
  }

  /** Returns the pages that have `name` in `folder`. */
  at(folder: string, name: string): number[] {
    return this.#pages.get(pathKeyOf(folder, name))?.slice(0, CANDIDATES) ?? [];
  }

  /** Returns the pages that share the most rare keys with a page. */
  search(features: Features): number[] {
    const totals = this.#totals;
    const totalOf = (page: number): number => totals[page] as number;
    const lists = [...keysOf(features)]
      .map((key) => ({ key, pages: this.#pages.get(key) ?? [] }))
      .sort((a, b) => a.pages.length - b.pages.length);
    const found: number[] = [];
    let read = 0;
    for (const { key, pages } of lists) {
      if ((read += pages.length) > MOST_ENTRIES) break;
      const weight =
        this.rarityOf(key) * (typeof key === 'string' && !key.startsWith('/') ? BOOST_OF_EXACT_KEYS : 1);
      for (const page of pages) {
        if (totalOf(page) === 0) found.push(page);
        totals[page] = totalOf(page) + weight;
      }
    }
    const least = new Float32Array(found.map(totalOf)).sort().at(-CANDIDATES) ?? 0;
    const best = found
      .filter((page) => totalOf(page) >= least)
      .sort((a, b) => totalOf(b) - totalOf(a) || a - b);
    for (const page of found) totals[page] = 0;
    return best.slice(0, CANDIDATES);
  }
}
