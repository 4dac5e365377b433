import { compactCopy } from '../strings.js';
import type { ResolvedUrl } from '../uri/resolve.js';

/** Gives each URL an integer id, counting from 0. */
export class UrlIds {
  readonly #ids = new Map<string, number>();
  readonly #urls: ResolvedUrl[] = [];

  get size(): number {
    return this.#urls.length;
  }

  /** Returns the id of a URL, which it gets now if it has none. */
  idOf(url: string): number {
    let id = this.#ids.get(url);
    if (id === undefined) {
      const copy = compactCopy(url) as ResolvedUrl;
      this.#ids.set(copy, (id = this.#urls.push(copy) - 1));
    }
    return id;
  }

  find(url: string): number | undefined {
    return this.#ids.get(url);
  }

  urlOf(id: number): ResolvedUrl {
    return this.#urls[id] as ResolvedUrl;
  }
}
