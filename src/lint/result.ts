import type { Reason } from '../messages/reasons.js';
import type { Values } from '../messages/template.js';
import { compareText } from '../strings.js';
import { rank, type Severity } from './rules/severity.js';
import type { Occurrence } from './schema.js';

/** A finding as codes and values. Its sentences are filled in when a report is made. */
export interface StoredFinding {
  code: string;
  severity: Severity;
  n: number;
  /** Those of the first offender in document order. */
  values: Values;
  citations: string[];
  occurrences: Occurrence[];
  omitted?: number;
  baseline?: Occurrence['baseline'];
}

export interface LintResult {
  findings: StoredFinding[];
  ignored: number;
  /** One per rule that threw. */
  errors: Reason[];
  /** The faulty links, as written, whose markup says that they act. Their suggestions are not tried. */
  unsafeLinks?: string[];
}

export interface LinkCounts {
  observed: Record<string, number>;
  urlsChecked: number;
  externalUrls: number;
  /** Links whose bytes could not be decoded. */
  misread?: number;
  /** In a site's sources: links that only the build can resolve. */
  unresolved?: number;
  /** How many of its sitemap entries and alternates lie on each origin. The site's own count under the empty name. */
  namedOrigins?: Record<string, number>;
}

/** Whether it holds a suggestion that is worth trying on the site. */
export function hasGuesses({ findings }: LintResult): boolean {
  return findings.some(({ occurrences }) =>
    occurrences.some(({ suggestion }) => suggestion?.safety === 'review'),
  );
}

/** How many of its findings are more than advice. */
export function countAboveAdvice(lintResult: LintResult | undefined): number {
  return lintResult?.findings.filter(({ severity }) => severity !== 'info').length ?? 0;
}

function areAlike<Flat extends Values | string[]>(a: Flat | undefined, b: Flat | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const keys = Object.keys(a) as (keyof Flat)[];
  return keys.length === Object.keys(b).length && keys.every((key) => a[key] === b[key]);
}

/** The links of one finding mostly say the same, so each keeps no copy of what the one before says. */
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
