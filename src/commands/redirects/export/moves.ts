import { hint, type Hint } from '../../../messages/hints.js';
import { count, number } from '../../../messages/wording.js';
import { standInOrigin } from '../../../uri/site.js';

/** An old URL and its new one. A URL that names no host has the stand-in origin. */
export interface Move {
  from: URL;
  to: URL;
  /** `to` is written as a path. */
  isToPath: boolean;
  /** What names it in a message: `row 12`, or its old URL. */
  source: string;
}

/** A move as a server carries it out. */
export interface Redirect {
  from: URL;
  /** Encoded, and absolute or from the root. */
  location: string;
  /** It holds for this host only. */
  host?: string;
  /** `exact`: for its own query only, which may be none. Otherwise for any, which is passed on or dropped. */
  query: 'exact' | 'passed' | 'dropped';
  source: string;
}

export const NO_HOST = standInOrigin(1);

const NAMED = 5;

export function examplesOf(sources: string[]): string {
  return (
    sources.slice(0, NAMED).join('; ') +
    (sources.length > NAMED ? `; and ${number(sources.length - NAMED)} more` : '')
  );
}

/** Says which URLs got no rule, if any. */
export function leftOut(items: { source: string }[], why: string): Hint[] {
  const examples = examplesOf(items.map(({ source }) => source));
  return items.length === 0
    ? []
    : [hint('rule_left_out', { rows: count(items.length, 'URL'), why, examples })];
}
