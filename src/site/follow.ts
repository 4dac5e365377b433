import type { Entry } from '../model/entry.js';
import type { TargetFacts } from '../model/target.js';
import type { Routes } from './routes.js';

/** Follows an entry's redirects through what the run has seen. Gives the facts, and the entry at their end. */
export function follow<Step extends Pick<Entry, 'url' | 'answer'>>(
  start: Step | undefined,
  urls: { entryOf(url: string): Step | undefined },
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
    entry = urls.entryOf(location);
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

/** In a folder: the URL under which the file that `url` finds was read, if that is another. The disk is asked only about a URL that has no entry. */
export function aliasOf(
  url: string,
  entry: Entry | undefined,
  documentAt: Routes['documentAt'],
): string | undefined {
  return entry ? entry.answer?.readAt : documentAt?.(url);
}
