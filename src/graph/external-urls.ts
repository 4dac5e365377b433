import type { Answer } from '../document/answer.js';
import type { Expectation } from '../document/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { Entry } from './entry.js';

/** A URL of another site. The site links to it, or it is a hop in the redirects of such a link. */
export interface ExternalUrl extends Pick<Entry, 'url' | 'expect' | 'hops' | 'referrer'> {
  answer?: Answer;
}

/** Of two links to one URL, the one that shows it to be safer says what it is. */
function riskOf(expect: Expectation): number {
  return expect === 'asset' ? 0 : expect === 'action' ? 2 : 1;
}

/** The targets of external links. Each costs a request to another site, so there are few enough to keep as objects. */
export class ExternalUrls {
  readonly #byUrl = new Map<string, ExternalUrl>();

  /** Returns the URL if it is new. The choice among its referrers does not depend on which came first. */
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

  /** Returns them all, in the order of their text. */
  all(): ExternalUrl[] {
    return [...this.#byUrl.keys()].sort().map((url) => this.#byUrl.get(url) as ExternalUrl);
  }
}
