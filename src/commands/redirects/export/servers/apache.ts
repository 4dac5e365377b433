import type { Redirect } from '../moves.js';
import { hexEscape, plainPath } from '../request.js';
import { hostPattern, requestPattern, tooLong, type Server } from './server.js';

/** Behind a proxy that ends TLS, Apache would complete a path with `http:`. */
const KEEP_HTTPS = [
  'RewriteCond "%{HTTP:X-Forwarded-Proto}" "=https" [NC]',
  'RewriteRule "^" "-" [E=hreflint_origin:https://%{HTTP_HOST}]',
];

function actionOf({ status, location, query }: Redirect): string {
  if (location === undefined) return '"-" [G]';
  const discards = query !== 'passed' && !/^[^#]*\?/.test(location);
  const origin = location.startsWith('/') ? '%{ENV:hreflint_origin}' : '';
  // The NE flag keeps Apache from encoding the target a second time.
  return `"${origin}${location.replace(/[%$]/g, '\\$&')}" [R=${status},L,NE${discards ? ',QSD' : ''}]`;
}

function ruleOf(redirect: Redirect): string {
  const { from, host, query } = redirect;
  // A rewrite or MultiViews may turn `/about` into `/about.html`, so for a file the rule tests the request as it was sent.
  const path = query === 'exact' || /\.\w+$/.test(from.pathname) ? undefined : plainPath(from);
  // In .htaccess, Apache cuts off the path's first slash.
  const pattern =
    path === undefined
      ? '^'
      : `^/?${path.slice(1).replace(/[^\w/\x80-\uffff-]/g, (character) => (character === '.' ? '\\.' : hexEscape(character)))}$`;
  return [
    host !== undefined && `RewriteCond "%{HTTP_HOST}" "^${hostPattern(host)}(?::[0-9]+)?$" [NC]`,
    path === undefined &&
      `RewriteCond "%{THE_REQUEST}" "^[A-Z]+ (?:https?://[^/]+)?${requestPattern(redirect)} "`,
    `RewriteRule "${pattern}" ${actionOf(redirect)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const apache: Server = {
  obstacleIn: () => (redirect) => tooLong(ruleOf(redirect), 8000),
  linesOf: (redirects) => [
    "# For a VirtualHost, or for the site's top .htaccess, before any other rules. It needs mod_rewrite.",
    ...(redirects.some(({ from }) => /%2f/i.test(from.pathname))
      ? ['# An old URL with %2F in its path also needs "AllowEncodedSlashes NoDecode" in the VirtualHost.']
      : []),
    'RewriteEngine On',
    ...KEEP_HTTPS,
    ...redirects.map(ruleOf),
  ],
  whenLarge: 'many_apache_rules',
};
