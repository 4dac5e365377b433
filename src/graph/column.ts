type Numbers = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** The value that a column holds where there is no id or address. */
export const NONE = -1;

/** One number for each URL, indexed by its id. It grows as needed. */
export class Column {
  readonly #type: new (length: number) => Numbers;
  readonly #unset: number;
  #values: Numbers;

  /** `unset` is the value of an id that was never set. */
  constructor(type: new (length: number) => Numbers, unset = 0) {
    this.#type = type;
    this.#unset = unset;
    this.#values = new type(0);
  }

  get(id: number): number {
    return id < this.#values.length ? (this.#values[id] as number) : this.#unset;
  }

  set(id: number, value: number): void {
    if (id >= this.#values.length) {
      if (value === this.#unset) return;
      const values = new this.#type(Math.ceil(id * 1.25) + 1024).fill(this.#unset, this.#values.length);
      values.set(this.#values);
      this.#values = values;
    }
    this.#values[id] = value;
  }
}
