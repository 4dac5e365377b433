import { expectsPage, type PageResult } from '../document/task.js';
import type { Discovery, Entry } from '../graph/entry.js';
import type { InFlight } from './in-flight.js';

/** This many requests per connection are enough to keep several hosts busy, and few enough to keep memory flat. */
const REQUESTS_PER_CONNECTION = 4;
/** Answers are recorded in order, so this many may wait in memory for a slow one. */
const MOST_UNRECORDED = 512;
/** At most this many answers to early requests may wait in memory until the crawl reaches their depth. */
export const MOST_EARLY = 256;

/** What the scheduler needs from the crawl. */
export interface Work {
  fetch(request: Pick<Discovery, 'url' | 'expect'>): Promise<PageResult>;
  record(entry: Entry, result: PageResult): void;
  /**
   * The scheduler calls this for each answer that cannot be recorded yet, since its links show what the crawl will
   * request next.
   */
  preview(page: Discovery, result: PageResult): void;
  /** Returns how many early requests the rate limit has room for. */
  spareRequests(): number;
}

interface Turn {
  entry: Entry;
  result?: PageResult;
}

/**
 * Sends the requests of a crawl, and records their answers in the order of the crawl, whatever order they arrive in.
 * While one depth waits for a slow page, idle connections request pages of later depths. These are the early requests.
 * Their answers are journaled at once but recorded only when their turn comes, so they do not change the result.
 */
export class Scheduler {
  /** How many of the unrecorded requests may turn out to be pages. */
  unrecordedPages = 0;
  readonly #inFlight: InFlight;
  readonly #concurrency: number;
  readonly #work: Work;
  readonly #turns: Turn[] = [];
  readonly #early = new Map<string, Promise<PageResult>>();
  #earlyUnderWay = 0;
  /** While a depth is ending, this returns the next page that a later depth will probably want. */
  #predict: (() => Discovery | undefined) | undefined;

  constructor(inFlight: InFlight, concurrency: number, work: Work) {
    this.#inFlight = inFlight;
    this.#concurrency = concurrency;
    this.#work = work;
  }

  get unrecorded(): number {
    return this.#turns.length;
  }

  get isFull(): boolean {
    return (
      this.#inFlight.size >= this.#concurrency * REQUESTS_PER_CONNECTION || this.unrecorded >= MOST_UNRECORDED
    );
  }

  hasRequestedEarly(url: string): boolean {
    return this.#early.has(url);
  }

  /** Fetches an entry's answer, and records it once the answers to all earlier requests are recorded. */
  async request(entry: Entry, answer = this.#answerTo(entry)): Promise<PageResult> {
    const turn: Turn = { entry };
    this.#turns.push(turn);
    if (expectsPage(entry.expect)) this.unrecordedPages++;
    const result = await answer;
    this.#inFlight.signal.throwIfAborted();
    turn.result = result;
    if (this.#turns[0] !== turn) this.#work.preview(entry, result);
    const firstOpen = this.#turns.findIndex((other) => !other.result);
    this.#record(firstOpen < 0 ? this.unrecorded : firstOpen);
    return result;
  }

  /**
   * Waits for the requests that are under way. Meanwhile it sends early requests for the pages that `predict` returns.
   */
  async finishWave(predict?: () => Discovery | undefined): Promise<void> {
    this.#predict = predict;
    try {
      await this.#inFlight.waitWhile(() => {
        this.#requestEarly();
        return this.#inFlight.size > 0;
      });
    } finally {
      this.#predict = undefined;
    }
  }

  /** Records every answer that has arrived, so that a stopped crawl also reports those that waited for a slower one. */
  recordWhatArrived(): void {
    this.#record(this.unrecorded);
  }

  #record(count: number): void {
    for (const { entry, result } of this.#turns.splice(0, count)) {
      if (expectsPage(entry.expect)) this.unrecordedPages--;
      if (result) this.#work.record(entry, result);
    }
  }

  #answerTo(entry: Entry): Promise<PageResult> {
    const early = this.#early.get(entry.url);
    this.#early.delete(entry.url);
    return (entry.expect === 'page' && early) || this.#work.fetch(entry);
  }

  /** An early request takes only a connection and a share of the rate limit that the current depth leaves unused. */
  get #hasRoomForEarly(): boolean {
    const { size, signal } = this.#inFlight;
    const room = Math.min(this.#concurrency - size, this.#work.spareRequests());
    return size > 0 && !signal.aborted && this.#earlyUnderWay < room && this.#early.size < MOST_EARLY;
  }

  #requestEarly(): void {
    for (let page; this.#hasRoomForEarly && (page = this.#predict?.());) {
      const answer = this.#work.fetch(page);
      this.#early.set(page.url, answer);
      this.#earlyUnderWay++;
      answer.then(this.#afterEarly.bind(this, page), (error: unknown) => this.#inFlight.stop(error));
    }
  }

  #afterEarly(page: Discovery, result: PageResult): void {
    this.#earlyUnderWay--;
    this.#work.preview(page, result);
    this.#requestEarly();
  }
}
