import { addTo } from '../../add-to.js';
import { readableAddress, withoutOrigin } from '../addresses.js';
import type { Page } from '../schema.js';
import type { Data, DataIssue, DataVariation } from './data.js';
import { LINK_FILTERS, queryFor, type Filters } from './state.js';

/** One occurrence of a link issue, with the variation that the link has there. */
export interface Spot {
  page: Page;
  line: number;
  column: number;
  variation: DataVariation;
}

/** A link issue, with those of its occurrences that pass the filters. */
export interface Match {
  issue: DataIssue;
  spots: [Spot, ...Spot[]];
}

export function nameOf({ file, url }: Page): string {
  return file ?? url;
}

export function pathOfListed({ url }: Page): string {
  return withoutOrigin(url).split('?', 1)[0] ?? '';
}

export function pagesIn(matches: Match[]): Set<Page> {
  const pages = new Set<Page>();
  for (const { spots } of matches) for (const { page } of spots) pages.add(page);
  return pages;
}

/**
 * Returns the traffic of the matches' pages, counting each page once, plus the traffic of their dead URLs. Returns
 * undefined if the run had no traffic files.
 */
export function trafficIn(matches: Match[]): number | undefined {
  const values = [
    ...Array.from(pagesIn(matches), ({ traffic }) => traffic),
    ...matches.map(({ issue }) => issue.ownTraffic),
  ];
  return values.reduce((sum, value) => (value === undefined ? sum : (sum ?? 0) + value), undefined);
}

/** Includes both forms of a URL, because people type the decoded form and paste the encoded one. */
function searchable(texts: (string | null | undefined)[]): string {
  return texts
    .flatMap((text) => (text ? (text.includes('%') ? [text, readableAddress(text)] : text) : []))
    .join('\n')
    .normalize()
    .toLowerCase();
}

const REMEMBERED_LISTS = 8;

/** The embedded data, with what views need to look things up and to filter. */
export class Catalogue {
  readonly data: Data;
  #done: ReadonlySet<string> = new Set();
  readonly #all: Match[];
  readonly #texts = new WeakMap<object, string>();
  readonly #recent = new Map<string, Match[]>();

  constructor(data: Data) {
    this.data = data;
    this.#all = data.issues.flatMap((issue) => {
      const spots: Spot[] = [];
      for (let at = 0; at < issue.places.length; at += 4) {
        const [index = 0, line = 0, column = 0, nth = 0] = issue.places.slice(at, at + 4);
        const [page, variation] = [data.pages[index], issue.variations[nth]];
        if (page && variation) spots.push({ page, line, column, variation });
      }
      return spots[0] ? [{ issue, spots: spots as Match['spots'] }] : [];
    });
  }

  /** The ids of the link issues that the reader has ticked off. */
  get done(): ReadonlySet<string> {
    return this.#done;
  }

  set done(ids: ReadonlySet<string>) {
    this.#done = ids;
    this.#recent.clear();
  }

  /** Returns whether the search matches `item`. `textsOf` returns the item's searchable texts. */
  finds({ q = '' }: Filters, item: object, textsOf: () => (string | null | undefined)[]): boolean {
    if (q.trim() === '') return true;
    if (!this.#texts.has(item)) this.#texts.set(item, searchable(textsOf()));
    return this.#texts.get(item)?.includes(q.trim().normalize().toLowerCase()) ?? false;
  }

  /** Returns the link issues that have at least one occurrence that passes every filter. */
  matches(filters: Filters): Match[] {
    const key = queryFor(filters);
    let found = this.#recent.get(key);
    if (found) return found;
    if (this.#recent.size >= REMEMBERED_LISTS) this.#recent.clear();
    found = this.#all.flatMap((match) => this.#narrowed(match, filters) ?? []);
    this.#recent.set(key, found);
    return found;
  }

  /** Whether a page passes the filters that are about pages. */
  shows(page: Page, filters: Filters): boolean {
    return this.#lies(page, filters) && this.#findsPage(page, filters);
  }

  /**
   * Returns the pages that have a matching link, each with its matches. If no link filter is set, the other checked
   * pages that pass the filters are included too.
   */
  pages(filters: Filters): Map<Page, Match[]> {
    const pages = new Map<Page, Match[]>();
    for (const match of this.matches(filters)) for (const page of pagesIn([match])) addTo(pages, page, match);
    if (LINK_FILTERS.every((name) => !filters[name]))
      for (const page of this.data.pages)
        if (page.outcome === 'checked' && !pages.has(page) && this.shows(page, filters)) pages.set(page, []);
    return pages;
  }

  #lies(page: Page, { section, page: name }: Filters): boolean {
    return (!section || pathOfListed(page).startsWith(section)) && (!name || nameOf(page) === name);
  }

  #findsPage(page: Page, filters: Filters): boolean {
    return this.finds(filters, page, () => [page.url, page.file, page.title, page.cause]);
  }

  #narrowed(match: Match, filters: Filters): Match | undefined {
    const { issue } = match;
    const { severity, code, audience, status, cause, job: id } = filters;
    const problems = issue.variations[0]?.problems ?? [];
    const passes =
      (!id || issue.id === id) &&
      (!cause || String(issue.cause) === cause) &&
      (!severity || issue.severity === severity) &&
      (!code || problems.some((problem) => problem.code === code)) &&
      (!status || status === issue.mark || status === (this.#done.has(issue.id) ? 'done' : 'open'));
    if (!passes) return undefined;
    const findsIssue = this.finds(filters, issue, () => [
      issue.suggestion?.url,
      ...problems.flatMap((problem) => [problem.code, this.data.codes[problem.code]?.title]),
    ]);
    const [first, ...others] = match.spots.filter(
      ({ page, variation }) =>
        (!audience || variation.audience === audience) &&
        this.#lies(page, filters) &&
        (findsIssue ||
          this.finds(filters, variation, () => [variation.link.url, variation.link.text]) ||
          this.#findsPage(page, filters)),
    );
    return first && { issue, spots: [first, ...others] };
  }
}
