import type { Options } from '../config/options.js';
import { skipped, type Answer } from '../document/answer.js';
import { expectsPage, type Expectation } from '../document/task.js';
import { Column } from '../graph/column.js';
import { isStart, ReferrerKind, type Discovery } from '../graph/entry.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Place } from '../lint/links/place.js';
import type { Reason } from '../messages/reasons.js';
import { shorten } from '../messages/wording.js';
import { UnsafeLinkPolicy } from '../unsafe-links/policy.js';
import { pathOf } from '../uri/resolve.js';
import { Scope } from './scope.js';
import { isBelow, trapIn } from './traps/endless-url.js';
import { refusalIfUnsafe } from './unsafe-links.js';

/** Paths that belong to a service in front of the site, such as a CDN, and that answer only that service's scripts. */
const SERVICE_PATHS = ['/cdn-cgi/'];

/** Decides which URLs to skip, for the reasons that can be known without sending a request. */
export class Refusals {
  readonly scope: Scope;
  readonly #options: Options;
  readonly #graph: SiteGraph;
  readonly #typed: string[];
  readonly #policy: UnsafeLinkPolicy;
  /** Caches which URLs are safe as pages. Each URL is checked several times, and analysing its words is costly. */
  readonly #isSafePage = new Column(Uint8Array);
  /** One page may hold thousands of links into a trap, so its links stay decoded. */
  #lastReferrer: { url: string; findPlace: (target: number) => Place | undefined } | undefined;

  constructor(options: Options, graph: SiteGraph, typed: string[]) {
    this.#typed = typed;
    this.#policy = new UnsafeLinkPolicy(options, typed);
    this.scope = new Scope(options);
    this.#options = options;
    this.#graph = graph;
  }

  refusalIfUnsafe(url: string, expect: Expectation, referrerKind?: ReferrerKind): Answer | undefined {
    const id = this.#graph.urls.idOf(url);
    if (this.#typed.includes(url) || (expect !== 'action' && this.#isSafePage.get(id))) return undefined;
    const refusal = refusalIfUnsafe(this.#policy, url, expect);
    if (!refusal && expect === 'page') this.#isSafePage.set(id, 1);
    const isInSitemap =
      refusal && referrerKind === ReferrerKind.List && this.#graph.documents.isInSitemap(id);
    return isInSitemap ? refusalIfUnsafe(this.#policy, url, expect, true) : refusal;
  }

  refusalOf(entry: Discovery): Answer | undefined {
    const { limits, max_depth = Infinity } = this.#options;
    if (isStart(entry)) this.scope.startAt(entry.url);
    const exclusion = this.scope.exclusionOf(entry);
    if (exclusion) return skipped(exclusion);
    if (entry.depth > 0 && SERVICE_PATHS.some((path) => pathOf(entry.url).startsWith(path)))
      return skipped('service_path');
    const refusal = this.refusalIfUnsafe(entry.url, entry.expect, entry.referrerKind);
    if (refusal) return refusal;
    if (entry.hops > limits.redirects) return skipped('too_many_hops', { limit: limits.redirects });

    const trap = trapIn(entry.url, limits) ?? this.#echoBefore(entry);
    if (trap) {
      const place = this.#placeOfLinkTo(entry);
      return skipped(
        'trap',
        undefined,
        place ? { code: 'led_by_link', values: { link: shorten(place.url, 200) }, because: trap } : trap,
      );
    }
    return expectsPage(entry.expect) && entry.depth > max_depth ? skipped('max_depth') : undefined;
  }

  /**
   * Detects a page that the server repeats at ever deeper paths. Two relative links on such a page produce endless URLs
   * without ever repeating a run of segments, so `trapIn` does not catch them.
   */
  #echoBefore({ url, referrer }: Discovery): Reason | undefined {
    const graph = this.#graph;
    const page = referrer !== '' && isBelow(url, referrer) ? graph.entryOf(referrer) : undefined;
    const checksum = page?.answer?.checksum;
    const isEcho =
      checksum &&
      isBelow(page.url, page.referrer) &&
      graph.entryOf(page.referrer)?.answer?.checksum === checksum;
    return isEcho ? { code: 'page_echoes' } : undefined;
  }

  #placeOfLinkTo({ url, referrer }: Discovery): Place | undefined {
    const { documents, urls } = this.#graph;
    if (this.#lastReferrer?.url !== referrer)
      this.#lastReferrer = { url: referrer, findPlace: documents.placeFinderFor(urls.idOf(referrer)) };
    return this.#lastReferrer.findPlace(urls.idOf(url));
  }
}
