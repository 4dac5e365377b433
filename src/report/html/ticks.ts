import type { DataIssue } from './data.js';

/** The places that the reader has ticked off. A link issue's id stands for all its places, and `id:3` for one. */
export class Ticks {
  readonly #keys: Set<string>;

  constructor(stored = '') {
    this.#keys = new Set(stored.split(',').filter(Boolean));
  }

  toString(): string {
    return [...this.#keys].join();
  }

  has({ id }: DataIssue, place: number): boolean {
    return this.#keys.size > 0 && (this.#keys.has(id) || this.#keys.has(`${id}:${place}`));
  }

  hasAll({ id }: DataIssue): boolean {
    return this.#keys.has(id);
  }

  set(issue: DataIssue, places: number[], isDone: boolean): void {
    const { id } = issue;
    const all = Array.from({ length: issue.places.length / 4 }, (_, place) => place);
    const changed = new Set(places);
    const done = all.filter((place) => (changed.has(place) ? isDone : this.has(issue, place)));
    for (const key of [id, ...all.map((place) => `${id}:${place}`)]) this.#keys.delete(key);
    for (const key of done.length === all.length ? [id] : done.map((place) => `${id}:${place}`))
      this.#keys.add(key);
  }
}
