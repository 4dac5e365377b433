import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';

const FIRST_SLOWDOWN_MS = 200;
const SLOWEST_MS = 5000;
const RECOVERY = 0.9;
const LONGEST_SLEEP_MS = 60_000;

/** How many requests one host gets at a time, and how far apart they start. */
export class Pace {
  readonly limit: LimitFunction;
  /** How many requests wait for the rate limit. */
  #waiting = 0;
  #gap: number;
  #slowedGap = 0;
  #slowedAt = -Infinity;
  #lastStart = -Infinity;
  #pausedUntil = 0;

  constructor(concurrency: number, requestsPerSecond: number) {
    this.limit = pLimit(concurrency);
    this.#gap = 1000 / requestsPerSecond;
  }

  /** The number of milliseconds until the next request may start. */
  get wait(): number {
    return (
      Math.max(this.#lastStart + Math.max(this.#gap, this.#slowedGap), this.#pausedUntil) - performance.now()
    );
  }

  /** How many requests could be added now without delaying others by more than one turn. */
  get spareRequests(): number {
    if (this.#waiting > 0) return 0;
    return this.#gap > 0 || this.#slowedGap > 0 ? 1 : Infinity;
  }

  /** Waits until a request may start, and returns that time. */
  async turn(signal: AbortSignal): Promise<number> {
    this.#waiting++;
    try {
      while (this.wait > 0) await sleep(Math.min(this.wait, LONGEST_SLEEP_MS), undefined, { signal });
    } finally {
      this.#waiting--;
    }
    signal.throwIfAborted();
    return (this.#lastStart = performance.now());
  }

  /** Sets the least time between requests, as `Crawl-delay` asks. */
  keepApart(milliseconds: number): void {
    this.#gap = Math.max(this.#gap, milliseconds);
  }

  /** Holds back all requests for a time, as `Retry-After` asks. */
  pause(milliseconds: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + milliseconds);
  }

  /** Halves the rate. Requests that were already under way at the last slowdown do not slow it down again. */
  slowDown(requestStartedAt: number): void {
    if (requestStartedAt < this.#slowedAt) return;
    this.#slowedAt = performance.now();
    this.#slowedGap = Math.min(SLOWEST_MS, Math.max(FIRST_SLOWDOWN_MS, 2 * this.#slowedGap, 2 * this.#gap));
  }

  recover(): void {
    this.#slowedGap = this.#slowedGap < 1 ? 0 : this.#slowedGap * RECOVERY;
  }
}
