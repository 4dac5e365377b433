import QuickLRU from 'quick-lru';
import type { LinkList } from '../graph/documents.js';
import { Records } from '../graph/records.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { Place } from '../lint/links/place.js';
import type { DestinationResult, LinkToTarget, TargetChecks } from '../lint/rule-api/problem.js';
import type { Subject } from '../lint/rule-api/rule.js';
import type { SiteLinter } from '../lint/site-linter.js';
import type { Destination } from '../lint/target.js';
import { addTo } from '../maps.js';

/** Neighbouring pages link to the same targets, so the checks of this many targets are cached in decoded form. */
const DECODED_TARGETS = 2000;

/** The checks of one target, with its problems indexed by the links that they apply to. */
interface DecodedTarget {
  /** The key is `#fragment`, a page's URL, or empty for all links. */
  byScope: Map<string, DestinationResult[]>;
  watched?: LinkToTarget['watched'];
}

function scopeOf({ problem }: DestinationResult): string {
  return problem?.fragment === undefined ? (problem?.page ?? '') : `#${problem.fragment}`;
}

function byPosition({ place: a }: LinkToTarget, { place: b }: LinkToTarget): number {
  return (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

/** Runs the rules on each URL once, and then finds the links to the URLs that have a problem. */
export class FaultyTargets {
  readonly #graph: SiteGraph;
  readonly #linter: SiteLinter;
  readonly #describe: (id: number) => Destination;
  readonly #checks = new Records<TargetChecks>();
  readonly #decoded = new QuickLRU<number, DecodedTarget>({ maxSize: DECODED_TARGETS });

  constructor(graph: SiteGraph, linter: SiteLinter, describe: (id: number) => Destination) {
    this.#graph = graph;
    this.#linter = linter;
    this.#describe = describe;
  }

  judge(id: number, subject: Subject): void {
    const checks = this.#linter.checkUrl(this.#describe(id), subject);
    if (checks.results.length + checks.watchers.length > 0) this.#checks.add(id, checks);
  }

  /** Returns a page's links whose target has a problem or is watched by a rule, in document order. */
  linksIn(list: LinkList, page: string): LinkToTarget[] {
    const links: LinkToTarget[] = [];
    let placesOf: ((index: number) => Place[]) | undefined;
    for (const [index, id] of list.targets.entries()) {
      if (!this.#checks.has(id)) continue;
      const { byScope, watched } = this.#decode(id);
      const isFollowed = index < list.followed;
      const general = isFollowed ? [...(byScope.get('') ?? []), ...(byScope.get(page) ?? [])] : [];
      for (const place of (placesOf ??= this.#graph.documents.placesIn(list))(index)) {
        const hash = place.url.indexOf('#');
        const results = general.concat((hash >= 0 && byScope.get(place.url.slice(hash))) || []);
        const link = { place, results, watched: isFollowed ? watched : undefined };
        if (link.watched ?? results.length > 0) links.push(link);
      }
    }
    return links.sort(byPosition);
  }

  close(): void {
    this.#checks.close();
  }

  #decode(id: number): DecodedTarget {
    let target = this.#decoded.get(id);
    if (target) return target;
    const { results, watchers } = this.#checks.first(id) as TargetChecks;
    target = { byScope: new Map() };
    for (const result of results) addTo(target.byScope, scopeOf(result), result);
    if (watchers.length > 0) target.watched = { target: this.#describe(id), watchers };
    this.#decoded.set(id, target);
    return target;
  }
}
