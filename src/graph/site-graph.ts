import type { Answer } from '../document/answer.js';
import { EXPECTATIONS, type Expectation, type PageResult, type SiteLinks } from '../document/task.js';
import type { TargetFacts } from '../lint/target.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { Answers } from './answers.js';
import { Column, NONE } from './column.js';
import { Documents } from './documents.js';
import { ReferrerKind, type Arrival, type Entry } from './entry.js';
import { ExternalUrls } from './external-urls.js';
import { follow } from './redirects.js';
import { UrlIds } from './url-ids.js';

/** Returns the answer to record instead of sending a request if a link is unsafe, and otherwise undefined. */
export type Withhold = (
  url: ResolvedUrl,
  expect: Expectation,
  referrerKind: ReferrerKind,
) => Answer | undefined;

const WITHHELD = EXPECTATIONS.indexOf('action');

/** Takes the next part out of a large sitemap's result, so that its memory is freed. */
function nextPartOf({ moreLinks }: Pick<PageResult, 'moreLinks'>): SiteLinks | undefined {
  const json = moreLinks?.shift();
  return json === undefined ? undefined : (JSON.parse(json) as SiteLinks);
}

/**
 * The site graph holds all that a run has learnt about the site. Each URL has an integer id, and its facts are kept in
 * columns indexed by that id. A URL becomes an entry once something asks for it to be checked. The graph holds real
 * URLs, with their secrets, and never outlives the process.
 */
export class SiteGraph {
  readonly urls = new UrlIds();
  readonly answers = new Answers(this.urls);
  readonly documents = new Documents(this.urls);
  readonly external = new ExternalUrls();
  /** How many entries have no answer yet. */
  waiting = 0;
  /** A chain with more redirects than this counts as endless. */
  readonly maxHops: number;
  readonly #expect = new Column(Int32Array, NONE);
  readonly #depth = new Column(Int32Array);
  readonly #hops = new Column(Int32Array);
  readonly #referrer = new Column(Int32Array);
  readonly #referrerKind = new Column(Uint8Array);
  readonly #files = new Map<number, string>();
  readonly #entryIds: number[] = [];
  #sortedIds = 0;

  constructor(maxHops: number) {
    this.maxHops = maxHops;
  }

  isEntry(id: number): boolean {
    return this.#expect.get(id) !== NONE;
  }

  /** Whether an entry has no answer yet, and was reached at this depth after this many hops. */
  isWaitingAt(id: number, { depth, hops }: Pick<Arrival, 'depth' | 'hops'>): boolean {
    return this.#depth.get(id) === depth && this.#hops.get(id) === hops && !this.answers.typeOf(id);
  }

  referrerKindOf(id: number): ReferrerKind {
    return this.#referrerKind.get(id) as ReferrerKind;
  }

  /** Returns a copy of what is known of an entry now. */
  entryAt(id: number): Entry {
    return {
      id,
      url: this.urls.urlOf(id),
      expect: EXPECTATIONS[this.#expect.get(id)] as Expectation,
      depth: this.#depth.get(id),
      hops: this.#hops.get(id),
      referrer: this.urls.urlOf(this.#referrer.get(id)),
      referrerKind: this.referrerKindOf(id),
      file: this.#files.get(id),
      answer: this.answers.get(id),
    };
  }

  entryOf(url: string): Entry | undefined {
    const id = this.urls.find(url);
    return id !== undefined && this.isEntry(id) ? this.entryAt(id) : undefined;
  }

  /** Returns the ids of all entries, in the order of their URLs. */
  entryIds(): readonly number[] {
    const ids = this.#entryIds;
    if (this.#sortedIds < ids.length) this.urls.sort(ids);
    this.#sortedIds = ids.length;
    return ids;
  }

  /** Yields the entries in the order of their URLs, or only those that have this outcome. */
  *entries(outcome?: Answer['outcome']): Generator<Entry> {
    for (const id of this.entryIds())
      if (!outcome || this.answers.typeOf(id)?.outcome === outcome) yield this.entryAt(id);
  }

  /** Yields the entries in the order of the crawl, so that each comes after its referrer. */
  *entriesByDepth(): Generator<Entry> {
    const [depth, hops] = [this.#depth, this.#hops];
    const ids = this.entryIds().toSorted((a, b) => depth.get(a) - depth.get(b) || hops.get(a) - hops.get(b));
    for (const id of ids) yield this.entryAt(id);
  }

  /** Yields the HTML pages that were checked, in the order of their URLs. */
  *pages(): Generator<Entry & { answer: Answer }> {
    for (const id of this.entryIds()) {
      const type = this.answers.typeOf(id);
      if (type?.outcome === 'checked' && type.kind === 'html')
        yield this.entryAt(id) as Entry & { answer: Answer };
    }
  }

  hasPageWithout(fact: 'noindex' | 'isLikeMissing'): boolean {
    for (const { answer } of this.pages()) if (!answer[fact]) return true;
    return false;
  }

  /** Follows an entry's redirects, and returns where they lead and the entry at their end. */
  follow(start: Entry | undefined): [TargetFacts, Entry?] {
    return follow(start, (url) => this.entryOf(url), this.maxHops);
  }

  /** Adds a file that the user named, or one that lies in a folder that the user named. */
  addFile(url: string, file: string, expect: Expectation = 'page'): number {
    const id = this.urls.idOf(url);
    if (this.isEntry(id)) return id;
    this.#setArrival(id, expect, { depth: 0, hops: 0, referrer: '' });
    this.#files.set(id, file);
    return id;
  }

  /**
   * Notes a link to a URL. Returns true if the URL now waits for its answer with this arrival, so that the caller must
   * queue it. The earliest arrival wins, so the graph does not depend on which page answered first. If `withhold`
   * returns an answer for the URL, the URL keeps that answer until a safe link to it is added.
   */
  addLink(id: number, expect: Expectation, arrival: Arrival, withhold?: Withhold): boolean {
    const isUnasked = !this.isEntry(id) || this.#expect.get(id) === WITHHELD;
    if (!isUnasked && (this.answers.typeOf(id) || !this.#isEarlier(arrival, id))) {
      this.#raiseReferrerKind(id, arrival);
      return false;
    }
    const refusal = withhold?.(this.urls.urlOf(id), expect, arrival.referrerKind);
    if (refusal) {
      this.addWithheld(id, arrival, refusal);
      return false;
    }
    this.#setArrival(id, expect === 'action' ? 'page' : expect, arrival);
    this.#raiseReferrerKind(id, arrival);
    this.reopen(id);
    return true;
  }

  /** Notes an unsafe link, unless a safe link leads to the same URL. */
  addWithheld(id: number, arrival: Arrival, answer: Answer): void {
    if (this.isEntry(id) && !(this.#expect.get(id) === WITHHELD && this.#isEarlier(arrival, id))) return;
    this.#setArrival(id, 'action', arrival);
    this.settle(id, answer);
  }

  /**
   * Saves a document's lint result, ids and links. It yields the links one part at a time, with the ids of their
   * targets. The caller must iterate to the end, or not everything is saved.
   */
  *addDocument(id: number, result: Omit<PageResult, 'answer'>): Generator<[SiteLinks, targets: number[]]> {
    this.documents.save(id, result);
    for (let links = result.links; links; links = nextPartOf(result)) {
      const targets = this.documents.addLinks(id, links);
      const { expects, external = [] } = links;
      for (const [index, expect] of external.entries())
        this.external.add(
          this.urls.urlOf(targets[expects.length + index] as number),
          expect,
          0,
          this.urls.urlOf(id),
        );
      yield [links, targets];
    }
  }

  settle(id: number, answer: Answer): void {
    if (this.isEntry(id) && !this.answers.typeOf(id)) this.waiting--;
    this.answers.set(id, answer);
  }

  /** Removes an entry's answer, so that the entry waits for a new one. */
  reopen(id: number, expect?: Expectation): void {
    if (this.answers.typeOf(id)) this.waiting++;
    this.answers.delete(id);
    if (expect) this.#expect.set(id, EXPECTATIONS.indexOf(expect));
  }

  close(): void {
    this.documents.close();
  }

  #setArrival(
    id: number,
    expect: Expectation,
    { depth, hops, referrer }: Omit<Arrival, 'referrerKind'>,
  ): void {
    if (!this.isEntry(id)) {
      this.#entryIds.push(id);
      this.answers.delete(id);
      this.waiting++;
    }
    this.#expect.set(id, EXPECTATIONS.indexOf(expect));
    this.#depth.set(id, depth);
    this.#hops.set(id, hops);
    this.#referrer.set(id, this.urls.idOf(referrer));
  }

  #raiseReferrerKind(id: number, { referrerKind }: Arrival): void {
    if (referrerKind > this.referrerKindOf(id)) this.#referrerKind.set(id, referrerKind);
  }

  #isEarlier({ depth, hops, referrer }: Arrival, id: number): boolean {
    const order = depth - this.#depth.get(id) || hops - this.#hops.get(id);
    return order === 0 ? referrer < this.urls.urlOf(this.#referrer.get(id)) : order < 0;
  }
}
