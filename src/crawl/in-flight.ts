import { setMaxListeners } from 'node:events';
import { interruption, Stop } from '../model/stop.js';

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

  /** The first reason counts. */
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

  drain(): Promise<void> {
    return this.waitWhile(() => this.size > 0);
  }

  /** Runs `work` to its end, or to a `Stop`, which it gives. Whatever is left in flight is abandoned. */
  async untilStopped(work: () => Promise<void>): Promise<Stop | undefined> {
    try {
      await work();
      return undefined;
    } catch (error) {
      const reason: unknown = this.signal.aborted ? this.signal.reason : error;
      if (reason instanceof Stop) return reason;
      throw reason;
    } finally {
      this.stop(new Error('The run is over.'));
    }
  }
}
