import { skipped, type Answer } from '../../model/answer.js';
import type { Entry } from '../../model/entry.js';
import type { CutFamily } from '../../model/family.js';
import type { Options } from '../../model/options.js';
import { expectsPage } from '../../model/task.js';
import type { Store } from '../../store/store.js';
import { anatomyOf, plainAnatomyOf } from '../../uri/anatomy.js';
import { matcherFor, type UrlMatcher } from '../../uri/pattern.js';
import { Disowned } from './disowned.js';
import { Repeats } from './repeats.js';
import { Sample, Samples } from './sample.js';
import { branchOf, type FamilyMember, type Sign, type Trial } from './sign.js';
import { Views } from './views.js';
import { Yield } from './yield.js';

/**
 * Requests a sample of each family of URLs, and more only while that is worth it. It decides in rounds, from the answers of
 * earlier rounds in the order of their URLs, so its choice does not depend on timing.
 */
export class Sampler {
  readonly #store: Store;
  readonly #isOff: boolean;
  readonly #isFollowed: UrlMatcher;
  readonly #yield: Yield;
  readonly #disowned: Disowned;
  readonly #signs: Sign[];
  /** The traps that a URL shows by itself. */
  readonly #traps = new Samples();
  readonly #underWay: [url: string, trials: Trial[]][] = [];
  #hasIndexablePage = false;
  #hasIndexablePageNow = false;

  constructor(store: Store, { limits: { family_sample: size }, follow, pages }: Options) {
    this.#store = store;
    this.#isOff = size === 0 || pages !== undefined;
    this.#isFollowed = matcherFor(follow);
    const yields = (this.#yield = new Yield(store));
    this.#disowned = new Disowned(store.urls, yields, size, () => this.#hasIndexablePage);
    this.#signs = [this.#disowned, new Repeats(size), new Views(yields, size)];
  }

  /** Those with one pattern count as one. */
  cutFamilies(): CutFamily[] {
    const byPattern = new Map<string, CutFamily>();
    for (const samples of [...this.#signs.map((sign) => sign.samples), this.#traps]) {
      for (const { family } of samples.values()) {
        const known = byPattern.get(family.pattern);
        if (known && family.skipped > 0)
          Object.assign(known, {
            requested: known.requested + family.requested,
            skipped: known.skipped + family.skipped,
          });
        else if (family.skipped > 0) byPattern.set(family.pattern, { ...family });
      }
    }
    return [...byPattern.values()];
  }

  /** Gives the answer that stands in for the request, `later` if this round cannot tell, or nothing if it is to be requested. */
  decide(entry: Entry): Answer | 'later' | undefined {
    const member = this.#memberOf(entry);
    if (!member) return undefined;
    const trials = this.#signs.flatMap((sign) => sign.trialsOf(member));
    const binding = trials.filter(({ isExempt }) => !isExempt).map(({ sample }) => sample);
    const cut = binding.find(({ isCut }) => isCut);
    const mustWait = !cut && binding.some(({ isFull }) => isFull);
    if ((mustWait || cut) && !this.#isFollowed(entry.url) && !this.#store.documents.isInSitemap(entry.url)) {
      if (!cut) return 'later';
      cut.family.skipped++;
      return skipped('sampled', { pattern: cut.family.pattern });
    }
    for (const { sample, admit } of trials) {
      sample.admit();
      admit?.();
    }
    this.#yield.learn(member);
    this.#underWay.push([entry.url, trials]);
    return undefined;
  }

  /** Call when no request is under way. */
  endRound(): void {
    this.#hasIndexablePage = this.#hasIndexablePageNow;
    for (const [url, trials] of this.#underWay.splice(0)) {
      const answer = this.#store.urls.entryOf(url)?.answer;
      for (const { sample, judge, isExempt } of trials) {
        const isFruitful = answer && answer.outcome !== 'skipped' ? judge(answer) : undefined;
        sample.note(isFruitful, isExempt);
      }
    }
  }

  /** Call for every answer. */
  note(entry: Entry, { outcome, kind, noindex, cause }: Answer): void {
    this.#hasIndexablePageNow ||= outcome === 'checked' && kind === 'html' && !noindex;
    if (cause?.code !== 'trap') return;
    const pattern = branchOf(entry.url);
    this.#traps.of(pattern, () => new Sample('endless', pattern, entry, 0)).family.skipped++;
  }

  #memberOf(entry: Entry): FamilyMember | undefined {
    const { url, expect, depth } = entry;
    if (this.#isOff || depth === 0 || !expectsPage(expect)) return undefined;
    const anatomy = anatomyOf(url) ?? (this.#disowned.doubts(entry) ? plainAnatomyOf(url) : undefined);
    return anatomy && Object.assign(anatomy, { entry });
  }
}
