import { Buffer, isUtf8 } from 'node:buffer';

/** What windows-1252 shows for the bytes 0x80 to 0x9F. */
const HIGH_BYTES = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const TRAIL = `[\\x80-\\xbf${HIGH_BYTES}]`;
// To spare real words, only the lead bytes of common scripts match. A Czech "íž" or "áš" before another š or ž
// is not taken for garbled text.
const GARBLED = new RegExp(`[ÂÃÄÅÎÏÐÑ×ØÙ]${TRAIL}|[à-ï](?![šž]{2})${TRAIL}{2}|ð${TRAIL}{3}`, 'g');

/** Repairs UTF-8 that was read as windows-1252 or Latin-1, so that `cafÃ©` becomes `café`. */
export function undoMojibake(text: string): string {
  return text.replace(GARBLED, (garbled) => {
    const bytes = Buffer.from(
      Array.from(garbled, (character) =>
        HIGH_BYTES.includes(character) ? 0x80 + HIGH_BYTES.indexOf(character) : character.charCodeAt(0),
      ),
    );
    return isUtf8(bytes) ? bytes.toString() : garbled;
  });
}
