import type { Hint } from '../../../../messages/hints.js';
import type { Redirect } from '../moves.js';
import { hexEscape, pathPattern, queryPattern } from '../request.js';

/** Returns why a server cannot carry out a redirect, or undefined if it can. */
export type Obstacle = (redirect: Redirect) => string | undefined;

/** One format of redirect rules. */
export interface Server {
  /** Returns the obstacle for one plan. A rule can be in the way of another, so it gets all of them. */
  obstacleIn(redirects: Redirect[]): Obstacle;
  /** The most rules that the host accepts, and how many one redirect takes. */
  limit?: { rules: number; sizeOf(redirect: Redirect): number };
  linesOf(redirects: Redirect[]): string[];
  /** Advice for a plan so large that this format slows the site. */
  whenLarge?: Hint['code'];
}

/** A longer line would keep the server from starting, or be ignored. */
export function tooLong(rule: string, bytes: number): string | undefined {
  return rule.split('\n').some((line) => Buffer.byteLength(line) > bytes)
    ? 'the rule would be too long for the server'
    : undefined;
}

export function hostPattern(host: string): string {
  return host.replace(/[^\w-]/g, (character) => (character === '.' ? '[.]' : hexEscape(character)));
}

/** Returns a pattern for the path and the query as the client sent them. */
export function requestPattern({ from, query }: Redirect): string {
  const own = queryPattern(from);
  return pathPattern(from) + (query === 'exact' ? `[?]${own || '?'}` : '(?:[?][^ ]*)?');
}
