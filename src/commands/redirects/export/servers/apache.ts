import type { Redirect } from '../moves.js';
import { hexEscape, plainPath } from '../request.js';
import { hostPattern, requestPattern, type Server } from './server.js';

function ruleOf(redirect: Redirect): string {
  const { from, host, query, location } = redirect;
  const path = query === 'exact' ? undefined : plainPath(from);
  // In .htaccess, Apache cuts off the path's first slash. The NE flag keeps it from encoding the target a second time.
  const pattern =
    path === undefined
      ? '^'
      : `^/?${path.slice(1).replace(/[^\w/\x80-\uffff-]/g, (character) => (character === '.' ? '\\.' : hexEscape(character)))}$`;
  const discards = query !== 'passed' && !/^[^#]*\?/.test(location);
  return [
    host !== undefined && `RewriteCond "%{HTTP_HOST}" "^${hostPattern(host)}(?::[0-9]+)?$" [NC]`,
    path === undefined &&
      `RewriteCond "%{THE_REQUEST}" "^[A-Z]+ (?:https?://[^/]+)?${requestPattern(redirect)} "`,
    `RewriteRule "${pattern}" "${location.replace(/[%$]/g, '\\$&')}" [R=301,L,NE${discards ? ',QSD' : ''}]`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const apache: Server = {
  longestLine: 8000,
  preamble: (redirects) => [
    "# For a VirtualHost, or for the site's top .htaccess, before any other rules. It needs mod_rewrite.",
    ...(redirects.some(({ from }) => /%2f/i.test(from.pathname))
      ? ['# An old URL with %2F in its path also needs "AllowEncodedSlashes NoDecode" in the VirtualHost.']
      : []),
    'RewriteEngine On',
  ],
  ruleOf,
};
