import { Spool } from '../disk/spool.js';
import { unpackPlaces } from '../document/links/packed-places.js';
import type { PageResult, SiteLinks } from '../document/task.js';
import type { Place } from '../lint/links/place.js';
import type { Role } from '../lint/links/roles.js';
import { hasGuesses, type LinkCounts, type LintResult } from '../lint/result.js';
import { Column } from './column.js';
import { LinkedFragments } from './fragments.js';
import { Records } from './records.js';
import { SavedResults } from './saved-results.js';
import type { UrlIds } from './url-ids.js';

/** The links of a page, or of one part of a large sitemap. */
export interface LinkList extends Pick<SiteLinks, 'base' | 'mentions'> {
  /** The id that each distinct reference leads to. */
  targets: number[];
  /** The number of targets, from the first on, that are requested. The others are kept only to check fragments. */
  followed: number;
  /** The spool addresses of the blocks of places. A block is read only for a target that has a finding. */
  places: number[];
}

/** What a canonical, an alternate or a sitemap's entry says. It is a `Relation` with ids in place of URLs. */
export type SavedRelation = [
  role: Role,
  target: number,
  isOverHttp: boolean,
  subject: number,
  language?: string | null,
  position?: string | null,
];

/** The lint results, links and ids of each document, by the id of its URL. The bulk of them is kept on disk. */
export class Documents {
  readonly fragments = new LinkedFragments();
  /** What the rules found in each document by itself. */
  readonly results = new SavedResults<LintResult & LinkCounts>();
  /** The lint results that the analysis of the whole site added. */
  readonly siteResults = new SavedResults();
  /** The documents with a suggestion that is worth trying on the site. */
  readonly withGuesses = new Set<number>();
  readonly withAdvice = new Set<number>();
  readonly #urls: UrlIds;
  readonly #links = new Records<LinkList>();
  readonly #relations = new Records<SavedRelation[]>();
  readonly #ids = new Records<string[]>();
  readonly #places = new Spool();
  readonly #isInSitemap = new Column(Uint8Array);

  constructor(urls: UrlIds) {
    this.#urls = urls;
  }

  /** Replaces all that was known of a document. Call `addLinks` afterwards. */
  save(id: number, { lintResult, ids }: Pick<PageResult, 'lintResult' | 'ids'>): void {
    this.delete(id);
    if (ids) this.#ids.add(id, ids);
    if (!lintResult) return;
    this.results.set(id, lintResult);
    if (hasGuesses(lintResult)) this.withGuesses.add(id);
    if (lintResult.findings.some(({ severity }) => severity === 'info')) this.withAdvice.add(id);
  }

  saveSiteResult(id: number, result: LintResult): void {
    if (result.findings.length + result.ignored + result.errors.length > 0) this.siteResults.set(id, result);
  }

  /** Returns the ids of the targets. */
  addLinks(id: number, links: SiteLinks): number[] {
    const { base, expects, fragments, places, relations, mentions, external = [] } = links;
    const urls = this.#urls;
    const targets = links.targets.map((url) => urls.idOf(url));
    const followed = expects.length + external.length;
    if (targets.length > 0 || base)
      this.#links.add(id, {
        targets,
        followed,
        mentions,
        base,
        places: places.map((block) => this.#places.append(block)),
      });
    for (const [index, names] of fragments) this.fragments.add(targets[index] as number, names);
    for (const [role, target] of relations)
      if (role === 'sitemap-entry') this.#isInSitemap.set(urls.idOf(target), 1);
    if (relations.length > 0)
      this.#relations.add(
        id,
        relations.map(([role, target, isOverHttp, language, subject, position]) => [
          role,
          urls.idOf(target),
          isOverHttp,
          subject ? urls.idOf(subject) : id,
          language,
          position,
        ]),
      );
    return targets;
  }

  isInSitemap(id: number): boolean {
    return this.#isInSitemap.get(id) === 1;
  }

  linksOf(id: number): Iterable<LinkList> {
    return this.#links.all(id);
  }

  /** Returns the base URL that the document's links resolve against. */
  baseOf(id: number): string {
    return this.#links.first(id)?.base || this.#urls.urlOf(id);
  }

  /** Returns the URLs that a page links to. */
  targetsOf(id: number): string[] {
    return this.#links.first(id)?.targets.map((target) => this.#urls.urlOf(target)) ?? [];
  }

  /** Returns a function that takes the index of a target, and returns the places of the links to that target. */
  placesIn({ places }: LinkList): (index: number) => Place[] {
    return unpackPlaces((block) => this.#places.read(places[block] as number));
  }

  /** Returns a function that gives the place where a document first links to a target. */
  placeFinderFor(id: number): (target: number) => Place | undefined {
    const lists = Array.from(this.linksOf(id), (links) => ({
      indexes: new Map(links.targets.map((target, index) => [target, index] as const).reverse()),
      placesOf: this.placesIn(links),
    }));
    return (target) => {
      const { indexes, placesOf } = lists.find((list) => list.indexes.has(target)) ?? {};
      return placesOf?.(indexes?.get(target) ?? 0)[0];
    };
  }

  *relationsOf(id: number): Generator<SavedRelation> {
    for (const relations of this.#relations.all(id)) yield* relations;
  }

  /** Yields every relation of the site, with the id of the document that states it. */
  *relations(): Generator<[document: number, SavedRelation]> {
    for (let id = 0; id < this.#urls.size; id++)
      if (this.#relations.has(id)) for (const relation of this.relationsOf(id)) yield [id, relation];
  }

  /** Returns the names that a fragment can point at in a document, or undefined if they are unknown. */
  idsOf(id: number): string[] | undefined {
    return this.#ids.first(id);
  }

  delete(id: number): void {
    for (const part of [
      this.results,
      this.#links,
      this.#relations,
      this.#ids,
      this.withGuesses,
      this.withAdvice,
    ])
      part.delete(id);
  }

  close(): void {
    const { fragments, results, siteResults } = this;
    for (const part of [
      fragments,
      results,
      siteResults,
      this.#links,
      this.#relations,
      this.#ids,
      this.#places,
    ])
      part.close();
  }
}
