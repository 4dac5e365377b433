import QuickLRU from 'quick-lru';
import type { SiteLinter } from '../lint/site-linter.js';
import type { Answer, DocumentKind } from '../model/answer.js';
import type { Entry } from '../model/entry.js';
import { follow } from '../model/follow.js';
import type { DocumentFacts } from '../model/target.js';
import type { Documents } from '../store/documents.js';
import type { Store } from '../store/store.js';
import type { Urls } from '../store/urls.js';
import { folderOf, pathOf } from '../uri/resolve.js';
import { aliasOf, type Routes } from './routes.js';
import type { Indexing } from './search/indexing.js';
import { softMissingIn } from './soft-404.js';

/** A login form in its place says nothing of the asset. */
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
  readonly #documents: Documents;
  #ids: string[] | undefined;

  constructor(
    { url, depth }: Entry,
    { kind = 'html', noindex = false, canonical }: Answer,
    documents: Documents,
  ) {
    this.url = url;
    this.kind = kind;
    this.depth = depth;
    this.noindex = noindex;
    this.canonical = canonical;
    this.#documents = documents;
  }

  /** Read on demand, since few rules ask. */
  get ids(): string[] | undefined {
    return (this.#ids ??= this.#documents.idsOf(this.url));
  }
}

function missingFoldersIn(urls: Urls): (url: string) => string | undefined {
  const known = new QuickLRU<string, boolean>({ maxSize: 1000 });
  return (url) => {
    let highest: string | undefined;
    for (let folder = folderOf(url); pathOf(folder) !== '/'; folder = folderOf(folder.slice(0, -1))) {
      if (!known.has(folder)) known.set(folder, urls.hasAnyIn(folder));
      if (known.get(folder)) break;
      highest = folder;
    }
    return highest;
  };
}

/** Judges each distinct URL of the site once, and notes those that fail. */
export function judgeDestinations(
  { urls, documents, destinations }: Store,
  linter: SiteLinter,
  indexing: Indexing,
  { maxHops, documentAt, startUrls, traps }: Routes,
): void {
  const missingFolderOf = missingFoldersIn(urls);
  const isSoftMissing = softMissingIn(urls, startUrls);
  for (const { url, entry, fragments, namedAs, variant, ...named } of destinations.all()) {
    const [facts, end] = follow(entry, urls, maxHops);
    const existsAs = variant?.existsAs ?? entry?.answer?.existsAs;
    if (variant ?? existsAs) facts.variant = { ...variant, existsAs };
    const alias = end?.answer?.isReadForIds ? undefined : aliasOf(url, entry, documentAt);
    const read = alias === undefined ? end : urls.entryOf(alias);
    const document =
      read?.answer?.outcome === 'checked' || read?.answer?.isReadForIds
        ? new ReadDocument(read, read.answer, documents)
        : undefined;
    const failsAgain = end?.answer?.isConfirmed === true;
    const isLikeMissing = isSoftMissing(entry, end);
    const isSentToLogin = facts.redirects.length > 0 && entry?.answer?.resembles === 'login';
    const isHtmlForAsset = entry !== undefined && givesHtmlForAsset(entry, end);
    const objections = linter.objectionsTo(
      Object.assign(
        {
          url,
          document: isLikeMissing || isSentToLogin ? undefined : document,
          fragments,
          namedAs,
          failsAgain,
          isLikeMissing,
          isHtmlForAsset,
          leadsInto: traps?.get(url) ?? [],
          belowBase: entry?.answer?.belowBase,
          missingFolder: entry?.answer?.outcome === 'missing' ? missingFolderOf(url) : undefined,
          unsuitable: indexing.unsuitabilityOf(url, (alias === undefined ? entry : read)?.answer),
        },
        named,
        facts,
      ),
    );
    const outcome = entry?.answer?.outcome;
    const isTarget =
      linter.wantsTargets && (outcome === 'missing' || outcome === 'redirected' || variant !== undefined);
    if (isTarget || objections.length > 0)
      destinations.saveTrouble(url, objections, isTarget ? facts : undefined);
  }
}
