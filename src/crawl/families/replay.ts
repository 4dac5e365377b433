import type { Entry } from '../../model/entry.js';

/** What a replay drives. */
export interface Rounds {
  /** Gives whether the entry has to wait for another round. */
  mustWait(entry: Entry): boolean;
  endRound(): void;
}

function compareWaves(a: Entry, b: Entry): number {
  return a.depth - b.depth || a.hops - b.hops;
}

/**
 * Puts the answers of an earlier run through the rounds again. That run may have ended in the middle of a depth,
 * whose answers therefore take their turns among the URLs that still wait.
 */
export class Replay {
  readonly #rounds: Rounds;
  /** Those of one depth that have not had their turn in this round, the first last. */
  #ahead: Entry[] = [];
  readonly #deferred: Entry[] = [];
  #isUnderWay = false;

  /** `answered` are in the order of the crawl. */
  constructor(rounds: Rounds, answered: Iterable<Entry> = []) {
    this.#rounds = rounds;
    for (const entry of answered) {
      if (this.#deferred[0] && compareWaves(entry, this.#deferred[0]) > 0) this.finish();
      this.#deferred.push(entry);
    }
  }

  /** Call before a waiting URL has its turn. */
  catchUpWith(entry: Entry): void {
    const own = this.#ahead[0] ?? this.#deferred[0];
    if (!own || compareWaves(entry, own) < 0) return;
    if (compareWaves(entry, own) > 0) this.finish();
    else this.#advance(entry.url);
  }

  /** Call before a round ends. */
  completeRound(): void {
    if (this.#isUnderWay) this.#advance();
    this.#isUnderWay = false;
  }

  /** Goes through what is left by itself. */
  finish(): void {
    while (this.#ahead.length + this.#deferred.length > 0) {
      this.#advance();
      this.#isUnderWay = false;
      this.#rounds.endRound();
    }
  }

  #advance(until?: string): void {
    if (!this.#isUnderWay) this.#ahead = this.#deferred.splice(0).reverse();
    this.#isUnderWay = true;
    for (let next; (next = this.#ahead.at(-1)); this.#ahead.pop()) {
      if (until !== undefined && next.url >= until) return;
      if (this.#rounds.mustWait(next)) this.#deferred.push(next);
    }
  }
}
