import type { Answer } from './answer.js';
import type { CauseCode } from './causes.js';
import type { Entry } from './entry.js';

/** The failures that every visitor meets, though no page answers. */
export const DEAD_ENDS = [
  'no_such_host',
  'expired_certificate',
  'foreign_certificate',
] as const satisfies CauseCode[];

export type DeadEnd = (typeof DEAD_ENDS)[number];

/** A URL of another site: one that the site links to, or a hop of its redirects. */
export type ForeignUrl = Pick<Entry, 'url' | 'expect' | 'hops' | 'referrer' | 'answer'>;

export function deadEndOf(answer: Answer | undefined): DeadEnd | undefined {
  return DEAD_ENDS.find((code) => code === answer?.cause?.code);
}
