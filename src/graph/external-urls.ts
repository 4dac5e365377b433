import type { Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { Entry } from './entry.js';

/** An external URL. Either the site links to it, or it is a hop in the redirects of an external link. */
export interface ExternalUrl extends Pick<Entry, 'url' | 'expect' | 'hops' | 'referrer'> {
  answer?: Answer;
}

/** When two links lead to one URL, the link with the lower risk decides the URL's expectation. */
function riskOf(expect: Expectation): number {
  return expect === 'asset' ? 0 : expect === 'action' ? 2 : 1;
}

/** The targets of external links. Each one costs an external request, so there are few enough to keep as objects. */
export class ExternalUrls {
  readonly #byUrl = new Map<string, ExternalUrl>();

  /**
   * Adds a URL. Returns its record if the URL is new, and otherwise undefined. Which referrer is kept does not depend
   * on the order of the calls.
   */
  add(url: ResolvedUrl, expect: Expectation, hops: number, referrer: string): ExternalUrl | undefined {
    const known = this.#byUrl.get(url);
    if (!known) return this.#byUrl.set(url, { url, expect, hops, referrer }).get(url);
    const order = riskOf(expect) - riskOf(known.expect);
    if (hops === 0 && (order === 0 ? referrer < known.referrer : order < 0))
      Object.assign(known, { expect, referrer });
    return undefined;
  }

  get(url: string): ExternalUrl | undefined {
    return this.#byUrl.get(url);
  }

  /** Returns all external URLs, sorted by their text. */
  all(): ExternalUrl[] {
    return [...this.#byUrl.keys()].sort().map((url) => this.#byUrl.get(url) as ExternalUrl);
  }
}
