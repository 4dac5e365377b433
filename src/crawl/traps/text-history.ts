import type { Answer } from '../../document/answer.js';
import { unpackBlocks, type Content } from '../../document/content/hashes.js';

/** The history holds up to twice as many. A block that many pages share is never forgotten. */
const BLOCKS_KEPT = 200_000;
/** A page repeats another if it has this share of that page's own text, and that is at least a sentence. */
const SHARE_OF_A_COPY = 0.9;
const WORDS_OF_A_COPY = 5;

/** The page on which a block was first seen, and how many words were new there. */
interface Source {
  url: string;
  words: number;
}

/** The blocks of text that the crawl has seen. Pages must be added in a fixed order. */
export class TextHistory {
  // Once the recent blocks are too many, they become the older ones, and those before them are forgotten.
  #recent = new Map<number, Source>();
  #older = new Map<number, Source>();
  #firstPage: Source | undefined;

  /** How many of a page's words would be new, if it were added now. */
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

  add(url: string, content: Content): Pick<Answer, 'newWords' | 'repeats'> {
    const blocks = unpackBlocks(content);
    const newWords = this.newWordsIn(content);
    const own: Source = { url, words: 0 };
    const shared = new Map<Source, number>();
    for (let index = 0; index < blocks.length; index += 3) {
      const exact = blocks[index] as number;
      const reduced = blocks[index + 1] as number;
      // A block of numbers alone counts too, since it may be all that tells two pages apart.
      const words = blocks[index + 2] || 1;
      const source = this.#see(exact, own);
      if (source === own) own.words += words;
      else shared.set(source, (shared.get(source) ?? 0) + words);
      if (reduced !== exact) this.#see(reduced, own);
    }
    // The first page's own text includes the menus and the footer, which every page repeats.
    shared.delete((this.#firstPage ??= own));
    let [original, most] = [undefined as Source | undefined, 0];
    for (const [source, words] of shared)
      if (words > most && source.words >= WORDS_OF_A_COPY && words >= source.words * SHARE_OF_A_COPY)
        [original, most] = [source, words];
    return { newWords, repeats: original?.url };
  }

  #has(block: number): boolean {
    return this.#recent.has(block) || this.#older.has(block);
  }

  /** Returns the page on which a block was first seen, which is `own` for a new block. */
  #see(block: number, own: Source): Source {
    const recent = this.#recent.get(block);
    if (recent) return recent;
    const source = this.#older.get(block) ?? own;
    if (this.#recent.set(block, source).size >= BLOCKS_KEPT) {
      this.#older = this.#recent;
      this.#recent = new Map();
    }
    return source;
  }
}
