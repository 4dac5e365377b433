import { crc32 } from 'node:zlib';
import { repeatedIn } from '../../graph/lookups.js';
import { Records } from '../../graph/records.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { Variant } from '../../lint/target.js';
import { addTo } from '../../maps.js';
import { compareText } from '../../strings.js';
import { comparisonKey } from '../../uri/keys.js';
import type { VariantGroup } from '../schema.js';
import { compareVariants, type Inbound, type Preferences } from './compare.js';

const LINKING_PAGES_KEPT = 5;

/**
 * Groups the entries that share a `loose` key. Most keys are unique, so it first compares checksums, and keeps only the
 * keys whose checksum repeats.
 */
function sharedKeysIn(graph: SiteGraph): Map<string, number[]> {
  const keyOf = (id: number): string => comparisonKey(graph.urls.urlOf(id), { level: 'loose' });
  const ids = graph.entryIds();
  const checksums = Uint32Array.from(ids, (id) => crc32(keyOf(id)));
  const repeated = repeatedIn(checksums);
  const groups = new Map<string, number[]>();
  for (const [index, id] of ids.entries())
    if (repeated.has(checksums[index] as number)) addTo(groups, keyOf(id), id);
  return groups;
}

function inboundLinksOf(ids: number[], graph: SiteGraph): Map<number, Inbound> {
  const inbound = new Map(ids.map((id): [number, Inbound] => [id, { links: 0, linkedFrom: [] }]));
  for (const document of ids.length > 0 ? graph.entryIds() : []) {
    const linked = new Set<Inbound | undefined>();
    for (const { targets, followed } of graph.documents.linksOf(document))
      for (const target of targets.slice(0, followed)) linked.add(inbound.get(target));
    for (const own of linked)
      if (own && own.links++ < LINKING_PAGES_KEPT) own.linkedFrom.push(graph.urls.urlOf(document));
  }
  return inbound;
}

/** The URLs of a site that are spellings of each other. */
export class VariantGroups {
  /** What is wrong with each spelling that is not the best of its group, by its id. */
  readonly variants = new Map<number, Variant>();
  readonly #saved = new Records<VariantGroup>();
  readonly #order: (Pick<VariantGroup, 'total' | 'key'> & { index: number })[] = [];

  constructor(graph: SiteGraph, preferences: Preferences) {
    const shared = [...sharedKeysIn(graph)].filter(([, ids]) => ids.length > 1);
    const inbound = inboundLinksOf(
      shared.flatMap(([, ids]) => ids),
      graph,
    );
    for (const [key, ids] of shared) {
      const members = ids.map((id) => Object.assign(graph.entryAt(id), inbound.get(id) as Inbound));
      const { lesser, group } = compareVariants(key, members, preferences);
      for (const [url, variant] of lesser) this.variants.set(graph.urls.idOf(url), variant);
      if (!group) continue;
      const index = this.#order.length;
      this.#order.push({ total: group.total, key: group.key, index });
      this.#saved.add(index, group);
    }
    this.#order.sort((a, b) => b.total - a.total || compareText(a.key, b.key));
  }

  /** Yields the groups, the largest total first. */
  *groups(): Generator<VariantGroup> {
    for (const { index } of this.#order) yield* this.#saved.all(index);
  }

  close(): void {
    this.#saved.close();
  }
}
