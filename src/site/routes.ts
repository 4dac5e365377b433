import type { Entry } from '../model/entry.js';
import type { Gathered } from '../results/gathered.js';

/** How the run came to its URLs. */
export interface Routes extends Pick<
  Gathered,
  'documentAt' | 'areSources' | 'startUrls' | 'traps' | 'search' | 'stop' | 'isSelection'
> {
  isPublicCrawl: boolean;
  maxHops: number;
  /** That of one spelling. */
  trafficOf?: (url: string) => number;
}

/** In a folder: the URL under which the file that `url` finds was read, if that is another. The disk is asked only about a URL that has no entry. */
export function aliasOf(
  url: string,
  entry: Entry | undefined,
  documentAt: Routes['documentAt'],
): string | undefined {
  return entry ? entry.answer?.readAt : documentAt?.(url);
}
