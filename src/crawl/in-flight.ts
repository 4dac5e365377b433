import { setMaxListeners } from 'node:events';
import { interruption, Stop } from '../stop.js';

/** The work that is under way, and the one signal that ends it. */
export class InFlight {
  size = 0;
  readonly #abort = new AbortController();
  #wake: (() => void) | undefined;

  constructor(interrupt: AbortSignal | undefined) {
    const own = this.#abort.signal;
    setMaxListeners(0, own);
    own.addEventListener('abort', () => this.#wake?.());
    if (interrupt?.aborted) this.stop(interruption());
    interrupt?.addEventListener('abort', () => this.stop(interruption()), { once: true, signal: own });
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** Stops the work. If this is called several times, the first reason is kept. */
  stop(reason: unknown): void {
    this.#abort.abort(reason);
  }

  start(work: Promise<void>): void {
    this.size++;
    void work
      .catch((error: unknown) => this.stop(error))
      .finally(() => {
        this.size--;
        this.#wake?.();
      });
  }

  /** Waits while `condition` holds. Throws the reason once the work is stopped. */
  async waitWhile(condition: () => boolean): Promise<void> {
    while (!this.signal.aborted && condition()) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.signal.throwIfAborted();
  }

  /** Waits until fewer than `limit` pieces of work are under way. */
  fewerThan(limit: number): Promise<void> {
    return this.waitWhile(() => this.size >= limit);
  }

  drain(): Promise<void> {
    return this.fewerThan(1);
  }

  /** Returns the `Stop` that ended the work, or undefined if it was not stopped. Any other reason is thrown. */
  stopped(): Stop | undefined {
    const reason: unknown = this.signal.reason;
    if (reason === undefined || reason instanceof Stop) return reason;
    throw reason as Error;
  }

  /**
   * Runs `work` until it ends or is stopped, and returns the `Stop` if there is one. Whatever is still in flight after
   * a stop is abandoned.
   */
  async untilStopped(work: () => Promise<void>): Promise<Stop | undefined> {
    await work().catch((error: unknown) => this.stop(error));
    return this.stopped();
  }
}
