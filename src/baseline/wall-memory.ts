import type { Look } from '../model/looks.js';
import type { Verdict } from '../model/verdict.js';
import type { Fingerprints } from '../report/fingerprint.js';
import type { Baseline } from './baseline.js';

/** An answer that resembles a wall. */
export interface WallSighting {
  url: string;
  look: Look;
  /** Few real pages look like this. */
  isPlain: () => boolean;
  contents: () => { verdict?: Verdict; targets: string[] };
}

/** What the baseline can say of a wall. */
export class WallMemory {
  readonly #baseline: Baseline;
  readonly #fingerprints: Fingerprints;
  /** For a version 1 baseline: each page that it names, with the faulty URLs on it. */
  readonly #faults = new Map<string, Set<string>>();

  constructor(baseline: Baseline, fingerprints: Fingerprints) {
    this.#baseline = baseline;
    this.#fingerprints = fingerprints;
    for (const { url, pages } of baseline.seen ? [] : baseline.entries)
      for (const page of pages)
        this.#faults.set(page, (this.#faults.get(page) ?? new Set<string>()).add(url));
  }

  /** A version 1 baseline may have known any URL. */
  readonly knows = (url: string): boolean => this.#baseline.seen?.has(this.#fingerprints.steady(url)) ?? true;

  /** Whether the baseline saw a page here that did not look like this. */
  readonly hasChanged = ({ url, look, isPlain, contents }: WallSighting): boolean => {
    const { seen, looks } = this.#baseline;
    const name = this.#fingerprints.steady(url);
    if (seen) return seen.has(name) && !looks.has(`${look} ${name}`);
    // Version 1 kept no looks. A page that still has one of its faults is the page that it saw.
    const faults = this.#faults.get(name);
    if (!faults || !isPlain()) return false;
    const { verdict, targets } = contents();
    const written = Array.from(this.#fingerprints.of(verdict?.findings ?? []), ([, , steady]) => steady);
    return ![name, ...written, ...targets.map((target) => this.#fingerprints.steady(target))].some((own) =>
      faults.has(own),
    );
  };
}
