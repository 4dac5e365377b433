import type { Comparison } from '../../baseline/comparison.js';
import { canBeRequested } from '../../baseline/unvisited.js';
import type { Folders } from '../../document/load/folder.js';
import type { Discovery } from '../../graph/entry.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { UrlMatcher } from '../../uri/pattern.js';
import { originOf, type ResolvedUrl } from '../../uri/resolve.js';
import type { SiteDefinition } from '../../uri/site.js';
import type { Context } from '../audit/mode.js';
import { FROM_BASELINE, Unlinked } from '../listed-urls.js';

/** The URLs that a built site should answer although nothing links to them: those with traffic, and earlier pages. */
export class UnlinkedFiles {
  readonly #withTraffic: Unlinked | undefined;
  readonly #earlier: Discovery[] = [];

  constructor(
    folders: Folders,
    site: SiteDefinition,
    { options, traffic }: Context,
    comparison?: Comparison,
  ) {
    // Only one whole built site shows that an address has no page.
    const [[root, address] = []] = folders.roots;
    if (options.source || !folders.hasWholeFolder || folders.roots.size > 1 || !root || !address) return;
    const origin = originOf(address);
    this.#withTraffic = traffic && new Unlinked(traffic, { site, origins: [origin] });
    this.#earlier = [...(comparison?.earlierPages().keys() ?? [])]
      .filter(canBeRequested)
      .map((name) => ({ url: (origin + name) as ResolvedUrl, expect: 'page', ...FROM_BASELINE }));
  }

  /** Leaves out the URLs that a redirect file in the folder answers for. */
  choose(graph: SiteGraph, isRedirected: UrlMatcher): Discovery[] {
    if (!this.#withTraffic && this.#earlier.length === 0) return [];
    const needsFile = ({ url }: Discovery): boolean => !isRedirected(url);
    return [
      ...(this.#withTraffic?.choose(graph, Infinity, needsFile) ?? []),
      ...this.#earlier.filter(needsFile),
    ];
  }

  recordDead(graph: SiteGraph): void {
    this.#withTraffic?.recordDead(graph);
  }
}
