import type { Redirect } from '../moves.js';
import { plainPath } from '../request.js';
import { hostPattern, requestPattern, type Server } from './server.js';

/**
 * nginx has no escape for `$`, so the character is put into a variable. Of the variables that a `server` block can set,
 * `$modern_browser` takes its value literally.
 */
const DOLLAR = ['modern_browser unlisted;', 'modern_browser_value "$";'];

function returnOf({ location, query }: Redirect): string {
  return `return 301 "${location.replaceAll('$', '${modern_browser}')}${query === 'passed' ? '$is_args$args' : ''}";`;
}

function ruleOf(redirect: Redirect): string {
  const { from, host, query } = redirect;
  const path = query === 'exact' || host !== undefined ? undefined : plainPath(from);
  if (path !== undefined) return `location = "${path.replace(/["\\]/g, '\\$&')}" { ${returnOf(redirect)} }`;
  const subject = host === undefined ? '$request_uri' : '$hreflint_url';
  const pattern = `^${host === undefined ? '' : hostPattern(host)}${requestPattern(redirect)}$`;
  return `if (${subject} ~ "${pattern}") { ${returnOf(redirect)} }`;
}

export const nginx: Server = {
  longestLine: 4000,
  preamble: (redirects) => [
    '# Include this file in a server block.',
    ...(redirects.some(({ location }) => location.includes('$'))
      ? ['# These two lines make a literal dollar sign.', ...DOLLAR]
      : []),
    ...(redirects.some(({ host }) => host) ? ['set $hreflint_url "$host$request_uri";'] : []),
  ],
  ruleOf,
};
