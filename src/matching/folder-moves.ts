import { increment } from '../maps.js';

/** How many pages went one way, and their share of all that left their folder. */
export interface Support {
  pages: number;
  share: number;
}

/** Returns two lists of folders without the folders at their ends that are the same. */
function withoutSharedEnd(from: string[], to: string[]): [string[], string[]] {
  let shared = 0;
  while (shared < Math.min(from.length, to.length) && from.at(-shared - 1) === to.at(-shared - 1)) shared++;
  return [from.slice(0, from.length - shared), to.slice(0, to.length - shared)];
}

/** Where the pages of each folder went, as far as sure matches have shown it. */
export class FolderMoves {
  /** For each old folder, the number of pages that went to each new folder. */
  readonly #counts = new Map<string, Map<string, number>>();
  readonly #totals = new Map<string, number>();

  /** Records that a page moved between two folders. A move from `a/x` to `b/x` also counts as one from `a` to `b`. */
  add(from: string[], to: string[]): void {
    const moves = new Map(
      [[from, to], withoutSharedEnd(from, to)].map(([old = [], fresh = []]) => [
        old.join('/'),
        fresh.join('/'),
      ]),
    );
    for (const [old, fresh] of moves) {
      const counts = this.#counts.get(old) ?? new Map<string, number>();
      increment(counts, fresh);
      this.#counts.set(old, counts);
      increment(this.#totals, old);
    }
  }

  /** Returns how many sure matches went from the folder `from`, or one above it, to the place that `to` has there. */
  supportFor(from: string[], to: string[]): Support {
    let best = { pages: 0, share: 0 };
    for (const [old = [], fresh = []] of [[from, to], withoutSharedEnd(from, to)]) {
      const pages = this.#counts.get(old.join('/'))?.get(fresh.join('/')) ?? 0;
      const share = pages / ((this.#totals.get(old.join('/')) ?? 0) + 1);
      if (share > best.share) best = { pages, share };
    }
    return best;
  }

  /** Returns the folders to which most pages of `from`, or of a folder above it, went. */
  likelyFoldersFor(from: string[]): string[] {
    return [...from.keys(), from.length].flatMap((depth) => {
      const old = from.slice(0, depth).join('/');
      const counts = this.#counts.get(old);
      const total = this.#totals.get(old) ?? 0;
      // A folder whose pages went everywhere says nothing.
      if (!counts || counts.size > 50) return [];
      return [...counts].flatMap(([fresh, pages]) =>
        pages * 5 > total ? [fresh, ...from.slice(depth)].filter(Boolean).join('/') : [],
      );
    });
  }
}
