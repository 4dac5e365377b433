import { Column, NONE } from '../../graph/column.js';
import type { SavedRelation } from '../../graph/documents.js';
import { firstIndexWhere } from '../../graph/lookups.js';
import { Records } from '../../graph/records.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { Place } from '../../lint/links/place.js';
import type { DoubtfulAlternate } from '../../lint/search/facts.js';
import { addTo } from '../../maps.js';
import type { Indexing } from './indexing.js';

/** Two ids below this number fit into one JavaScript number. */
const MOST_IDS = 2 ** 26;

/** A sitemap names one URL in many entries, so a doubt in a sitemap also records the link's `line:column`. */
type SavedDoubt = [target: number, position: string, DoubtfulAlternate];

/** Compares what pages and sitemaps say about each other's languages. */
export class Alternates {
  readonly #graph: SiteGraph;
  readonly #indexing: Indexing;
  /** For each URL, the id of its page. URLs that stand for the same page share that id. */
  readonly #page = new Column(Int32Array, NONE);
  readonly #isSuitable = new Column(Uint8Array);
  readonly #isDoubtful = new Column(Uint8Array);
  readonly #doubtsByDocument = new Records<SavedDoubt[]>();

  /** Missing return links are reported only if `knowsReturns` is true, since an unread sitemap may hold them. */
  constructor(graph: SiteGraph, indexing: Indexing, knowsReturns: boolean) {
    this.#graph = graph;
    this.#indexing = indexing;
    const pairs: number[] = [];
    const claimants = new Map<number, number>();
    const documents = new Set<number>();
    for (const [document, [role, target, , subject, , position]] of graph.documents.relations()) {
      if (role !== 'hreflang') continue;
      documents.add(document);
      pairs.push(this.#pairOf(subject, target));
      if (!position && this.#isSuitable.get(subject) && !claimants.has(this.#pageOf(subject)))
        claimants.set(this.#pageOf(subject), document);
    }
    const sortedPairs = knowsReturns ? Float64Array.from(pairs).sort() : undefined;
    for (const document of documents) this.#findDoubtsIn(document, claimants, sortedPairs);
  }

  isDoubtful(id: number): boolean {
    return this.#isDoubtful.get(id) === 1;
  }

  /** Returns a function that looks up the doubts about one link of a document. */
  doubtsIn(document: number): (target: string, place: Place) => DoubtfulAlternate[] | undefined {
    const doubts = new Map<string, DoubtfulAlternate[]>();
    for (const [target, position, doubt] of this.#doubtsByDocument.first(document) ?? [])
      addTo(doubts, `${this.#graph.urls.urlOf(target)} ${position}`, doubt);
    return (target, { role, line, column }) =>
      role === 'hreflang'
        ? (doubts.get(`${target} ${line}:${column}`) ?? doubts.get(`${target} `))
        : undefined;
  }

  close(): void {
    this.#doubtsByDocument.close();
  }

  /** `claimants` maps each page to the document in which that page names its own alternates. */
  #findDoubtsIn(document: number, claimants: Map<number, number>, pairs: Float64Array | undefined): void {
    const { urls, documents } = this.#graph;
    const doubts: SavedDoubt[] = [];
    let own: { claimant?: number; relations: SavedRelation[] } = { relations: [] };
    for (const [role, target, , subject, hreflang, position] of documents.relationsOf(document)) {
      if (role !== 'hreflang') continue;
      const doubt = (rival?: string): void => {
        doubts.push([
          target,
          position ?? '',
          { subject: urls.urlOf(subject), hreflang: hreflang ?? '', rival },
        ]);
        this.#isDoubtful.set(target, 1);
      };
      const claimant = position ? claimants.get(this.#pageOf(subject)) : undefined;
      if (claimant !== own.claimant)
        own = { claimant, relations: claimant === undefined ? [] : [...documents.relationsOf(claimant)] };
      const [, rival] = own.relations.find((claim) => claim[0] === role && claim[4] === hreflang) ?? [];
      if (rival !== undefined && this.#pageOf(rival) !== this.#pageOf(target)) doubt(urls.urlOf(rival));
      if (pairs && this.#lacksReturn(subject, target, pairs)) doubt();
    }
    if (doubts.length > 0) this.#doubtsByDocument.add(document, doubts);
  }

  #lacksReturn(subject: number, target: number, pairs: Float64Array): boolean {
    const back = this.#pairOf(target, subject);
    const areSuitable = this.#isSuitable.get(subject) === 1 && this.#isSuitable.get(target) === 1;
    return (
      areSuitable &&
      this.#pageOf(subject) !== this.#pageOf(target) &&
      pairs[firstIndexWhere(pairs, (pair) => pair >= back)] !== back
    );
  }

  #pairOf(from: number, to: number): number {
    return this.#pageOf(from) * MOST_IDS + this.#pageOf(to);
  }

  #pageOf(id: number): number {
    if (this.#page.get(id) === NONE) {
      const { urls } = this.#graph;
      this.#page.set(id, urls.idOf(this.#indexing.pageOf(urls.urlOf(id))));
      this.#isSuitable.set(id, Number(this.#indexing.isSuitablePage(urls.urlOf(id))));
    }
    return this.#page.get(id);
  }
}
