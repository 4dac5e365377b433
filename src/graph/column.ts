type Numbers = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** The value that a column holds where there is no id or address. */
export const NONE = -1;

/** A column grows a chunk at a time, since copying one large array would need twice its memory. */
export const CHUNK_BITS = 14;
const CHUNK_SIZE = 1 << CHUNK_BITS;

/** One number for each URL, indexed by its id. It grows as needed. */
export class Column {
  readonly #type: new (length: number) => Numbers;
  readonly #unset: number;
  readonly #chunks: (Numbers | undefined)[] = [];

  /** `unset` is the value of an id that was never set. */
  constructor(type: new (length: number) => Numbers, unset = 0) {
    this.#type = type;
    this.#unset = unset;
  }

  get(id: number): number {
    const chunk = this.#chunks[id >> CHUNK_BITS];
    return chunk ? (chunk[id & (CHUNK_SIZE - 1)] as number) : this.#unset;
  }

  set(id: number, value: number): void {
    if (value === this.#unset && !this.#chunks[id >> CHUNK_BITS]) return;
    const chunk = (this.#chunks[id >> CHUNK_BITS] ??= new this.#type(CHUNK_SIZE).fill(this.#unset));
    chunk[id & (CHUNK_SIZE - 1)] = value;
  }
}
