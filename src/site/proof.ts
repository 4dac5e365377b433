import type { Occurrence } from '../model/report.js';
import type { Verdict } from '../model/task.js';
import { parseAsBrowser, type ResolvedUrl } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';

/** The URLs of the site that a page's `review` suggestions point at. A new address for the page itself cannot exist yet. */
export function* unproven(
  { findings, actions = [] }: Verdict,
  base: string,
  site: Site,
): Generator<[occurrence: Occurrence, target: ResolvedUrl]> {
  for (const occurrence of findings.flatMap(({ occurrences }) => occurrences)) {
    const { suggestion, element, attribute } = occurrence;
    if (suggestion?.safety !== 'review' || suggestion.status !== undefined || element === 'page') continue;
    const mayAct = /action$|^ping$/.test(attribute) || actions.includes(occurrence.url);
    const url = mayAct ? undefined : parseAsBrowser(suggestion.url, base);
    const target = url && site.target(url);
    if (target) yield [occurrence, target];
  }
}

/** Gives each such suggestion the status that its target got, and withdraws those that lead nowhere. */
export function applyProof(
  verdict: Verdict,
  base: string,
  site: Site,
  statusOf: (target: ResolvedUrl) => number | undefined,
): void {
  for (const [occurrence, target] of unproven(verdict, base, site)) {
    const status = statusOf(target);
    occurrence.suggestion =
      status === 404 || status === 410
        ? undefined
        : occurrence.suggestion && { ...occurrence.suggestion, status };
  }
}
