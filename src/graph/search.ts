import type { SiteGraph } from './site-graph.js';

/** Returns a test for whether the graph has a URL that starts with a prefix, and that is not known to be missing. */
export function prefixTestFor(graph: SiteGraph): (prefix: string) => boolean {
  let sorted: string[] | undefined;
  return (prefix) => {
    sorted ??= graph
      .entryIds()
      .filter((id) => graph.answers.typeOf(id)?.outcome !== 'missing')
      .map((id) => graph.urls.urlOf(id));
    return sorted[firstIndexFrom(sorted, prefix)]?.startsWith(prefix) ?? false;
  };
}

/** A binary search. It returns the index of the first item that is not less than `wanted`. */
export function firstIndexFrom<Item extends string | number>(sorted: ArrayLike<Item>, wanted: Item): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as Item) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
