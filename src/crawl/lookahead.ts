import { type Arrival, type Entry } from '../model/entry.js';
import type { PageResult } from '../model/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { CrawlParts } from './parts.js';
import type { TrapBudget } from './traps/budget.js';
import type { TextHistory } from './traps/text-history.js';

/** Answers that are held in memory until their depth has its turn. */
export const MOST_AHEAD = 256;
const MOST_FOUND = 2000;
const MOST_DOUBTFUL = 16;

/**
 * While a depth waits for its slowest page, requests pages that a later depth will most likely ask for.
 * It records and decides nothing, so the result is that of a crawl without it.
 */
export class Lookahead {
  readonly #parts: CrawlParts;
  readonly #budget: TrapBudget;
  readonly #history: TextHistory;
  readonly #fetch: (url: ResolvedUrl) => Promise<PageResult>;
  readonly #ahead = new Map<string, Promise<PageResult>>();
  /** What the pages that were requested early link to. */
  readonly #found: Entry[] = [];
  /** The next of the frontier's later pages, while a depth is ending. */
  #waiting: Iterator<Entry> | undefined;
  #underWay = 0;
  /** How many of the answers that were requested early may turn out to be over the trap budget. */
  readonly #doubtful = new Set<string>();

  constructor(
    parts: CrawlParts,
    budget: TrapBudget,
    history: TextHistory,
    fetch: (url: ResolvedUrl) => Promise<PageResult>,
  ) {
    this.#budget = budget;
    this.#history = history;
    this.#fetch = fetch;
    this.#parts = parts;
  }

  /** Its answer, if that was asked for early. */
  take({ url, expect }: Entry): Promise<PageResult> | undefined {
    const result = this.#ahead.get(url);
    this.#ahead.delete(url);
    this.#doubtful.delete(url);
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
      const isKnown = this.#ahead.has(entry.url) || (!stored && store.urls.entryOf(entry.url) !== undefined);
      if (isKnown || refusals.refusalOf(entry)) continue;
      if (!this.#budget.seemsFree(entry)) {
        if (this.#doubtful.size >= MOST_DOUBTFUL) continue;
        this.#doubtful.add(entry.url);
      }
      this.#start(entry);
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

  async #request(entry: Entry): Promise<PageResult> {
    const result = await this.#fetch(entry.url);
    this.noteLinks(entry, result);
    return result;
  }

  /** Notes the links of a page whose answer has come, but is not yet recorded. */
  noteLinks(entry: Entry, { answer, content, links }: PageResult): void {
    if (!content || !links || this.#found.length >= MOST_FOUND) return;
    const newWords = this.#history.newWordsIn(content);
    const { url, depth } = entry;
    const linker = this.#budget.linkerOf(entry, { ...answer, newWords });
    for (const [index, expect] of links.expects.entries())
      if (expect === 'page')
        this.#found.push({
          url: links.targets[index] as ResolvedUrl,
          expect,
          depth: depth + 1,
          hops: 0,
          referrer: url,
          linker,
        });
  }
}
