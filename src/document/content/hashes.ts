/** The visible text of a page, as hashes. */
export interface Content {
  /**
   * Three numbers for each distinct block of text or embedded file: its hash, its hash without numbers and without
   * the words of the page's own URL, and how many words are then left. They are packed as base64, which is much
   * quicker to pass between threads and to save than a list.
   */
  blocks: string;
  /** The hash of each word, outside links and inside them. It is set only for the probe of a missing address. */
  words?: { plain: number[]; linked: number[] };
}

/**
 * Sums of the hashes of a page's words, without numbers and without the words of its URL. Word order does not matter.
 */
export interface ContentHash {
  /** The sum for the words outside links. Menus and lists of recent pages do not change it. */
  text: number;
  linkText: number;
  /** The sum for the paths that the page links to. */
  links: number;
  /**
   * A hash of all words outside links, with numbers and the words of the URL, so that it stays the same when the page
   * moves. A crawl that is continued from an older state file lacks it.
   */
  whole?: number;
}

export function packBlocks(blocks: number[]): string {
  return Buffer.from(new Int32Array(blocks).buffer).toString('base64');
}

export function unpackBlocks({ blocks }: Content): Int32Array {
  return new Int32Array(new Uint8Array(Buffer.from(blocks, 'base64')).buffer);
}
