import type { Gathered } from '../results/gathered.js';

/** How the run came to its URLs. */
export interface Routes extends Pick<
  Gathered,
  'documentAt' | 'areSources' | 'catchAll' | 'families' | 'search' | 'stop' | 'isSelection'
> {
  isPublicCrawl: boolean;
  maxHops: number;
  /** That of one spelling. */
  trafficOf?: (url: string) => number;
}
