import { unpackBlocks, type Content } from '../../document/content/hashes.js';
import { Column } from '../../graph/column.js';
import { increment } from '../../maps.js';

/** The limit on recent blocks. The history holds up to twice as many, and never forgets one that many pages share. */
const BLOCKS_KEPT = 200_000;
/** A page repeats another if it has this share of that page's own text, and that text is at least a sentence long. */
const SHARE_OF_A_COPY = 0.9;
const WORDS_OF_A_COPY = 5;

/** The blocks of text that the crawl has seen. Pages must be added in a fixed order. */
export class TextHistory {
  // Each block is mapped to the id of the page on which it was first seen.
  // Once the recent blocks are too many, they become the older ones, and those before them are forgotten.
  #recent = new Map<number, number>();
  #older = new Map<number, number>();
  /** How many words each page was the first to show. */
  readonly #ownWords = new Column(Int32Array);
  #firstPage: number | undefined;

  /** Returns how many of a page's words would be new if the page were added now. */
  newWordsIn(content: Content): number {
    const blocks = unpackBlocks(content);
    const counted = new Set<number>();
    let newWords = 0;
    for (let index = 0; index < blocks.length; index += 3) {
      const exact = blocks[index] as number;
      const reduced = blocks[index + 1] as number;
      // A menu entry that happens to hold a word of this page's URL is known by its exact hash.
      if (this.#has(exact) || (reduced !== exact && this.#has(reduced)) || counted.has(reduced)) continue;
      counted.add(reduced);
      newWords += blocks[index + 2] as number;
    }
    return newWords;
  }

  /** Returns how many of a page's words are new, and the id of the earlier page that it repeats, if there is one. */
  add(page: number, content: Content): { newWords: number; original?: number } {
    const blocks = unpackBlocks(content);
    const newWords = this.newWordsIn(content);
    // For each page, this counts the words that were first seen there.
    const shared = new Map<number, number>();
    for (let index = 0; index < blocks.length; index += 3) {
      const exact = blocks[index] as number;
      const reduced = blocks[index + 1] as number;
      // A block of numbers alone counts too, since it may be all that tells two pages apart.
      const words = blocks[index + 2] || 1;
      const source = this.#see(exact, page);
      increment(shared, source, words);
      if (reduced !== exact) this.#see(reduced, page);
    }
    this.#ownWords.set(page, shared.get(page) ?? 0);
    shared.delete(page);
    // The first page's own text includes the menus and the footer, which every page repeats.
    shared.delete((this.#firstPage ??= page));
    let original: number | undefined;
    let most = 0;
    for (const [source, words] of shared) {
      const own = this.#ownWords.get(source);
      if (words > most && own >= WORDS_OF_A_COPY && words >= own * SHARE_OF_A_COPY)
        [original, most] = [source, words];
    }
    return { newWords, original };
  }

  #has(block: number): boolean {
    return this.#recent.has(block) || this.#older.has(block);
  }

  /** Returns the page on which a block was first seen, which is `page` for a new block. */
  #see(block: number, page: number): number {
    const recent = this.#recent.get(block);
    if (recent !== undefined) return recent;
    const source = this.#older.get(block) ?? page;
    if (this.#recent.set(block, source).size >= BLOCKS_KEPT) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    return source;
  }
}
