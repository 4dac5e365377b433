import type { Redirect } from '../moves.js';
import { hexEscape, pathPattern, queryPattern } from '../request.js';

/** One format of redirect rules. */
export interface Server {
  /** The longest line that the server accepts, in bytes. A longer line would keep the server from starting. */
  longestLine?: number;
  preamble(redirects: Redirect[]): string[];
  /** Returns why the server cannot carry out a redirect, or undefined if it can. The text follows “since” in a hint. */
  obstacleTo?(redirect: Redirect): string | undefined;
  /** Returns the rule for one redirect, which may have several lines. */
  ruleOf(redirect: Redirect): string;
}

export function hostPattern(host: string): string {
  return host.replace(/[^\w-]/g, (character) => (character === '.' ? '[.]' : hexEscape(character)));
}

/** Returns a pattern for the path and the query as the client sent them. */
export function requestPattern({ from, query }: Redirect): string {
  const own = queryPattern(from);
  return pathPattern(from) + (query === 'exact' ? `[?]${own || '?'}` : '(?:[?][^ ]*)?');
}
