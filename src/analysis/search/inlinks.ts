import { Column, NONE } from '../../graph/column.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { RunFacts } from '../run-facts.js';

/** How a sitemap lists a URL. It does so indirectly by listing a URL that redirects there. */
const Listing = { None: 0, Direct: 1, Indirect: 2 };

const MOST_SOURCES = 10;

/** Maps each URL that redirects, or whose file was read under another URL, to the URL of its page. */
function aliasesIn(graph: SiteGraph, { documentAt }: RunFacts): Map<number, number> {
  const aliases = new Map<number, number>();
  for (const entry of graph.entries(documentAt ? 'present' : 'redirected')) {
    const page = documentAt ? entry.answer?.readAt : graph.follow(entry)[1]?.url;
    if (page !== undefined && page !== entry.url) aliases.set(entry.id, graph.urls.idOf(page));
  }
  return aliases;
}

/** How links and sitemaps lead to each URL, by its id. */
export class Inlinks {
  hasSitemapEntries = false;
  readonly #count = new Column(Int32Array);
  readonly #listing = new Column(Uint8Array);
  /** The first documents that link to each URL form a linked list. These three columns hold its last node, and each node's document and previous node. */
  readonly #lastNode = new Column(Int32Array, NONE);
  readonly #source = new Column(Int32Array);
  readonly #previous = new Column(Int32Array);
  #nodes = 0;
  readonly #canonicalsOfLinked = new Set<number>();

  constructor(graph: SiteGraph, runFacts: RunFacts) {
    const aliases = aliasesIn(graph, runFacts);
    this.#countLinks(graph, aliases);
    for (const [document, [role, target]] of graph.documents.relations()) {
      if (role === 'canonical' && this.countOf(document) > 0 && this.countOf(target) === 0)
        this.#canonicalsOfLinked.add(target);
      if (role !== 'sitemap-entry') continue;
      this.#listing.set(target, Listing.Direct);
      this.hasSitemapEntries = true;
    }
    for (const [alias, page] of aliases)
      if (this.isListed(alias) && !this.isListed(page))
        this.#listing.set(page, runFacts.documentAt ? Listing.Direct : Listing.Indirect);
  }

  /** Returns how many other documents link to a URL, or to one of its aliases. */
  countOf(id: number): number {
    return this.#count.get(id);
  }

  /** Returns the first few of those documents. */
  sourcesOf(id: number): number[] {
    const sources: number[] = [];
    for (let node = this.#lastNode.get(id); node !== NONE; node = this.#previous.get(node))
      sources.unshift(this.#source.get(node));
    return sources;
  }

  /**
   * Whether a document links to a URL. A URL that a sitemap lists directly also counts as linked if a linked page names
   * it as its canonical.
   */
  isLinked(id: number): boolean {
    return this.countOf(id) > 0 || (this.#canonicalsOfLinked.has(id) && this.isListedDirectly(id));
  }

  isListed(id: number): boolean {
    return this.#listing.get(id) !== Listing.None;
  }

  isListedDirectly(id: number): boolean {
    return this.#listing.get(id) === Listing.Direct;
  }

  #countLinks({ urls, answers, documents }: SiteGraph, aliases: Map<number, number>): void {
    const lastCountedFor = new Column(Int32Array, NONE);
    const countOnce = (target: number, document: number): void => {
      if (target === document || lastCountedFor.get(target) === document) return;
      lastCountedFor.set(target, document);
      this.#count.set(target, this.countOf(target) + 1);
      if (this.countOf(target) > MOST_SOURCES) return;
      this.#source.set(this.#nodes, document);
      this.#previous.set(this.#nodes, this.#lastNode.get(target));
      this.#lastNode.set(target, this.#nodes++);
    };
    for (let id = 0; id < urls.size; id++) {
      const { outcome, kind } = answers.typeOf(id) ?? {};
      if (outcome !== 'checked' || (kind !== 'html' && kind !== 'markdown' && kind !== 'css')) continue;
      for (const { targets, followed, mentions } of documents.linksOf(id)) {
        const mentioned = new Set(mentions);
        for (let index = 0; index < followed; index++) {
          if (mentioned.has(index)) continue;
          const target = targets[index] as number;
          countOnce(target, id);
          countOnce(aliases.get(target) ?? target, id);
        }
      }
    }
  }
}
