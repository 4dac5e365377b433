import type { SiteGraph } from './site-graph.js';

/** Returns a test for whether the graph has a URL that starts with a prefix, and that is not known to be missing. */
export function prefixTestFor(graph: SiteGraph): (prefix: string) => boolean {
  let ids: number[] | undefined;
  return (prefix) => {
    const sorted = (ids ??= graph.entryIds().filter((id) => graph.answers.typeOf(id)?.outcome !== 'missing'));
    const first = sorted[firstIndexWhere(sorted, (id) => graph.urls.urlOf(id) >= prefix)];
    return first !== undefined && graph.urls.urlOf(first).startsWith(prefix);
  };
}

/** Returns the values that occur more than once. Sorting finds them in far less memory than counting would. */
export function repeatedIn(values: ArrayLike<number>): Set<number> {
  return new Set(
    Float64Array.from(values)
      .sort()
      .filter((value, index, all) => value === all[index + 1]),
  );
}

/** Finds by binary search the first item that passes a test, given that all later ones pass it too. */
export function firstIndexWhere(items: ArrayLike<number>, test: (item: number) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as number)) high = middle;
    else low = middle + 1;
  }
  return low;
}
