// Splits text into words and hashes each. This loop reads every character of every page, so it uses one table.

/** An entry of the table holds a character's lower case in its low 16 bits, and these flags above them. */
const KNOWN = 1 << 16;
const IN_WORD = 1 << 17;
const DIGIT = 1 << 18;
const NOT_HEX = 1 << 19;
const IDEOGRAPH = 1 << 20;
const SEPARATOR = 1 << 21;
const TABLE = new Int32Array(0x10000);

/** A part of a UUID may happen to have no digit, so this many letters from a to f count as a number. */
const LETTERS_OF_A_NUMBER = 4;

export const SEED = 0x811c9dc5 | 0;

/** One step of the FNV-1a hash, with a shift that also mixes whole words well. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x01000193);
  return product ^ (product >>> 15);
}

function flagsOf(character: string): number {
  // These scripts put no spaces between words, so each character counts as one.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(character)) return IDEOGRAPH;
  if (/\p{N}/u.test(character)) return IN_WORD | DIGIT;
  if (/[\p{L}\p{M}]/u.test(character)) return /[a-f]/i.test(character) ? IN_WORD : IN_WORD | NOT_HEX;
  // A separator ends a block, so that a list of chosen filters in a new order is not new text.
  return /[,;|·•›»、，]/.test(character) ? SEPARATOR : 0;
}

function learn(code: number): number {
  const character = String.fromCharCode(code);
  return (TABLE[code] = KNOWN | flagsOf(character) | character.toLowerCase().charCodeAt(0));
}

export interface WordSink {
  addWord(hash: number, isNumber: boolean): void;
  endBlock(): void;
}

/** Passes each word between two offsets of a text to `sink`, and ends a block at each separator and at the end. */
export function readWords(text: string, start: number, end: number, sink: WordSink): void {
  const table = TABLE;
  for (let index = start; index < end;) {
    const wordStart = index;
    let hash = SEED;
    let flags = 0;
    let entry = 0;
    for (; index < end; index++) {
      const code = text.charCodeAt(index);
      entry = table[code] || learn(code);
      if ((entry & IN_WORD) === 0) break;
      hash = mix(hash, entry & 0xffff);
      flags |= entry;
    }
    if (flags !== 0)
      sink.addWord(
        hash,
        (flags & DIGIT) !== 0 || ((flags & NOT_HEX) === 0 && index - wordStart >= LETTERS_OF_A_NUMBER),
      );
    if (entry & IDEOGRAPH) sink.addWord(mix(SEED, entry & 0xffff), false);
    else if (entry & SEPARATOR) sink.endBlock();
    index++;
  }
  sink.endBlock();
}
