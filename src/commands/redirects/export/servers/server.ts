import type { Redirect } from '../moves.js';
import { hexEscape, pathPattern, queryPattern } from '../request.js';

/** One format of redirect rules. */
export interface Server {
  /** In bytes. A longer one would keep the server from starting. */
  longestLine?: number;
  preamble(redirects: Redirect[]): string[];
  /** Why it cannot carry out a redirect, if it cannot. Completes “since …”. */
  obstacleTo?(redirect: Redirect): string | undefined;
  /** It may have several lines. */
  ruleOf(redirect: Redirect): string;
}

export function hostPattern(host: string): string {
  return host.replace(/[^\w-]/g, (character) => (character === '.' ? '[.]' : hexEscape(character)));
}

/** For the path and the query as they were sent. */
export function requestPattern({ from, query }: Redirect): string {
  const own = queryPattern(from);
  return pathPattern(from) + (query === 'exact' ? `[?]${own || '?'}` : '(?:[?][^ ]*)?');
}
