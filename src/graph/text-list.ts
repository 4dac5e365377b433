import { CHUNK_BITS, Column } from './column.js';

/**
 * A list of strings, kept as bytes outside the JavaScript heap. A string on the heap takes about three times the
 * memory, and one that was cut from a page would keep the whole page alive.
 */
export class TextList {
  size = 0;
  /** Each buffer holds the texts of one chunk of a column. */
  readonly #buffers: Buffer[] = [];
  /** A text starts where the one before it in the same buffer ends. */
  readonly #ends = new Column(Uint32Array);

  /** Returns the index of the new text. */
  push(text: string): number {
    const index = this.size++;
    const start = this.#startOf(index);
    const end = start + Buffer.byteLength(text);
    let bytes = this.#buffers[index >> CHUNK_BITS] ?? Buffer.alloc(0);
    if (end > bytes.length) bytes = Buffer.concat([bytes], Math.ceil(end * 1.125) + 16_384);
    (this.#buffers[index >> CHUNK_BITS] = bytes).write(text, start);
    this.#ends.set(index, end);
    return index;
  }

  at(index: number): string {
    return this.#bufferOf(index).toString('utf8', this.#startOf(index), this.#ends.get(index));
  }

  /** Orders two texts by their bytes, which for URLs is the order of their text. */
  compare(a: number, b: number): number {
    const [bytesA, bytesB] = [this.#bufferOf(a), this.#bufferOf(b)];
    const [startA, startB] = [this.#startOf(a), this.#startOf(b)];
    const [lengthA, lengthB] = [this.#ends.get(a) - startA, this.#ends.get(b) - startB];
    for (let offset = 0; offset < lengthA && offset < lengthB; offset++) {
      const order = (bytesA[startA + offset] as number) - (bytesB[startB + offset] as number);
      if (order !== 0) return order;
    }
    return lengthA - lengthB;
  }

  #bufferOf(index: number): Buffer {
    return this.#buffers[index >> CHUNK_BITS] as Buffer;
  }

  #startOf(index: number): number {
    return (index - 1) >> CHUNK_BITS === index >> CHUNK_BITS ? this.#ends.get(index - 1) : 0;
  }
}
