import type { Answer } from './answer.js';
import type { CauseCode } from './causes.js';

/** The failures that every visitor meets, though no page answers. */
export const DEAD_ENDS = [
  'no_such_host',
  'expired_certificate',
  'foreign_certificate',
] as const satisfies CauseCode[];

export type DeadEnd = (typeof DEAD_ENDS)[number];

export function deadEndOf(answer: Answer | undefined): DeadEnd | undefined {
  return DEAD_ENDS.find((code) => code === answer?.cause?.code);
}
