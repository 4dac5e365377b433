// A `review` suggestion is a guess, which the site can confirm or refute.
import type { SiteGraph } from '../graph/site-graph.js';
import type { LintResult } from '../lint/result.js';
import type { Occurrence } from '../lint/schema.js';
import { parseAsBrowser, type ResolvedUrl } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';

/**
 * Yields the URLs of the site that a page's guesses point at. A suggested new address for the page itself is left out,
 * since it cannot exist yet.
 */
export function* guessesIn(
  result: LintResult | undefined,
  base: string,
  site: Site,
): Generator<[target: ResolvedUrl, Occurrence]> {
  for (const { occurrences } of result?.findings ?? []) {
    for (const occurrence of occurrences) {
      const { suggestion, attribute, carrier } = occurrence;
      if (suggestion?.safety !== 'review' || carrier === 'address') continue;
      const isUnsafe = /action$|^ping$/.test(attribute) || result?.unsafeLinks?.includes(occurrence.url);
      const url = isUnsafe ? undefined : parseAsBrowser(suggestion.url, base);
      const target = url && site.target(url);
      if (target) yield [target, occurrence];
    }
  }
}

/** Adds the status that the site answered to each guess, and removes the guesses that answered 404 or 410. */
export function settleGuesses(
  result: LintResult,
  base: string,
  site: Site,
  { urls, answers }: SiteGraph,
): void {
  for (const [target, occurrence] of guessesIn(result, base, site)) {
    const id = urls.find(target);
    const { status, isLikeMissing, transient } = (id === undefined ? undefined : answers.typeOf(id)) ?? {};
    // A soft 404 proves nothing about the guess, and neither does a blocked page.
    if (status === undefined || isLikeMissing || (transient && status < 400)) continue;
    const isDead = status === 404 || status === 410;
    occurrence.suggestion &&= isDead ? undefined : { ...occurrence.suggestion, status };
  }
}
