import type { Reason } from '../messages/reasons.js';
import type { Values } from '../messages/template.js';
import { compareText } from '../strings.js';
import { rank, type Severity } from './rule-api/severity.js';
import type { Occurrence } from './schema.js';

/** A finding as codes and values. Its sentences are filled in when a report is made. */
export interface StoredFinding {
  code: string;
  severity: Severity;
  n: number;
  /** The values of the first occurrence in document order. */
  values: Values;
  citations: string[];
  occurrences: Occurrence[];
  omitted?: number;
  baseline?: Occurrence['baseline'];
}

export interface LintResult {
  findings: StoredFinding[];
  ignored: number;
  /** One error for each rule that threw. */
  errors: Reason[];
  /** The links with problems, as written, that their markup marks as unsafe. Their suggestions are not requested. */
  unsafeLinks?: string[];
}

export interface LinkCounts {
  observed: Record<string, number>;
  urlsChecked: number;
  externalUrls: number;
  /** Links whose bytes could not be decoded. */
  misread?: number;
  /**
   * The number of the document's sitemap entries and alternates on each origin. URLs of the site itself are counted
   * under the empty string.
   */
  namedOrigins?: Record<string, number>;
}

/** Whether the lint result holds a suggestion that is worth trying on the site. */
export function hasGuesses({ findings }: LintResult): boolean {
  return findings.some(({ occurrences }) =>
    occurrences.some(({ suggestion }) => suggestion?.safety === 'review'),
  );
}

/** Counts the findings whose severity is above `info`. */
export function countAboveAdvice(lintResult: LintResult | undefined): number {
  return lintResult?.findings.filter(({ severity }) => severity !== 'info').length ?? 0;
}

function areAlike<Flat extends Values | string[]>(a: Flat | undefined, b: Flat | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const keys = Object.keys(a) as (keyof Flat)[];
  return keys.length === Object.keys(b).length && keys.every((key) => a[key] === b[key]);
}

/**
 * Appends an occurrence. The occurrences of one finding mostly have the same note, values and citations, so each
 * shares those of the previous one instead of keeping a copy.
 */
export function addOccurrence(occurrences: Occurrence[], next: Occurrence): void {
  const last = occurrences.at(-1);
  if (
    last &&
    last.note === next.note &&
    areAlike(last.values, next.values) &&
    areAlike(last.cites, next.cites)
  ) {
    next.note &&= last.note;
    next.values &&= last.values;
    next.cites &&= last.cites;
  }
  occurrences.push(next);
}

export function bySeverityThenCode(a: StoredFinding, b: StoredFinding): number {
  return rank(b.severity) - rank(a.severity) || compareText(a.code, b.code);
}
