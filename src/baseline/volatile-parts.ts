import { setTimeout as sleep } from 'node:timers/promises';
import QuickLRU from 'quick-lru';
import type { Answer } from '../model/answer.js';
import type { PageResult, SiteLinks } from '../model/task.js';
import type { Verdict } from '../model/verdict.js';
import type { Fingerprints } from '../report/fingerprint.js';
import type { Store } from '../store/store.js';
import { withoutFragment } from '../uri/split.js';

const DELIMITER = /[/?&;=#]/g;
/** A timestamp in a link changes only once a second. */
const CLOCK_TICK_MS = 1100;

/** Requests a page of the crawl a second time. It returns nothing if the page cannot be had. */
export type RequestAgain = (url: string) => Promise<PageResult | undefined>;

/** Two URLs can be compared part by part only if they have the same delimiters. */
export function delimitersOf(url: string): string {
  return url.match(DELIMITER)?.join('') ?? '';
}

/** A URL without the parts at these indexes. */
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
  links?: Pick<SiteLinks, 'targets' | 'fragments'>;
  verdict?: Verdict;
}

/** Every URL that an answer links or redirects to, with and without its fragment. */
function urlsIn({ answer, links, verdict }: Linking): string[] {
  const { targets = [], fragments = [] } = links ?? {};
  const faulty = verdict?.findings.flatMap(({ occurrences }) => occurrences) ?? [];
  return [
    ...(answer?.location ? [answer.location] : []),
    ...targets,
    ...fragments.flatMap(([index, names]) =>
      names.flatMap((name) => [`${targets[index]}#${name}`, `#${name}`]),
    ),
    ...faulty.flatMap(({ url, resolved }) => [url, resolved ?? url]),
  ];
}

/** What differed between the two answers of one page, as steady URLs. */
interface Changes {
  gone: Set<string>;
  added: string[];
}

/** Finds the parts of a URL that the site makes up on each request, by requesting the page that holds it again. */
export class VolatileParts {
  readonly #store: Store;
  readonly #requestAgain: RequestAgain;
  readonly #fingerprints: Fingerprints;
  readonly #wasSeen: (page: string) => boolean;
  readonly #changes = new QuickLRU<string, Promise<Changes>>({ maxSize: 1000 });
  #clockTick: Promise<void> | undefined;

  /** `wasSeen` says whether the baseline has a page's steady URL, which then has no volatile part. */
  constructor(
    store: Store,
    requestAgain: RequestAgain,
    fingerprints: Fingerprints,
    wasSeen: (page: string) => boolean,
  ) {
    this.#store = store;
    this.#requestAgain = requestAgain;
    this.#fingerprints = fingerprints;
    this.#wasSeen = wasSeen;
  }

  /** The indexes of the volatile parts of `url`, a steady URL that was found on the real address `page`. */
  async in(url: string, page: string): Promise<number[]> {
    const { gone, added } = await this.#changesOn(page);
    const [own = []] = (gone.has(url) ? added : [])
      .filter((other) => delimitersOf(other) === delimitersOf(url))
      .map((other) => differingParts(url, other))
      .sort((a, b) => a.length - b.length);
    // A relative link inherits a session in its page's address, which only the page before that one shows.
    const name = this.#fingerprints.steady(page);
    const ofPage = await this.inAddressOf(page);
    const inherited = name.split(DELIMITER).filter((_part, index) => ofPage.includes(index));
    return url
      .split(DELIMITER)
      .flatMap((part, index) => (own.includes(index) || inherited.includes(part) ? [index] : []));
  }

  /** The same for the steady URL of a page itself. */
  async inAddressOf(page: string): Promise<number[]> {
    const name = this.#fingerprints.steady(page);
    const referrer = this.#store.urls.entryOf(page)?.referrer;
    return referrer?.startsWith('http') && !this.#wasSeen(name) ? this.in(name, referrer) : [];
  }

  #changesOn(page: string): Promise<Changes> {
    const changes = this.#changes.get(page) ?? this.#compareAnswers(page);
    this.#changes.set(page, changes);
    return changes;
  }

  async #compareAnswers(page: string): Promise<Changes> {
    const { urls, documents } = this.#store;
    await (this.#clockTick ??= sleep(CLOCK_TICK_MS));
    const second = urlsIn((await this.#requestAgain(page)) ?? {});
    const first = urlsIn({
      answer: urls.entryOf(page)?.answer,
      links: documents.linksOf(page),
      verdict: documents.verdictOf(page),
    });
    const steady = (url: string): string => this.#fingerprints.steady(url);
    const [before, now] = [new Set(first.map(steady)), new Set(second.map(steady))];
    // A box of random articles links to another real page each time, and that is not a made-up value.
    const isOtherPage = (url: string): boolean =>
      !before.has(steady(withoutFragment(url))) &&
      urls.entryOf(withoutFragment(url))?.answer?.outcome === 'checked';
    return {
      gone: new Set([...before].filter((url) => !now.has(url))),
      added: second.filter((url) => !before.has(steady(url)) && !isOtherPage(url)).map(steady),
    };
  }
}
