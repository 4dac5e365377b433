import { detached } from '../strings.js';
import { Records } from './records.js';

/**
 * Most links repeat a fragment, so fragments are deduplicated in memory. They are written out once there are this many.
 */
const HELD_FRAGMENTS = 100_000;
const HELD_TARGETS = 10_000;

/** The distinct fragments in the links to each URL. */
export class LinkedFragments {
  readonly #saved = new Records<string[]>();
  readonly #held = new Map<number, Set<string>>();
  #heldSize = 0;

  add(id: number, fragments: string[]): void {
    let held = this.#held.get(id);
    if (!held) this.#held.set(id, (held = new Set()));
    for (const fragment of fragments) {
      if (held.has(fragment)) continue;
      held.add(detached(fragment));
      this.#heldSize++;
    }
    if (this.#heldSize < HELD_FRAGMENTS && this.#held.size < HELD_TARGETS) return;
    for (const [target, own] of this.#held) this.#saved.add(target, [...own]);
    this.#held.clear();
    this.#heldSize = 0;
  }

  has(id: number): boolean {
    return this.#held.has(id) || this.#saved.has(id);
  }

  get(id: number): string[] {
    const held = [...(this.#held.get(id) ?? [])];
    return this.#saved.has(id) ? [...new Set([...this.#saved.all(id), held].flat())] : held;
  }

  close(): void {
    this.#saved.close();
  }
}
