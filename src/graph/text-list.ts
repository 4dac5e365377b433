import { Column } from './column.js';

/**
 * A list of strings, kept as bytes outside the JavaScript heap. A string on the heap takes about three times the
 * memory, and one that was cut from a page would keep the whole page alive.
 */
export class TextList {
  size = 0;
  #bytes = Buffer.alloc(0);
  /** Each text ends where the next one starts. */
  readonly #starts = new Column(Uint32Array);

  /** Returns the index of the new text. */
  push(text: string): number {
    const start = this.#starts.get(this.size);
    const end = start + Buffer.byteLength(text);
    if (end > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.ceil(end * 1.25) + 65_536);
    this.#bytes.write(text, start);
    this.#starts.set(this.size + 1, end);
    return this.size++;
  }

  at(index: number): string {
    return this.#bytes.toString('utf8', this.#starts.get(index), this.#starts.get(index + 1));
  }

  /** Orders two texts by their bytes, which for URLs is the order of their text. */
  compare(a: number, b: number): number {
    const [bytes, starts] = [this.#bytes, this.#starts];
    const [startA, startB] = [starts.get(a), starts.get(b)];
    const [lengthA, lengthB] = [starts.get(a + 1) - startA, starts.get(b + 1) - startB];
    for (let offset = 0; offset < lengthA && offset < lengthB; offset++) {
      const order = (bytes[startA + offset] as number) - (bytes[startB + offset] as number);
      if (order !== 0) return order;
    }
    return lengthA - lengthB;
  }
}
