import { crc32 } from 'node:zlib';
import type { ResolvedUrl } from '../uri/resolve.js';
import { Column, NONE } from './column.js';
import { TextList } from './text-list.js';

/**
 * Assigns each URL an integer id, counting from 0. It implements its own hash table, since a `Map` would keep the URLs
 * on the JavaScript heap.
 */
export class UrlIds {
  readonly #urls = new TextList();
  readonly #hashes = new Column(Uint32Array);
  /** The hash table, which uses linear probing. Its size is a power of two, and at most half of its slots are taken. */
  #slots = new Int32Array(1024).fill(NONE);

  get size(): number {
    return this.#urls.size;
  }

  /** Returns the id of a URL, and assigns a new id if the URL has none yet. */
  idOf(url: string): number {
    const hash = crc32(url);
    const slot = this.#slotOf(hash, url);
    if (this.#slots[slot] !== NONE) return this.#slots[slot] as number;
    const id = (this.#slots[slot] = this.#urls.push(url));
    this.#hashes.set(id, hash);
    if (this.size * 2 > this.#slots.length) this.#grow();
    return id;
  }

  find(url: string): number | undefined {
    const id = this.#slots[this.#slotOf(crc32(url), url)];
    return id === NONE ? undefined : id;
  }

  urlOf(id: number): ResolvedUrl {
    return this.#urls.at(id) as ResolvedUrl;
  }

  /** Sorts ids in place, by the text of their URLs. */
  sort(ids: number[]): number[] {
    return ids.sort((a, b) => this.#urls.compare(a, b));
  }

  /** Returns the slot that holds a URL, or else the free slot where it belongs. */
  #slotOf(hash: number, url?: string): number {
    const mask = this.#slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const id = this.#slots[slot] as number;
      if (id === NONE || (url !== undefined && this.#hashes.get(id) === hash && this.urlOf(id) === url))
        return slot;
    }
  }

  #grow(): void {
    this.#slots = new Int32Array(this.#slots.length * 2).fill(NONE);
    for (let id = 0; id < this.size; id++) this.#slots[this.#slotOf(this.#hashes.get(id))] = id;
  }
}
