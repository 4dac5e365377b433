import { textHashOf } from '../document/answer.js';
import type { Entry } from '../graph/entry.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Place } from '../lint/links/place.js';
import type { KnownPage } from '../matching/features.js';
import { sureMatches, type SureMatch } from '../matching/sure-matches.js';
import { compareText } from '../strings.js';
import { pageAddressOf } from '../uri/resolve.js';
import type { RunFacts } from './run-facts.js';
import { softMissingIn } from './soft-404.js';

function deadPagesIn(graph: SiteGraph, { startUrls }: RunFacts): Entry[] {
  const isSoftMissing = softMissingIn(graph, startUrls);
  return graph.entryIds().flatMap((id) => {
    const { outcome, isLikeMissing, existsAs } = graph.answers.typeOf(id) ?? {};
    const entry = (outcome === 'missing' || isLikeMissing) && !existsAs ? graph.entryAt(id) : undefined;
    const isDead = entry && (outcome === 'missing' || isSoftMissing(entry, graph.follow(entry)[1]));
    return isDead && entry.expect === 'page' ? entry : [];
  });
}

/** Adds the text of the first link to each page. The links of one referrer are read only once. */
function withLinkTexts(graph: SiteGraph, entries: Entry[]): KnownPage[] {
  let last: { referrer: string; placeOf: (target: number) => Place | undefined } | undefined;
  return entries
    .toSorted((a, b) => compareText(a.referrer, b.referrer))
    .map(({ id, url, referrer }) => {
      if (last?.referrer !== referrer)
        last = { referrer, placeOf: graph.documents.placeFinderFor(graph.urls.idOf(referrer)) };
      return { url, linkText: last.placeOf(id)?.text };
    });
}

/** Finds where the site's missing pages went. The result is keyed by the missing URL. */
export function movedPagesIn(
  graph: SiteGraph,
  facts: RunFacts,
  isIndexable: (entry: Entry) => boolean,
): Map<string, SureMatch | undefined> {
  // A source file's path is not its page's address, so a link cannot be made from it.
  if (facts.areSources) return new Map();
  function* livePages(): Generator<KnownPage> {
    for (const page of graph.pages()) {
      const { title, isLikeMissing, signal, repeats, refreshesTo } = page.answer;
      const original = repeats === undefined ? undefined : graph.entryOf(repeats)?.answer;
      const isCopy = original && original.title === title && textHashOf(original) === textHashOf(page.answer);
      if (!isLikeMissing && signal !== 'login' && !isCopy && !refreshesTo && isIndexable(page))
        yield { url: pageAddressOf(page), title };
    }
  }
  const { lostPages = new Map<string, undefined>() } = facts;
  const unknown = deadPagesIn(graph, facts).filter(({ url }) => !lostPages.has(url));
  return new Map([...sureMatches(withLinkTexts(graph, unknown), livePages), ...lostPages]);
}
