// The content fingerprint describes what a page shows. It leaves out what also varies between the pages of a crawler
// trap, such as numbers and the words of the URL.
import type { FoundLink } from '../../lint/links/found-link.js';
import { generatedPattern } from '../../uri/generated.js';
import { decodeLeniently } from '../../uri/percent.js';
import { pathOf } from '../../uri/resolve.js';
import { packBlocks, type Content, type ContentHash } from './hashes.js';
import { readVisibleText, type TextSink } from './visible-text.js';
import { mix, readWords, SEED } from './words.js';

/** Later blocks are dropped, because this many are enough to tell whether a page has content. */
const MOST_BLOCKS = 5000;
/** An embedded file counts as this many words, so that a photo page has content. */
const WORDS_OF_A_FILE = 3;
/** Fewer words than this do not tell one page from another. */
const WORDS_OF_A_TEXT = 10;
const EMBEDDING = new Set(['img', 'video', 'audio', 'source', 'object', 'embed', 'iframe']);
/** The id of a commit is this long. A shorter id may well name a photo, and then counts as the page's content. */
const LONG_ID = generatedPattern({ shortest: 32, digits: 3 });

/** Returns the hashes of the words in a URL. A page that shows these words may only be echoing its own address. */
function echoesOf(url: string): Set<number> {
  const echoes = new Set<number>();
  const once = decodeLeniently(url);
  const text = `${url} ${once} ${decodeLeniently(once)}`;
  readWords(text, 0, text.length, { addWord: (word) => echoes.add(word), endBlock() {} });
  return echoes;
}

/** Returns the hashes that a page at `url` would have if it held the words of a probe. */
export function hashesAt(
  url: string,
  { plain, linked }: NonNullable<Content['words']>,
): Omit<ContentHash, 'links'> {
  const echoes = echoesOf(url);
  const sum = (words: number[]): number =>
    words.reduce((total, word) => (echoes.has(word) ? total : (total + word) | 0), 0);
  return { text: sum(plain), linkText: sum(linked) };
}

/** Hashes a URL up to its query, since a query often holds a random number. */
function hashOfPath(url: string): number {
  let hash = SEED;
  for (let index = 0; index < url.length; index++) {
    const code = url.charCodeAt(index);
    if (code === 0x3f || code === 0x23) break;
    hash = mix(hash, code);
  }
  return hash;
}

class Fingerprint implements TextSink {
  isInLink = false;
  readonly hash: ContentHash = { text: 0, linkText: 0, links: 0, whole: undefined };
  readonly blocks: number[] = [];
  readonly words: Content['words'];
  readonly #echoes: Set<number>;
  /**
   * A quick filter on the low byte of a word's hash. Most words are not in `#echoes`, and this shows it faster than
   * the set.
   */
  readonly #mayBeEcho = new Uint8Array(256);
  readonly #known = new Set<number>();
  // These describe the block that is being read.
  #exact = SEED;
  #reduced = SEED;
  #size = 0;
  // These describe all words outside links.
  #sum = 0;
  #count = 0;

  constructor(url: string, keepsWords: boolean) {
    this.#echoes = echoesOf(url);
    for (const word of this.#echoes) this.#mayBeEcho[word & 0xff] = 1;
    this.words = keepsWords ? { plain: [], linked: [] } : undefined;
  }

  addWord(word: number, isNumber: boolean): void {
    this.#exact = mix(this.#exact, word);
    if (!this.isInLink) {
      this.#sum = (this.#sum + word) | 0;
      this.#count++;
    }
    if (isNumber) return;
    this.words?.[this.isInLink ? 'linked' : 'plain'].push(word);
    if (this.#mayBeEcho[word & 0xff] === 1 && this.#echoes.has(word)) return;
    this.#reduced = mix(this.#reduced, word);
    this.#size++;
    if (this.isInLink) this.hash.linkText = (this.hash.linkText + word) | 0;
    else this.hash.text = (this.hash.text + word) | 0;
  }

  /** The number of words makes the hash wide enough for a site of a million pages. */
  get wholeHash(): number | undefined {
    return this.#count < WORDS_OF_A_TEXT ? undefined : (this.#count % 2 ** 20) * 2 ** 32 + (this.#sum >>> 0);
  }

  endBlock(): void {
    if (this.#exact === SEED) return;
    this.addBlock(this.#exact, this.#reduced, this.#size);
    this.#exact = this.#reduced = SEED;
    this.#size = 0;
  }

  addBlock(exact: number, reduced: number, size: number): void {
    const known = this.#known.size;
    if (known < MOST_BLOCKS && this.#known.add(exact).size > known) this.blocks.push(exact, reduced, size);
  }
}

/** Fingerprints a page. With `keepsWords`, the result can be compared with pages at other addresses. */
export function contentOf(
  html: string,
  links: FoundLink[],
  url: string,
  keepsWords: boolean,
): { content: Content; hash: ContentHash } {
  const print = new Fingerprint(url, keepsWords);
  readVisibleText(html, print);

  const { hash, blocks, words } = print;
  hash.whole = print.wholeHash;
  const ownPath = hashOfPath(pathOf(url));
  const hasLongId = url.search(LONG_ID) >= 0;
  for (const { element, written } of links) {
    if (element !== 'a' && !EMBEDDING.has(element)) continue;
    // A long id from the page's own URL, such as a commit hash, is dropped because it does not identify a different
    // file.
    const file = hashOfPath(
      hasLongId ? written.text.replace(LONG_ID, (id) => (url.includes(id) ? '' : id)) : written.text,
    );
    if (element !== 'a' && !written.text.startsWith('data:')) print.addBlock(file, file, WORDS_OF_A_FILE);
    if (file !== ownPath) hash.links = (hash.links + file) | 0;
  }
  return { content: { blocks: packBlocks(blocks), words }, hash };
}
