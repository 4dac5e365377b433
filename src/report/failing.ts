import { isAtLeast, type Severity } from '../lint/rule-api/severity.js';
import type { Occurrence } from '../lint/schema.js';
import type { Run } from './schema.js';

type Mark = Pick<Occurrence, 'baseline' | 'new_check'>;

/** The baseline excuses the occurrences that it knows, and those found by checks that are newer than the baseline. */
export function isExcused({ baseline, new_check }: Mark): boolean {
  return baseline === 'known' || new_check === true;
}

export function failsRun(
  { severity, occurrences }: { severity: Severity; occurrences: Mark[] },
  threshold: Run['fail_on'],
): boolean {
  return isAtLeast(severity, threshold) && !occurrences.every(isExcused);
}

/** Returns an empty string if the run has no baseline. */
export function markOf({ baseline, new_check }: Mark): 'new' | 'known' | 'new check' | '' {
  return new_check ? 'new check' : (baseline ?? '');
}
