// The content fingerprint: what a page shows, apart from what any page of an endless series would also change.
import { decodeHTML } from 'entities/decode';
import type { Content, ContentHash } from '../model/content.js';
import type { FoundLink } from '../model/link.js';
import { decodeLeniently } from '../uri/percent.js';
import { pathAndQuery } from '../uri/resolve.js';

/** A page with more blocks has long shown whether it has content. */
const MOST_BLOCKS = 5000;
/** An embedded file counts as this many words, so that a photo page has content. */
const WORDS_OF_A_FILE = 3;
const EMBEDDING = new Set(['img', 'video', 'audio', 'source', 'object', 'embed', 'iframe']);

/** Markup, and the elements whose text a visitor does not read. The second group catches the tags of a link. */
const MARKUP =
  /<(script|style|textarea|template)\b[^]*?(?:<\/\1\s*>|$)|<(\/?a)(?=[\s>])[^<>]*>|<!--[^]*?(?:-->|$)|<[^<>]*>/gi;

const [UNKNOWN, SPACE, SEPARATOR, LETTER, DIGIT, IDEOGRAPH] = [0, 1, 2, 3, 4, 5];
const CLASSES = new Uint8Array(0x10000);
const LOWER_CASE = new Uint16Array(0x10000);

/** A separator ends a block, so that a list of chosen filters in a new order is not new text. */
function classify(code: number): number {
  const character = String.fromCharCode(code);
  LOWER_CASE[code] = character.toLowerCase().charCodeAt(0);
  // These scripts put no spaces between words.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(character))
    return (CLASSES[code] = IDEOGRAPH);
  if (/\p{N}/u.test(character)) return (CLASSES[code] = DIGIT);
  if (/[\p{L}\p{M}]/u.test(character)) return (CLASSES[code] = LETTER);
  return (CLASSES[code] = /[,;|·•›»、，]/.test(character) ? SEPARATOR : SPACE);
}

/** One step of the FNV-1a hash, with a shift that also mixes whole words well. */
function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x01000193);
  return product ^ (product >>> 15);
}

const SEED = 0x811c9dc5 | 0;

/** Calls `onWord` for each word of a text, and `onSeparator` between its blocks. */
function readWords(
  text: string,
  onWord: (hash: number, hasDigit: boolean) => void,
  onSeparator?: () => void,
): void {
  let hash = SEED;
  let hasDigit = false;
  // A part of a UUID may happen to have no digit. This counts letters from a to f, or is negative after any other.
  let hexLetters = 0;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 32;
    const kind = CLASSES[code] === UNKNOWN ? classify(code) : CLASSES[code];
    if (kind === LETTER || kind === DIGIT) {
      hash = mix(hash, LOWER_CASE[code] as number);
      hasDigit ||= kind === DIGIT;
      hexLetters = (code | 32) >= 97 && (code | 32) <= 102 ? hexLetters + 1 : -text.length;
      continue;
    }
    if (hash !== SEED) onWord(hash, hasDigit || hexLetters >= 4);
    hash = SEED;
    hasDigit = false;
    hexLetters = 0;
    if (kind === IDEOGRAPH) onWord(mix(SEED, code), false);
    else if (kind === SEPARATOR) onSeparator?.();
  }
}

function hashOf(text: string): number {
  let hash = SEED;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** The words that a page may only repeat from its address. */
function echoesOf(url: string): Set<number> {
  const echoes = new Set<number>();
  const once = decodeLeniently(url);
  readWords(`${url} ${once} ${decodeLeniently(once)}`, (word) => echoes.add(word));
  return echoes;
}

/** The hashes that a page at `url` would have if it held the words of a probe. */
export function hashesAt(
  url: string,
  { plain, linked }: NonNullable<Content['words']>,
): Omit<ContentHash, 'links'> {
  const echoes = echoesOf(url);
  const sum = (words: number[]): number =>
    words.reduce((total, word) => (echoes.has(word) ? total : (total + word) | 0), 0);
  return { text: sum(plain), linkText: sum(linked) };
}

/** A query often holds a random number. A long id from the page's own URL, such as a commit, names no other file. */
function fileOf(written: string, pageUrl: string): string {
  return written.replace(/[?#].*/s, '').replace(/[\da-f]{16,}/gi, (id) => (pageUrl.includes(id) ? '' : id));
}

/** Fingerprints a page. With `keepsWords`, the result can be compared with pages at other addresses. */
export function contentOf(
  html: string,
  links: FoundLink[],
  url: string,
  keepsWords: boolean,
): { content: Content; hash: ContentHash } {
  const echoes = echoesOf(url);
  const content: Content = { blocks: [], words: keepsWords ? { plain: [], linked: [] } : undefined };
  const hash: ContentHash = { text: 0, linkText: 0, links: 0 };
  const known = new Set<number>();
  let [exact, reduced, words, isInLink] = [SEED, SEED, 0, false];

  const addBlock = (whole: number, own: number, size: number): void => {
    if (known.size < MOST_BLOCKS && !known.has(whole) && known.add(whole))
      content.blocks.push(whole, own, size);
  };
  const endBlock = (): void => {
    if (exact !== SEED) addBlock(exact, reduced, words);
    exact = reduced = SEED;
    words = 0;
  };
  const addWord = (word: number, hasDigit: boolean): void => {
    exact = mix(exact, word);
    if (hasDigit) return;
    content.words?.[isInLink ? 'linked' : 'plain'].push(word);
    if (echoes.has(word)) return;
    reduced = mix(reduced, word);
    words++;
    if (isInLink) hash.linkText = (hash.linkText + word) | 0;
    else hash.text = (hash.text + word) | 0;
  };
  const addText = (text: string): void => {
    readWords(text.includes('&') ? decodeHTML(text) : text, addWord, endBlock);
    endBlock();
  };

  let from = 0;
  MARKUP.lastIndex = 0;
  for (let tag; (tag = MARKUP.exec(html)); from = MARKUP.lastIndex) {
    if (tag.index > from) addText(html.slice(from, tag.index));
    if (tag[2]) isInLink = tag[2].length === 1;
  }
  addText(html.slice(from));

  const ownPath = pathAndQuery(url).replace(/\?.*/s, '');
  for (const { element, written } of links) {
    if (element !== 'a' && !EMBEDDING.has(element)) continue;
    const file = fileOf(written.text, url);
    if (element !== 'a' && !file.startsWith('data:')) addBlock(hashOf(file), hashOf(file), WORDS_OF_A_FILE);
    if (file !== ownPath) hash.links = (hash.links + hashOf(file)) | 0;
  }
  return { content, hash };
}
