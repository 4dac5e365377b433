import { Spool } from '../disk/spool.js';
import { addTo } from '../maps.js';
import { Column, NONE } from './column.js';

/** Data about URLs that is kept outside memory, as JSON. A URL can have any number of records, and most have one. */
export class Records<Data> {
  readonly #spool = new Spool();
  readonly #first = new Column(Float64Array, NONE);
  readonly #later = new Map<number, number[]>();

  has(id: number): boolean {
    return this.#first.get(id) !== NONE;
  }

  add(id: number, data: Data): void {
    const address = this.#spool.append(JSON.stringify(data));
    if (this.has(id)) addTo(this.#later, id, address);
    else this.#first.set(id, address);
  }

  /** Each call returns a new object, which the caller may change. */
  first(id: number): Data | undefined {
    return this.has(id) ? this.#read(this.#first.get(id)) : undefined;
  }

  /** Yields a URL's records in the order in which they were added. */
  *all(id: number): Generator<Data> {
    if (!this.has(id)) return;
    yield this.#read(this.#first.get(id));
    for (const address of this.#later.get(id) ?? []) yield this.#read(address);
  }

  delete(id: number): void {
    this.#first.set(id, NONE);
    this.#later.delete(id);
  }

  close(): void {
    this.#spool.close();
  }

  #read(address: number): Data {
    return JSON.parse(this.#spool.read(address)) as Data;
  }
}
