import type { Answer } from '../document/answer.js';
import type { Documents } from '../graph/documents.js';
import type { Entry } from '../graph/entry.js';
import { prefixTestFor } from '../graph/lookups.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Destination, DocumentFacts, DocumentKind, Variant } from '../lint/target.js';
import type { SureMatch } from '../matching/sure-matches.js';
import { folderOf, pathOf } from '../uri/resolve.js';
import { aliasOf, type RunFacts } from './run-facts.js';
import type { SearchSurvey } from './search/survey.js';
import { softMissingIn } from './soft-404.js';

/** Whether a link to an asset ends at an HTML page. A login form does not count, as it says nothing about the asset. */
function givesHtmlForAsset({ expect }: Entry, end: Entry | undefined): boolean {
  const { outcome, kind, signal } = end?.answer ?? {};
  const isAsset = expect === 'asset' || expect === 'stylesheet' || expect === 'html-asset';
  const isHtml = end?.expect === 'html-asset' || (kind === 'html' && end?.file === undefined);
  return isAsset && isHtml && outcome !== undefined && outcome !== 'failed' && signal !== 'login';
}

class ReadDocument implements DocumentFacts {
  readonly url: string;
  readonly kind: DocumentKind;
  readonly depth: number;
  readonly noindex: boolean;
  readonly canonical?: string;
  readonly fragments: DocumentFacts['fragments'];
  readonly #id: number;
  readonly #documents: Documents;
  #ids: string[] | undefined;

  constructor(
    { id, url, depth }: Entry,
    { kind = 'html', noindex = false, canonical, fragments }: Answer,
    documents: Documents,
  ) {
    this.url = url;
    this.kind = kind;
    this.depth = depth;
    this.noindex = noindex;
    this.canonical = canonical;
    this.fragments = fragments;
    this.#id = id;
    this.#documents = documents;
  }

  /** The ids are read on demand, since few rules ask for them. */
  get ids(): string[] | undefined {
    return (this.#ids ??= this.#documents.idsOf(this.#id));
  }
}

/** Describes each URL of the site as the rules see it. */
export class Destinations {
  readonly #graph: SiteGraph;
  readonly #runFacts: RunFacts;
  readonly #search: SearchSurvey;
  readonly #variants: Map<number, Variant>;
  readonly #moves: Map<string, SureMatch | undefined>;
  readonly #hasUrlIn: (folder: string) => boolean;
  readonly #isSoftMissing: ReturnType<typeof softMissingIn>;

  constructor(
    graph: SiteGraph,
    runFacts: RunFacts,
    search: SearchSurvey,
    variants: Map<number, Variant>,
    moves: Map<string, SureMatch | undefined>,
  ) {
    this.#moves = moves;
    this.#graph = graph;
    this.#runFacts = runFacts;
    this.#search = search;
    this.#variants = variants;
    this.#hasUrlIn = prefixTestFor(graph);
    this.#isSoftMissing = softMissingIn(graph, runFacts.startUrls);
  }

  /** Yields the id of each entry, and then the id of each other URL that some link points at with a fragment. */
  *ids(): Generator<number> {
    const graph = this.#graph;
    yield* graph.entryIds();
    for (let id = 0; id < graph.urls.size; id++)
      if (!graph.isEntry(id) && graph.documents.fragments.has(id)) yield id;
  }

  describe(id: number): Destination {
    const graph = this.#graph;
    const { indexing, relations, alternates } = this.#search;
    const url = graph.urls.urlOf(id);
    const entry = graph.isEntry(id) ? graph.entryAt(id) : undefined;
    const [{ redirects, endless, missing, status }, end] = graph.follow(entry);
    const variant = this.#variants.get(id);
    const existsAs = variant?.existsAs ?? entry?.answer?.existsAs;
    const alias = end?.answer?.isReadForIds ? undefined : aliasOf(url, entry, this.#runFacts.documentAt);
    const read = alias === undefined ? end : graph.entryOf(alias);
    const isRead = read?.answer?.outcome === 'checked' || read?.answer?.isReadForIds;
    const isLikeMissing = this.#isSoftMissing(entry, end);
    const isSentToLogin = redirects.length > 0 && entry?.answer?.resembles === 'login';
    const isOwnPage = isRead && !isLikeMissing && !isSentToLogin;
    return {
      url,
      redirects,
      endless,
      missing,
      status,
      variant: (variant ?? existsAs) ? { ...variant, existsAs } : undefined,
      document: isOwnPage && read.answer ? new ReadDocument(read, read.answer, graph.documents) : undefined,
      fragments: graph.documents.fragments.get(id),
      namedAs: relations.rolesOf(id),
      isNamedOverHttp: relations.isNamedOverHttp(id),
      languages: relations.languagesOf(id),
      isDoubtfulAlternate: alternates.isDoubtful(id),
      failsAgain: end?.answer?.isConfirmed === true,
      isLikeMissing,
      movedTo: this.#moves.get(url) ?? this.#moves.get(end?.url ?? url),
      isHtmlForAsset: entry !== undefined && givesHtmlForAsset(entry, end),
      leadsInto: this.#runFacts.traps?.get(url) ?? [],
      belowBase: entry?.answer?.belowBase,
      missingFolder:
        entry?.answer?.outcome === 'missing'
          ? (entry.answer.missingFolder ?? this.#missingFolderOf(url)) || undefined
          : undefined,
      lacks: entry?.answer?.lacks,
      unsuitable: indexing.unsuitabilityOf(url, (alias === undefined ? entry : read)?.answer),
    };
  }

  #missingFolderOf(url: string): string | undefined {
    let highest: string | undefined;
    for (let folder = folderOf(url); pathOf(folder) !== '/' && !this.#hasUrlIn(folder);) {
      highest = folder;
      folder = folderOf(folder.slice(0, -1));
    }
    return highest;
  }
}
