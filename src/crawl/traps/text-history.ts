import QuickLRU from 'quick-lru';
import type { Answer } from '../../model/answer.js';
import type { Content } from '../../model/content.js';

/** The cache holds up to twice as many. A block that many pages share is never the oldest. */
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
  readonly #sources = new QuickLRU<number, Source>({ maxSize: BLOCKS_KEPT });
  #firstPage: Source | undefined;

  /** How many of a page's words would be new, if it were added now. */
  newWordsIn({ blocks }: Content): number {
    const counted = new Set<number>();
    let newWords = 0;
    for (let index = 0; index < blocks.length; index += 3) {
      const [exact, reduced] = [blocks[index] as number, blocks[index + 1] as number];
      // A menu entry that happens to hold a word of this page's URL is known by its exact hash.
      if (this.#sources.has(exact) || this.#sources.has(reduced) || counted.has(reduced)) continue;
      counted.add(reduced);
      newWords += blocks[index + 2] as number;
    }
    return newWords;
  }

  add(url: string, content: Content): Pick<Answer, 'newWords' | 'repeats'> {
    const { blocks } = content;
    const newWords = this.newWordsIn(content);
    const own: Source = { url, words: 0 };
    const shared = new Map<Source, number>();
    for (let index = 0; index < blocks.length; index += 3) {
      const [exact, reduced] = [blocks[index] as number, blocks[index + 1] as number];
      // A block of numbers alone counts too, since it may be all that tells two pages apart.
      const words = blocks[index + 2] || 1;
      const source = this.#sources.get(exact) ?? own;
      if (source === own) {
        own.words += words;
        this.#sources.set(exact, own);
      } else shared.set(source, (shared.get(source) ?? 0) + words);
      if (!this.#sources.get(reduced)) this.#sources.set(reduced, own);
    }
    // The first page's own text includes the menus and the footer, which every page repeats.
    shared.delete((this.#firstPage ??= own));
    const [original] = [...shared]
      .filter(([{ words: all }, words]) => all >= WORDS_OF_A_COPY && words >= all * SHARE_OF_A_COPY)
      .sort(([, a], [, b]) => b - a);
    return { newWords, repeats: original?.[0].url };
  }
}
