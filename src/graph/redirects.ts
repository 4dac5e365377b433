import type { TargetFacts } from '../lint/target.js';
import type { Entry } from './entry.js';

/**
 * Follows an entry's redirects through the answers that the run already has. Returns the facts about the chain, and the
 * entry at its end.
 */
export function follow<Step extends Pick<Entry, 'url' | 'answer'>>(
  start: Step | undefined,
  entryOf: (url: string) => Step | undefined,
  maxHops: number,
): [TargetFacts, Step?] {
  const redirects: TargetFacts['redirects'] = [];
  let entry = start;
  while (entry?.answer?.location && entry.answer.status) {
    const { status, location, fragment, isInsecure } = entry.answer;
    const isLoop = location === start?.url || redirects.some((hop) => hop.location === location);
    redirects.push({
      status,
      location,
      ...(fragment !== undefined && { fragment }),
      ...(isInsecure && { isInsecure }),
    });
    if (isLoop || redirects.length > maxHops) return [{ redirects, endless: true, missing: false }];
    entry = entryOf(location);
  }
  return [
    {
      redirects,
      endless: false,
      missing: entry?.answer?.outcome === 'missing',
      status: entry?.answer?.status,
    },
    entry,
  ];
}
