import type { Expectation } from '../document/task.js';
import type { Arrival, Entry, ReferrerKind } from '../graph/entry.js';
import type { SiteGraph, Withhold } from '../graph/site-graph.js';

/**
 * The URLs that were reached at one depth, after the same number of redirects. Some of them may since have been
 * answered, or have moved to an earlier wave.
 */
interface Wave extends Pick<Arrival, 'depth' | 'hops'> {
  ids: number[];
  /** How many of the ids `nextPageAfter` has already looked at. */
  lookedAt: number;
}

/** The queue of URLs that wait for an answer, in the order in which they are requested. */
export class Frontier {
  readonly #graph: SiteGraph;
  /** The waves, sorted by depth and then by hops. */
  readonly #waves: Wave[] = [];

  constructor(graph: SiteGraph) {
    this.#graph = graph;
  }

  /** Adds a link to the URL with this id. */
  add(id: number, expect: Expectation, arrival: Arrival, withhold?: Withhold): void {
    if (this.#graph.addLink(id, expect, arrival, withhold)) this.#waveAt(arrival).ids.push(id);
  }

  addUrl(url: string, expect: Expectation, arrival: Arrival, withhold?: Withhold): void {
    this.add(this.#graph.urls.idOf(url), expect, arrival, withhold);
  }

  /** Removes an entry's answer, and queues the entry again. */
  reopen(entry: Entry, expect = entry.expect): void {
    this.#graph.reopen(entry.id, expect);
    this.#waveAt(this.#graph.entryAt(entry.id)).ids.push(entry.id);
  }

  /** Yields the waiting URLs of the least depth and hops, in the order of their text. */
  *nextWave(): Generator<Entry> {
    const graph = this.#graph;
    for (let wave; (wave = this.#waves[0]); this.#waves.shift()) {
      const ids = Int32Array.from((wave.ids = this.#waitingIn(wave)));
      if (ids.length === 0) continue;
      // An answer in this wave can raise the referrer kind of another URL in it. The kinds are copied first, so that
      // the result does not depend on when the answers arrive.
      const referrerKinds = Uint8Array.from(ids, (id) => graph.referrerKindOf(id));
      for (const [index, id] of ids.entries())
        yield Object.assign(graph.entryAt(id), { referrerKind: referrerKinds[index] as ReferrerKind });
      return;
    }
  }

  /** Returns the earliest waiting page that is deeper than `depth`. Each page is returned only once. */
  nextPageAfter(depth: number): Entry | undefined {
    for (const wave of this.#waves)
      while (wave.depth > depth && wave.lookedAt < wave.ids.length) {
        const id = wave.ids[wave.lookedAt++] as number;
        const entry = this.#graph.isWaitingAt(id, wave) ? this.#graph.entryAt(id) : undefined;
        if (entry?.expect === 'page') return entry;
      }
    return undefined;
  }

  #waitingIn(wave: Wave): number[] {
    const graph = this.#graph;
    return graph.urls
      .sort(wave.ids)
      .filter((id, index, ids) => id !== ids[index - 1] && graph.isWaitingAt(id, wave));
  }

  #waveAt({ depth, hops }: Arrival): Wave {
    const waves = this.#waves;
    const index = waves.findLastIndex((wave) => (wave.depth - depth || wave.hops - hops) <= 0);
    const before = waves[index];
    if (before?.depth === depth && before.hops === hops) return before;
    const wave = { depth, hops, ids: [], lookedAt: 0 };
    waves.splice(index + 1, 0, wave);
    return wave;
  }
}
