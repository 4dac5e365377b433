import type { Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';

/**
 * The most trusted kind of document that links to a URL, where a higher number means more trust. `List` stands for a
 * sitemap, and for the URLs that the user or the baseline names.
 */
export const ReferrerKind = { WithoutContent: 0, WithContent: 1, List: 2 } as const;
export type ReferrerKind = (typeof ReferrerKind)[keyof typeof ReferrerKind];

/**
 * How a URL was first reached. If there are several ways, the earliest wins: the lowest depth, then the fewest hops,
 * then the referrer that sorts first.
 */
export interface Arrival {
  /** The number of links that were followed from a seed. */
  depth: number;
  /** The number of redirects or nested sitemaps since the last link. */
  hops: number;
  /** The URL that led here. It is empty for a seed. */
  referrer: string;
  referrerKind: ReferrerKind;
}

/** A URL, together with how the run reached it. */
export interface Discovery extends Arrival {
  url: ResolvedUrl;
  expect: Expectation;
}

/** A URL of the site graph. */
export interface Entry extends Discovery {
  id: number;
  /** In `check`, the document's file. */
  file?: string;
  /** This is undefined while the entry waits for its turn. */
  answer?: Answer;
}

/** Whether an entry is a start URL, or a URL that a start URL's redirects led to. */
export function isStart({ depth, expect }: Discovery): boolean {
  return depth === 0 && expect === 'page';
}

export interface Progress {
  /** The number of URLs that have their answer. */
  done: number;
  waiting: number;
  findings: number;
  /** Why nothing is being requested just now. */
  pause?: string;
}
