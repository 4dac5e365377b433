import { isSetAside, type Answer } from '../model/answer.js';
import type { Arrival, Entry } from '../model/entry.js';
import type { PageResult } from '../model/task.js';
import { anatomyOf } from '../uri/anatomy.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { CrawlParts } from './parts.js';
import { isBelow } from './traps.js';

/** Answers that are held in memory until their depth has its turn. */
export const MOST_AHEAD = 256;
const MOST_FOUND = 2000;

/**
 * While a depth waits for its slowest page, requests pages that a later depth will most likely ask for.
 * It records and decides nothing, so the result is that of a crawl without it.
 */
export class Lookahead {
  readonly #parts: CrawlParts;
  readonly #fetch: (url: ResolvedUrl) => Promise<PageResult>;
  readonly #ahead = new Map<string, Promise<PageResult>>();
  /** What the pages that were requested early link to. */
  readonly #found: Entry[] = [];
  /** The next of the frontier's later pages, while a depth is ending. */
  #waiting: Iterator<Entry> | undefined;
  #underWay = 0;

  constructor(parts: CrawlParts, fetch: (url: ResolvedUrl) => Promise<PageResult>) {
    this.#fetch = fetch;
    this.#parts = parts;
  }

  /** Its answer, if that was asked for early. */
  take({ url, expect }: Entry): Promise<PageResult> | undefined {
    const result = this.#ahead.get(url);
    this.#ahead.delete(url);
    return expect === 'page' ? result : undefined;
  }

  /** Waits for the requests of `wave`, and uses the connections that they leave idle. */
  async during(wave: Arrival): Promise<void> {
    const { inFlight, store, options } = this.#parts;
    try {
      await inFlight.waitWhile(() => {
        if (inFlight.size > 0 && inFlight.size <= options.concurrency && this.#hasRoom) {
          this.#waiting = store.frontier.pagesAfter(wave, MOST_AHEAD).values();
          this.#fill();
        }
        return inFlight.size > 0;
      });
    } finally {
      this.#waiting = undefined;
    }
  }

  get #hasRoom(): boolean {
    return this.#underWay < this.#parts.options.concurrency && this.#ahead.size < MOST_AHEAD;
  }

  #fill(): void {
    const { inFlight, store, refusals } = this.#parts;
    while (this.#waiting && !inFlight.signal.aborted && this.#hasRoom) {
      const stored = this.#waiting.next().value as Entry | undefined;
      const entry = stored ?? this.#found.shift();
      if (!entry) return;
      if (this.#ahead.has(entry.url) || anatomyOf(entry.url)) continue;
      const isCertain = stored
        ? vouchesForLinks(entry.referrer, store.urls.entryOf(entry.referrer)?.answer)
        : !store.urls.entryOf(entry.url) && !isBelow(entry.url, entry.referrer);
      if (isCertain && !refusals.refusalOf(entry)) this.#start(entry);
    }
  }

  #start(entry: Entry): void {
    const result = this.#request(entry);
    this.#ahead.set(entry.url, result);
    this.#underWay++;
    // A failure surfaces when the page has its turn.
    void result.then(
      () => {
        this.#underWay--;
        this.#fill();
      },
      () => {},
    );
  }

  async #request({ url, depth }: Entry): Promise<PageResult> {
    const result = await this.#fetch(url);
    const { targets = [], expects = [] } = (vouchesForLinks(url, result.answer) && result.links) || {};
    for (const [index, expect] of expects.entries())
      if (expect === 'page' && this.#found.length < MOST_FOUND)
        this.#found.push({
          url: targets[index] as ResolvedUrl,
          expect,
          depth: depth + 1,
          hops: 0,
          referrer: url,
        });
    return result;
  }
}

/** What lies behind any other page may be sampled. */
function vouchesForLinks(url: string, answer: Answer | undefined): boolean {
  return answer !== undefined && !isSetAside(url, answer) && answer.looksLike !== 'login';
}
