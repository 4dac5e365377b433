import type { Options } from '../../config/options.js';
import { failed, type Answer } from '../../document/answer.js';
import type { Reason, ReasonCode } from '../../messages/reasons.js';
import { isLoopback } from '../../uri/resolve.js';
import { Pace } from '../pace.js';
import type { ExternalReply } from './ask.js';

const AT_ONCE = 3;
const DEFAULT_RATE = 5;
const LONGEST_WAIT_MS = 30_000;
const FIRST_WAIT_MS = 1000;
const REFUSALS_BEFORE_GIVING_UP = 3;

/** The failures that are worth a retry, since the next connection may succeed. */
const PASSING: ReasonCode[] = ['connection_reset', 'connection_closed', 'lookup_failed'];

/**
 * One external host. It gets a few requests at a time, and no more once it keeps refusing them, keeps timing out or
 * asks for a long wait.
 */
export class ExternalHost {
  readonly #pace: Pace;
  readonly #retries: number;
  readonly #signal: AbortSignal;
  #refusalsInARow = 0;
  #givenUp: Reason | undefined;

  constructor(hostname: string, { concurrency, rate, retries }: Options, signal: AbortSignal) {
    const usual = isLoopback(hostname) ? Infinity : DEFAULT_RATE;
    this.#pace = new Pace(Math.min(concurrency, AT_ONCE), Math.min(rate ?? Infinity, usual));
    this.#retries = retries;
    this.#signal = signal;
  }

  request(send: () => Promise<ExternalReply>): Promise<Answer> {
    return this.#pace.limit(async () => {
      let last: Answer | undefined;
      for (let retries = 0; ; retries++) {
        const startedAt = this.#givenUp ? 0 : await this.#pace.turn(this.#signal);
        if (this.#givenUp) return last ?? failed({ code: 'host_given_up', because: this.#givenUp });
        const { answer, retryAfterMs: wait = FIRST_WAIT_MS * 2 ** retries } = await send();
        const isThrottled = (last = answer).status === 429;
        const isLastTry = retries >= this.#retries;
        if (!isThrottled) this.#pace.recover();
        else if (wait > LONGEST_WAIT_MS) this.#givenUp = answer.reason;
        else {
          this.#pace.slowDown(startedAt);
          this.#pace.pause(wait);
        }
        if (isLastTry || !(isThrottled || PASSING.some((code) => code === answer.reason?.code)))
          return this.#noted(answer);
      }
    });
  }

  #noted(answer: Answer): Answer {
    const isRefusal = answer.status === 429 || answer.reason?.code === 'timeout';
    this.#refusalsInARow = isRefusal ? this.#refusalsInARow + 1 : 0;
    if (this.#refusalsInARow >= REFUSALS_BEFORE_GIVING_UP) this.#givenUp = answer.reason;
    return answer;
  }
}
