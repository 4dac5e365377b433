import { setTimeout as sleep } from 'node:timers/promises';
import QuickLRU from 'quick-lru';
import type { Answer } from '../document/answer.js';
import { unpackPlaces } from '../document/links/packed-places.js';
import type { PageResult } from '../document/task.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Place } from '../lint/links/place.js';
import type { LintResult } from '../lint/result.js';
import type { Fingerprints } from '../report/fingerprint.js';
import { withoutFragment } from '../uri/split.js';
import { keyOf } from './faulty-urls.js';

const DELIMITER = /[/?&;=#]/g;
/** A timestamp in a link changes only once a second. */
const CLOCK_TICK_MS = 1100;

/** The requests that a comparison may send. Each returns undefined if the request is not allowed or fails. */
export interface ExtraRequests {
  /** Requests a page of the crawl a second time. */
  again: (url: string) => Promise<PageResult | undefined>;
  /** Asks whether another URL of the site exists. */
  exists: (url: string) => Promise<boolean | undefined>;
}

/** Two URLs can be compared part by part only if they have the same delimiters. */
export function delimitersOf(url: string): string {
  return url.match(DELIMITER)?.join('') ?? '';
}

/** Returns the URL with the parts at these indexes masked. */
export function withoutParts(url: string, indexes: number[]): string {
  return url
    .split(DELIMITER)
    .map((part, index) => (indexes.includes(index) ? '*' : part))
    .join('/');
}

function differingParts(url: string, other: string): number[] {
  const others = other.split(DELIMITER);
  return url.split(DELIMITER).flatMap((part, index) => (part === others[index] ? [] : [index]));
}

interface Linking {
  answer?: Answer;
  targets?: string[];
  /** Returns the places of the links to one of the targets, by its index. */
  placesOf?: (index: number) => Place[];
  lintResult?: LintResult;
}

/** Returns every URL that an answer links or redirects to, with and without its fragment. */
function urlsIn({ answer, targets = [], placesOf, lintResult }: Linking): string[] {
  const faulty = lintResult?.findings.flatMap(({ occurrences }) => occurrences) ?? [];
  return [
    ...(answer?.location ? [answer.location] : []),
    ...targets,
    ...targets.flatMap((target, index) =>
      (placesOf?.(index) ?? [])
        .flatMap(({ url }) => /#.+/s.exec(url) ?? [])
        .flatMap((hash) => [target + hash, hash]),
    ),
    ...faulty.flatMap(({ url, resolved }) => [url, resolved ?? url]),
  ];
}

/** What differed between the two answers of one page, as stable URLs. */
interface Changes {
  gone: Set<string>;
  /** Maps each stable URL that only the second answer has to its real URL. */
  added: Map<string, string>;
  /** The findings from linting the first and the second answer on their own, each as a code and a stable URL. */
  findingKeys: [Set<string>, Set<string>];
}

/** Finds the parts of a URL that the site makes up on each request, by requesting the page that holds it again. */
export class VolatileParts {
  readonly #graph: SiteGraph;
  readonly #requests: ExtraRequests;
  readonly #fingerprints: Fingerprints;
  readonly #wasSeen: (page: string) => boolean;
  readonly #changes = new QuickLRU<string, Promise<Changes>>({ maxSize: 1000 });
  #clockTick: Promise<void> | undefined;

  /** `wasSeen` returns whether the baseline has a page's stable URL. If it has, that URL has no volatile part. */
  constructor(
    graph: SiteGraph,
    requests: ExtraRequests,
    fingerprints: Fingerprints,
    wasSeen: (page: string) => boolean,
  ) {
    this.#graph = graph;
    this.#requests = requests;
    this.#fingerprints = fingerprints;
    this.#wasSeen = wasSeen;
  }

  /** Returns the indexes of the volatile parts of `url`, a stable URL found with `code` on the real address `page`. */
  async in(url: string, page: string, code?: string): Promise<number[]> {
    const own = await this.#changedParts(url, page, code);
    // A relative link inherits a session id from its page's address. Only the page that links to that page shows that
    // the id changes.
    const name = this.#fingerprints.stable(page);
    const ofPage = await this.inAddressOf(page);
    const inherited = name.split(DELIMITER).filter((_part, index) => ofPage.includes(index));
    return url
      .split(DELIMITER)
      .flatMap((part, index) => (own.includes(index) || inherited.includes(part) ? [index] : []));
  }

  /** Returns the indexes of the volatile parts in a page's own stable URL. */
  async inAddressOf(page: string): Promise<number[]> {
    const name = this.#fingerprints.stable(page);
    const referrer = this.#graph.entryOf(page)?.referrer;
    return referrer?.startsWith('http') && !this.#wasSeen(name) ? this.in(name, referrer) : [];
  }

  /**
   * Returns the parts of `url` that changed when its page was requested again. A box of random articles also links to
   * different URLs each time, so a change counts only if the new URL has the same problem.
   */
  async #changedParts(url: string, page: string, code?: string): Promise<number[]> {
    const { gone, added, findingKeys } = await this.#changesOn(page);
    const [closest] = (gone.has(url) ? [...added] : [])
      .filter(([other]) => delimitersOf(other) === delimitersOf(url))
      .map(([other, real]) => ({ other, real, parts: differingParts(url, other) }))
      .sort((a, b) => a.parts.length - b.parts.length);
    if (!closest) return [];
    const { other, real, parts } = closest;
    if (code === undefined || withoutFragment(other) === withoutFragment(url)) return parts;
    if (findingKeys[0].has(keyOf(code, url))) return findingKeys[1].has(keyOf(code, other)) ? parts : [];
    return this.#fingerprints.hasTrait(code, 'dead_end') && (await this.#requests.exists(real)) ? [] : parts;
  }

  #changesOn(page: string): Promise<Changes> {
    const changes = this.#changes.get(page) ?? this.#compareAnswers(page);
    this.#changes.set(page, changes);
    return changes;
  }

  async #compareAnswers(page: string): Promise<Changes> {
    const graph = this.#graph;
    const { documents } = graph;
    await (this.#clockTick ??= sleep(CLOCK_TICK_MS));
    const again: Partial<PageResult> = (await this.#requests.again(page)) ?? {};
    const id = graph.urls.idOf(page);
    const lintResult = documents.results.get(id);
    const [saved] = documents.linksOf(id);
    const first = urlsIn({
      answer: graph.answers.get(id),
      targets: documents.targetsOf(id),
      placesOf: saved && documents.placesIn(saved),
      lintResult,
    });
    const { targets, places } = again.links ?? {};
    const second = urlsIn({
      ...again,
      targets,
      placesOf: places && unpackPlaces((block) => places[block] ?? ''),
    });
    const stable = (url: string): string => this.#fingerprints.stable(url);
    const [before, now] = [new Set(first.map(stable)), new Set(second.map(stable))];
    const findingKeysIn = ({ findings = [] }: Partial<LintResult> = {}): Set<string> =>
      new Set(Array.from(this.#fingerprints.of(findings), ([{ code }, , url]) => keyOf(code, url)));
    const isOtherPage = (url: string): boolean =>
      !before.has(stable(withoutFragment(url))) &&
      graph.entryOf(withoutFragment(url))?.answer?.outcome === 'checked';
    return {
      gone: new Set([...before].filter((url) => !now.has(url))),
      added: new Map(
        second
          .filter((url) => !before.has(stable(url)) && !isOtherPage(url))
          .map((url) => [stable(url), url]),
      ),
      findingKeys: [findingKeysIn(lintResult), findingKeysIn(again.lintResult)],
    };
  }
}
