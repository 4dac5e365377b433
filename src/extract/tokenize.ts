import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';

interface Cursor {
  buffer: string;
  index: number;
}

/**
 * The tokenizer skips text and attribute values with a loop over characters. As it gets a whole page at once,
 * `indexOf` does the same much faster. Should htmlparser2 rename the method, its own loop is back in use.
 */
class WholePageTokenizer extends Tokenizer {}
Object.assign(WholePageTokenizer.prototype, {
  fastForwardTo(this: Cursor, code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  },
});

/** Entities are decoded later, for the few values that matter, with their offsets. */
export function tokenizeHtml(source: string, callbacks: TokenizerCallbacks): void {
  const tokenizer = new WholePageTokenizer({ decodeEntities: false }, callbacks);
  tokenizer.write(source);
  tokenizer.end();
}
