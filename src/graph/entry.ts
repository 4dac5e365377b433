import type { Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';

/** The best kind of document that links to a URL. A list is a sitemap, or what the user or the baseline names. */
export const ReferrerKind = { WithoutContent: 0, WithContent: 1, List: 2 } as const;
export type ReferrerKind = (typeof ReferrerKind)[keyof typeof ReferrerKind];

/** How a URL was first reached. Of several ways the least counts: by depth, then hops, then referrer. */
export interface Arrival {
  /** Links followed from a seed. */
  depth: number;
  /** Redirects, or nested sitemaps, since the last link. */
  hops: number;
  /** Empty for a seed. */
  referrer: string;
  referrerKind: ReferrerKind;
}

/** A URL with the way by which the run came to it. */
export interface Discovery extends Arrival {
  url: ResolvedUrl;
  expect: Expectation;
}

/** A URL of the site graph. */
export interface Entry extends Discovery {
  id: number;
  /** In `check`, the document's file. */
  file?: string;
  /** None while it waits its turn. */
  answer?: Answer;
}

/** A start URL, or where its redirects led. */
export function isStart({ depth, expect }: Discovery): boolean {
  return depth === 0 && expect === 'page';
}

export interface Progress {
  /** URLs that have their answer. */
  done: number;
  waiting: number;
  findings: number;
  /** Why nothing is being requested just now. */
  pause?: string;
}
