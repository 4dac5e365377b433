import type { Expectation } from '../document/task.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Fingerprints } from '../report/fingerprint.js';
import { originOf, parseAsBrowser, requestUrl, type ResolvedUrl } from '../uri/resolve.js';
import { withoutFragment } from '../uri/split.js';
import type { Baseline } from './baseline.js';
import { delimitersOf, withoutParts, type VolatileParts } from './volatile-parts.js';

export interface Wanted {
  url: ResolvedUrl;
  expect: Expectation;
}

/** A stable URL with a masked part cannot be requested. */
export function canBeRequested(name: string): boolean {
  return name.startsWith('/') && !name.includes('*');
}

function expectationOf(name: string): Expectation {
  if (/\.css(?:\?|$)/i.test(name)) return 'stylesheet';
  return /\.xml(?:\.gz)?(?:\?|$)/i.test(name) ? 'guessed-sitemap' : 'page';
}

/**
 * Finds the pages and targets that a baseline names but the crawl has not requested. They must be requested, because
 * only their answers can prove that a finding was fixed.
 */
export class UnvisitedUrls {
  /** Maps each page whose address has a volatile part to the stable URLs under which the baseline knows it. */
  readonly formerNames = new Map<string, string[]>();
  readonly #pages: Set<string>;
  /** The indexable pages of an earlier report: the URL that each had, by its stable URL. */
  readonly #earlier: Map<string, string>;
  readonly #named: Set<string>;
  readonly #fingerprints: Fingerprints;

  constructor(
    { entries, seen, pages: earlier }: Baseline,
    fingerprints: Fingerprints,
    isAboutTarget: (code: string) => boolean,
  ) {
    this.#pages = new Set(entries.flatMap(({ pages }) => pages).filter(canBeRequested));
    // A problem in a link's spelling is visible on the linking page, so the target need not be requested.
    const aboutTargets = entries
      .filter(({ code }) => isAboutTarget(code) && !fingerprints.hasTrait(code, 'needs_whole_site'))
      // Skip a target that the baseline's run left out, or each run would go further into a crawler trap.
      .filter(
        ({ code, url }) =>
          fingerprints.hasTrait(code, 'dead_end') || (seen?.has(withoutFragment(url)) ?? true),
      );
    this.#named = new Set([...this.#pages, ...aboutTargets.map(({ url }) => withoutFragment(url))]);
    this.#earlier = earlier?.toRequest() ?? new Map<string, string>();
    this.#fingerprints = fingerprints;
  }

  /** Returns the URLs to request, each only once. The user's limits on the crawl apply to these URLs too. */
  async next(graph: SiteGraph, volatile: VolatileParts): Promise<Wanted[]> {
    const wanted: Wanted[] = [];
    const checked: string[] = [];
    for (const { url, expect, answer } of graph.entriesByDepth()) {
      if (answer?.reason?.code === 'max_depth' || answer?.reason?.code === 'max_pages') return [];
      const name = this.#fingerprints.stable(url);
      this.#pages.delete(name);
      this.#earlier.delete(name);
      if (answer?.reason?.code === 'sampled' && this.#named.delete(name)) wanted.push({ url, expect });
      if (answer?.outcome === 'checked') checked.push(url);
    }
    await this.#findRenamed(checked, volatile);
    // A stable URL does not say which of the site's hosts it was on, so every origin is tried.
    const origins = new Set(checked.map(originOf));
    for (const origin of origins) {
      for (const name of this.#pages) {
        const url = parseAsBrowser(origin + name);
        if (url) wanted.push({ url: requestUrl(url), expect: expectationOf(name) });
      }
    }
    const [mainOrigin] = origins;
    for (const [name, before] of mainOrigin === undefined ? [] : this.#earlier) {
      const url = parseAsBrowser(
        ([...origins].find((origin) => before.startsWith(`${origin}/`)) ?? mainOrigin) + name,
      );
      if (url && canBeRequested(name)) wanted.push({ url: requestUrl(url), expect: 'page' });
    }
    this.#earlier.clear();
    this.#pages.clear();
    return wanted;
  }

  async #findRenamed(checked: string[], volatile: VolatileParts): Promise<void> {
    const shapes = new Set(Array.from(this.#pages, delimitersOf));
    for (const url of shapes.size > 0 ? checked : []) {
      const name = this.#fingerprints.stable(url);
      const parts = shapes.has(delimitersOf(name)) ? await volatile.inAddressOf(url) : [];
      if (parts.length === 0) continue;
      const pattern = withoutParts(name, parts);
      const former = [...this.#pages].filter((page) => withoutParts(page, parts) === pattern);
      this.formerNames.set(name, former);
      for (const page of former) this.#pages.delete(page);
    }
  }
}
