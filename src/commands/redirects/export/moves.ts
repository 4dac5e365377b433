import { hint, type Hint } from '../../../messages/hints.js';
import { count, number } from '../../../messages/wording.js';
import type { PlannedStatus } from '../../../tables/plans/status.js';
import { standInOrigin } from '../../../uri/site.js';

/** An old URL and its new one. A URL that names no host has the stand-in origin. */
export interface Move {
  from: URL;
  /** It is undefined for a URL that is gone. */
  to?: URL;
  status: PlannedStatus;
  /** Whether `to` is written as a path, without a host. */
  isToPath: boolean;
  /** How a message refers to this move: as `row 12`, or by its old URL. */
  source: string;
}

/** A move as a server carries it out. */
export interface Redirect {
  from: URL;
  /** The target, percent-encoded. It is an absolute URL or a path from the root, and undefined with status 410. */
  location?: string;
  status: PlannedStatus;
  /**
   * A server may go to the old URL by itself to answer for another: to an index file for a folder, or to `/about.html`
   * for `/about`. A rule must then test the request as it was sent, or it loops.
   */
  mayBeInternal: boolean;
  /** If set, the redirect applies only to this host. */
  host?: string;
  /**
   * With `exact`, the redirect matches only the query of `from`, which may be empty. Otherwise it matches any query,
   * which is passed on to the target or dropped.
   */
  query: 'exact' | 'passed' | 'dropped';
  source: string;
}

export const NO_HOST = standInOrigin(1);

const NAMED = 100;

export function examplesOf(sources: string[]): string {
  return (
    sources.slice(0, NAMED).join('; ') +
    (sources.length > NAMED ? `; and ${number(sources.length - NAMED)} more` : '')
  );
}

/** Returns a hint that says which URLs got no rule, or no hint if `items` is empty. */
export function leftOut(items: { source: string }[], why: string): Hint[] {
  const examples = examplesOf(items.map(({ source }) => source));
  return items.length === 0
    ? []
    : [hint('rule_left_out', { rows: count(items.length, 'row'), why, examples })];
}
