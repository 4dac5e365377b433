import QuickLRU from 'quick-lru';
import { hasOtherCanonical, type Answer } from '../../model/answer.js';
import type { Entry } from '../../model/entry.js';
import type { Urls } from '../../store/urls.js';
import { anatomyOf, plainAnatomyOf, type Anatomy } from '../../uri/anatomy.js';
import { Sample, Samples } from './sample.js';
import { patternOf, type FamilyMember, type Sign, type Trial } from './sign.js';
import type { Yield } from './yield.js';

function keyOf({ shape, variables }: Anatomy): string {
  return `${shape}?${[...new Set(variables.map(({ name }) => name))].sort().join('&')}`;
}

/** What the site itself marks as no page of its own: `noindex`, a canonical elsewhere, a login, and what is no page behind a `nofollow`, API or feed link. */
export class Disowned implements Sign {
  readonly samples = new Samples();
  readonly #urls: Urls;
  readonly #referrers = new QuickLRU<string, boolean>({ maxSize: 5000 });
  readonly #yield: Yield;
  readonly #size: number;
  /** The families that have had a page of the site's own. */
  readonly #owned = new Set<string>();
  /** On a staging site, `noindex` says nothing. */
  readonly #trustsNoindex: () => boolean;

  constructor(urls: Urls, yields: Yield, size: number, trustsNoindex: () => boolean) {
    this.#urls = urls;
    this.#yield = yields;
    this.#size = size;
    this.#trustsNoindex = trustsNoindex;
  }

  /** Whether a URL with a plain path is in doubt: only a link or a page that the site disowns leads to it. */
  doubts({ expect, referrer }: Entry): boolean {
    return expect === 'aside' || this.#isDisownedPage(referrer);
  }

  trialsOf(member: FamilyMember): Trial[] {
    const { entry, hasQuery, variables } = member;
    const key = keyOf(member);
    const isBehind = this.#isDisownedPage(entry.referrer);
    if (!isBehind && ((!hasQuery && entry.expect !== 'aside') || this.#owned.has(key))) return [];
    const sample = this.samples.of(
      `${isBehind} ${key}`,
      () => new Sample('disowned', patternOf(member, variables.at(-1)?.name), entry, this.#size),
    );
    const judge = (answer: Answer): boolean | undefined => {
      const { outcome } = answer;
      if (outcome === 'failed') return undefined;
      // Where one of a real page's links is broken, its siblings are worth a look.
      if (outcome === 'missing') return !isBehind;
      if (outcome !== 'checked') return entry.expect !== 'aside' && !(isBehind && hasQuery);
      if (this.#disowns(entry.url, answer))
        return this.#yield.isFruitful(member, (target) => this.#isOwn(target));
      this.#owned.add(key);
      return true;
    };
    return [{ sample, judge }];
  }

  #disowns(url: string, answer: Answer): boolean {
    const { noindex, looksLike } = answer;
    return (
      looksLike === 'login' || hasOtherCanonical(url, answer) || (noindex === true && this.#trustsNoindex())
    );
  }

  #isDisownedPage(url: string): boolean {
    let isDisowned = this.#referrers.get(url);
    if (isDisowned === undefined) {
      const { answer, depth = 0 } = this.#urls.entryOf(url) ?? {};
      this.#referrers.set(
        url,
        (isDisowned = depth > 0 && answer?.outcome === 'checked' && this.#disowns(url, answer)),
      );
    }
    return isDisowned;
  }

  #isOwn({ url, expect }: Entry): boolean {
    return expect === 'page' && this.#owned.has(keyOf(anatomyOf(url) ?? plainAnatomyOf(url)));
  }
}
