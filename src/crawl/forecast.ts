import type { PageResult } from '../document/task.js';
import type { Discovery } from '../graph/entry.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { CrawlParts } from './parts.js';
import type { TrapBudget } from './traps/budget.js';
import type { TextHistory } from './traps/text-history.js';

const MOST_PREVIEWED = 2000;
/** At most this many early requests may turn out to be over the trap budget, and so be wasted. */
const MOST_DOUBTFUL = 16;

/**
 * Predicts the pages that a later depth will request, so that they can be requested early. It does not affect which
 * pages the crawl records.
 */
export class Forecast {
  readonly #parts: CrawlParts;
  readonly #budget: TrapBudget;
  readonly #history: TextHistory;
  /** The links of pages that have answered, and are not yet recorded. */
  readonly #previewed: Discovery[] = [];
  #doubtful: string[] = [];

  constructor(parts: CrawlParts, budget: TrapBudget, history: TextHistory) {
    this.#parts = parts;
    this.#budget = budget;
    this.#history = history;
  }

  preview(page: Discovery, { answer, content, links }: PageResult): void {
    if (!content || !links || this.#previewed.length >= MOST_PREVIEWED) return;
    const urls = links.targets.filter((url, index) => links.expects[index] === 'page' && !this.#isKnown(url));
    if (urls.length === 0) return;
    const referrerKind = this.#budget.referrerKindOf(page, {
      ...answer,
      newWords: this.#history.newWordsIn(content),
    });
    for (const url of urls)
      this.#previewed.push({
        url,
        expect: 'page',
        depth: page.depth + 1,
        hops: 0,
        referrer: page.url,
        referrerKind,
      });
  }

  /** Returns a function that picks the next page that is deeper than `depth` and has not been requested yet. */
  after(depth: number, isRequested: (url: string) => boolean): () => Discovery | undefined {
    const { frontier, refusals } = this.#parts;
    this.#doubtful = this.#doubtful.filter(isRequested);
    return () => {
      for (let page; (page = frontier.nextPageAfter(depth) ?? this.#nextPreviewed());) {
        if (isRequested(page.url) || refusals.refusalOf(page)) continue;
        if (this.#budget.seemsFree(page)) return page;
        if (this.#doubtful.length >= MOST_DOUBTFUL) continue;
        this.#doubtful.push(page.url);
        return page;
      }
      return undefined;
    };
  }

  #nextPreviewed(): Discovery | undefined {
    let page = this.#previewed.shift();
    while (page && this.#isKnown(page.url)) page = this.#previewed.shift();
    return page;
  }

  #isKnown(url: ResolvedUrl): boolean {
    const { graph } = this.#parts;
    const id = graph.urls.find(url);
    return id !== undefined && graph.isEntry(id);
  }
}
