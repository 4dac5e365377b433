import QuickLRU from 'quick-lru';
import { hasContent, hasOtherCanonical, isNonIndexable, type Answer } from '../../document/answer.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { StoredFinding } from '../../lint/result.js';
import type { Occurrence } from '../../lint/schema.js';
import { GENERATED } from '../../uri/generated.js';
import { withoutTracking } from '../../uri/parameters.js';
import { pathOf } from '../../uri/resolve.js';
import { resultsOf } from '../page-results.js';

/**
 * A copy in another folder resolves relative links differently, so a link is identified by its text and its last path
 * segment.
 */
function keyOf(code: string, { url, text, element }: Occurrence): string {
  return `${code} ${element} ${text} ${/[^/?#]*\/?(?:[?#].*)?$/s.exec(url)?.[0]}`;
}

/** Returns the pages that this page is a view of, according to its address or its canonical URL. */
function declaredOriginalsOf(url: string, answer: Answer): (string | undefined)[] {
  const canonical = hasOtherCanonical(url, answer) ? answer.canonical : undefined;
  return hasContent(answer)
    ? [withoutTracking(url), canonical && pathOf(canonical) === pathOf(url) ? canonical : undefined]
    : [withoutTracking(url), canonical, url.replace(/\?.*/s, '')];
}

/**
 * Returns the keys of two sets of pages that may show the same content: the pages with this title, and the pages with
 * this text and file name.
 */
function setsOf(url: string, { title, contentHash }: Answer): string[] {
  const name = /\/(?!index\.)([^/]*\p{L}[^/]*)\/?$/u.exec(pathOf(url))?.[1];
  return [
    title ? `title ${title}` : '',
    name && contentHash && !url.includes('?') ? `text ${contentHash.text} ${name}` : '',
  ];
}

/** Returns the sets in which this page may be a copy. A shared title counts only if the page is non-indexable. */
function setsOfCopy(url: string, answer: Answer): string[] {
  const [byTitle = '', byText = ''] = setsOf(url, answer);
  return [isNonIndexable(url, answer) ? byTitle : '', byText].filter(Boolean);
}

/** Shows a finding on the page that someone edits, and not again on each other view of that page. */
export class Copies {
  readonly #graph: SiteGraph;
  readonly #originals = new Map<string, string>();
  readonly #keys = new QuickLRU<string, Set<string>>({ maxSize: 100 });

  constructor(graph: SiteGraph) {
    this.#graph = graph;
    // The crawl may have met a copy before the page itself, so the best page of each set is chosen afterwards.
    const best = new Map<string, string | undefined>();
    for (const { url, answer } of graph.pages())
      if (!hasContent(answer) || isNonIndexable(url, answer))
        for (const key of setsOfCopy(url, answer)) best.set(key, undefined);
    for (const { url, answer } of best.size > 0 ? graph.pages() : []) {
      for (const key of setsOf(url, answer).filter((one) => best.has(one))) {
        const other = best.get(key);
        if (other === undefined || this.#isBetter(url, other)) best.set(key, url);
      }
    }
    for (const { url, answer } of graph.pages()) {
      const candidates = [...declaredOriginalsOf(url, answer), ...this.#bestOf(url, answer, best)];
      const original = candidates.find(
        (other) => other !== undefined && other !== url && this.#answerOf(other)?.outcome === 'checked',
      );
      if (original !== undefined) this.#originals.set(url, original);
    }
    for (const [url, original] of this.#originals)
      if (this.#originals.get(original) === url && this.#isBetter(url, original)) this.#originals.delete(url);
  }

  originalOf(url: string): string | undefined {
    const passed = new Set([url]);
    let original = url;
    for (let next; (next = this.#originals.get(original)); original = next) {
      if (passed.has(next)) return undefined;
      passed.add(next);
    }
    return original === url ? undefined : original;
  }

  /** Leaves out the occurrences that the original has too. */
  shownOn(url: string, findings: StoredFinding[]): StoredFinding[] {
    const original = findings.length > 0 ? this.originalOf(url) : undefined;
    if (original === undefined) return findings;
    const known = this.#keysOn(original);
    return findings.flatMap((finding) => {
      const occurrences = finding.occurrences.filter(
        (occurrence) => occurrence.carrier === 'address' || !known.has(keyOf(finding.code, occurrence)),
      );
      const n = new Set(occurrences.map((occurrence) => occurrence.url)).size;
      return n === 0 ? [] : { ...finding, n, occurrences };
    });
  }

  /**
   * Returns the pages that this page may be a copy of. A shared title counts only if the other page is indexable,
   * because on a staging site every page is `noindex`.
   */
  #bestOf(url: string, answer: Answer, best: Map<string, string | undefined>): string[] {
    const isIndexable = (page: string): boolean => !this.#isLeftOutOfIndex(page);
    const found = setsOfCopy(url, answer).flatMap((key) => {
      const page = best.get(key);
      return page !== undefined && (key.startsWith('text') || isIndexable(page)) ? page : [];
    });
    // A view for printing or export repeats a page under another title.
    const { repeats } = answer;
    const isView = repeats !== undefined && !hasContent(answer) && isIndexable(repeats);
    return isView && (!isIndexable(url) || answer.title === this.#answerOf(repeats)?.title)
      ? [...found, repeats]
      : found;
  }

  #isLeftOutOfIndex(url: string): boolean {
    const answer = this.#answerOf(url);
    return answer !== undefined && isNonIndexable(url, answer);
  }

  /**
   * Returns whether `url` is more likely than `other` to be the original. People edit the page under a branch name or a
   * title, not its copy under a commit id or a query.
   */
  #isBetter(url: string, other: string): boolean {
    const depthOf = (page: string): number => this.#graph.entryOf(page)?.depth ?? 0;
    return (
      (Number(this.#isLeftOutOfIndex(url)) - Number(this.#isLeftOutOfIndex(other)) ||
        Number(url.search(GENERATED) >= 0) - Number(other.search(GENERATED) >= 0) ||
        Number(url.includes('?')) - Number(other.includes('?')) ||
        depthOf(url) - depthOf(other) ||
        url.length - other.length) < 0
    );
  }

  #answerOf(url: string): Answer | undefined {
    return this.#graph.entryOf(url)?.answer;
  }

  #keysOn(page: string): Set<string> {
    const keys =
      this.#keys.get(page) ??
      new Set(
        resultsOf(this.#graph.documents, this.#graph.urls.idOf(page)).findings.flatMap(
          ({ code, occurrences }) => occurrences.map((occurrence) => keyOf(code, occurrence)),
        ),
      );
    this.#keys.set(page, keys);
    return keys;
  }
}
