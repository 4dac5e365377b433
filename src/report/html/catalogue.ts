import { addTo } from '../../maps.js';
import { SEVERITY_NAMES } from '../phrases.js';
import { nameOf, type Data, type DataIssue, type DataPage, type DataVariation } from './data.js';
import { indexingOf, passesColumns } from './page-columns.js';
import { Search, type Texts } from './search.js';
import { pathOfListed, sectionsOf } from './sections.js';
import { LINK_FILTERS, queryFor, type Filters } from './state.js';
import { Ticks } from './ticks.js';

/** One occurrence of a link issue, with the variation that the link has there. */
export interface Spot {
  /** Its position among the places of its link issue. */
  index: number;
  page: DataPage;
  line: number;
  column: number;
  variation: DataVariation;
}

/** A link issue, with those of its occurrences that pass the filters. */
export interface Match {
  issue: DataIssue;
  spots: [Spot, ...Spot[]];
}

export function pagesIn(matches: Match[]): Set<DataPage> {
  const pages = new Set<DataPage>();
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

const REMEMBERED_LISTS = 8;

/** The embedded data, with what views need to look things up and to filter. */
export class Catalogue {
  readonly data: Data;
  readonly sections: Map<string, number>;
  ticks = new Ticks();
  /** The filter by status uses the ticks as they were when the list was opened, so that a card stays in place when it is ticked. */
  #ticksOfLists = new Ticks();
  readonly #all: Match[];
  readonly #search: Search;
  /** The status of each URL that did not answer 200. */
  readonly #statuses: Map<string, number | undefined>;
  readonly #recent = new Map<string, Match[]>();

  constructor(data: Data) {
    this.data = data;
    this.sections = sectionsOf(data.pages);
    this.#statuses = new Map(
      data.pages.flatMap(({ url, status }) => (status === 200 ? [] : [[url, status]])),
    );
    this.#search = new Search(data.run.site.hosts);
    this.#all = data.issues.flatMap((issue) => {
      const spots: Spot[] = [];
      for (let index = 0; index * 4 < issue.places.length; index++) {
        const [at = 0, line = 0, column = 0, nth = 0] = issue.places.slice(index * 4, index * 4 + 4);
        const [page, variation] = [data.pages[at], issue.variations[nth]];
        if (page && variation) spots.push({ index, page, line, column, variation });
      }
      return spots[0] ? [{ issue, spots: spots as Match['spots'] }] : [];
    });
  }

  /** Lets the lists follow the current ticks. */
  refresh(): void {
    if (String(this.ticks) === String(this.#ticksOfLists)) return;
    this.#ticksOfLists = new Ticks(String(this.ticks));
    this.#recent.clear();
  }

  /** Returns whether the search matches `item`. `textsOf` returns the item's searchable texts. */
  finds({ q }: Filters, item: object, textsOf: () => Texts): boolean {
    return this.#search.finds(q, () => [this.#search.textOf(item, textsOf)]);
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

  /**
   * Returns the pages that have a matching link, each with its matches. If no link filter is set, the other pages that
   * pass the filters are included too.
   */
  pages(filters: Filters): [DataPage, Match[]][] {
    const pages = new Map<DataPage, Match[]>();
    for (const match of this.matches(filters)) for (const page of pagesIn([match])) addTo(pages, page, match);
    const isFound = (page: DataPage): boolean =>
      this.#search.finds(filters.q, () => [this.#textOfPage(page)]);
    if (LINK_FILTERS.every((name) => !filters[name]))
      for (const page of this.data.pages)
        if (!pages.has(page) && this.#lies(page, filters) && isFound(page)) pages.set(page, []);
    return [...pages].filter(([page]) => passesColumns(page, filters));
  }

  #lies(page: DataPage, { section, page: name }: Filters): boolean {
    return (!section || pathOfListed(page.url).startsWith(section)) && (!name || nameOf(page) === name);
  }

  #textOfPage(page: DataPage): string {
    return this.#search.textOf(page, () => [
      page.url,
      page.file,
      page.title,
      page.status === 200 ? '' : page.status,
      indexingOf(page),
    ]);
  }

  #textOfLink({ suggestion, severity }: DataIssue, variation: DataVariation): string {
    const { link, problems } = variation;
    return this.#search.textOf(variation, () => [
      ...[
        link.url,
        link.resolved,
        link.text,
        suggestion?.url,
        SEVERITY_NAMES[severity],
        this.#statuses.get(link.resolved ?? link.url),
      ],
      ...problems.flatMap(({ code, note }) => [code, this.data.codes[code]?.title, note]),
    ]);
  }

  #narrowed({ issue, spots }: Match, filters: Filters): Match | undefined {
    const { q, severity, topic, code, audience, status, cause, job: id } = filters;
    const passes =
      (!id || issue.id === id) &&
      (!cause || String(issue.cause) === cause) &&
      (!severity || issue.severity === severity) &&
      (!code || issue.variations[0]?.problems.some((problem) => problem.code === code));
    if (!passes) return undefined;
    const [first, ...others] = spots.filter(
      ({ index, page, variation }) =>
        (!audience || variation.audience === audience) &&
        (!topic || variation.topics.includes(topic)) &&
        (!status ||
          status === issue.mark ||
          status === (this.#ticksOfLists.has(issue, index) ? 'done' : 'open')) &&
        this.#lies(page, filters) &&
        this.#search.finds(q, () => [this.#textOfLink(issue, variation), this.#textOfPage(page)]),
    );
    return first && { issue, spots: [first, ...others] };
  }
}
