import { carrierOf } from '../model/link.js';
import type { Proof, Verdict } from '../model/verdict.js';
import type { Store } from '../store/store.js';
import { parseAsBrowser, type ResolvedUrl } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';

/** The URLs of the site that a page's `review` suggestions point at. A new address for the page itself cannot exist yet. */
export function* unproven(
  { findings, actions = [] }: Verdict,
  base: string,
  site: Site,
): Generator<[target: ResolvedUrl, finding: number, occurrence: number]> {
  for (const [finding, { occurrences }] of findings.entries()) {
    for (const [index, occurrence] of occurrences.entries()) {
      const { suggestion, attribute } = occurrence;
      if (suggestion?.safety !== 'review' || carrierOf(occurrence) === 'address') continue;
      const mayAct = /action$|^ping$/.test(attribute) || actions.includes(occurrence.url);
      const url = mayAct ? undefined : parseAsBrowser(suggestion.url, base);
      const target = url && site.target(url);
      if (target) yield [target, finding, index];
    }
  }
}

/** What the site answered at those URLs, as far as it was asked. */
export function proofsFor(verdict: Verdict, base: string, site: Site, { urls, probes }: Store): Proof[] {
  return [...unproven(verdict, base, site)].flatMap(([target, finding, occurrence]): Proof[] => {
    const own = urls.entryOf(target)?.answer;
    const { status, isLikeMissing, transient } =
      (own?.status === undefined ? probes.answerOf(target) : own) ?? {};
    // An answer that any address gets proves nothing, and neither does a blocked page.
    return status === undefined || isLikeMissing || (transient && status < 400)
      ? []
      : [[finding, occurrence, status]];
  });
}
