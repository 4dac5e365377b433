import type { Redirect } from '../moves.js';
import { plainPath } from '../request.js';
import { hostPattern, requestPattern, tooLong, type Server } from './server.js';

export const LONGEST_LINE = 4000;

/**
 * nginx has no escape for `$`, so the character is put into a variable. Of the variables that a `server` block can set,
 * `$modern_browser` takes its value literally.
 */
const DOLLAR = ['modern_browser unlisted;', 'modern_browser_value "$";'];

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

function returnOf({ status, location, query }: Redirect): string {
  if (location === undefined) return `return ${status};`;
  return `return ${status} "${location.replaceAll('$', '${modern_browser}')}${query === 'passed' ? '$is_args$args' : ''}";`;
}

/** Returns the path of a redirect that can be a `location`. The others must test the request as it was sent. */
function locationOf({ from, host, query, mayBeInternal }: Redirect): string | undefined {
  return query === 'exact' || host !== undefined || mayBeInternal ? undefined : plainPath(from);
}

function ruleOf(redirect: Redirect): string {
  const [path, { host }] = [locationOf(redirect), redirect];
  if (path !== undefined) return `location = ${quoted(path)} { ${returnOf(redirect)} }`;
  const subject = host === undefined ? '$request_uri' : '$hreflint_url';
  const pattern = `^${host === undefined ? '' : hostPattern(host)}${requestPattern(redirect)}$`;
  return `if (${subject} ~ "${pattern}") { ${returnOf(redirect)} }`;
}

/** nginx sorts its locations by insertion, which is quick only if they come in its own order. There `/` is first. */
function inOrderOfNginx(redirects: Redirect[]): Redirect[] {
  return redirects
    .map((redirect) => ({ redirect, key: Buffer.from(locationOf(redirect)?.replaceAll('/', '\0') ?? '') }))
    .sort((a, b) => a.key.compare(b.key))
    .map(({ redirect }) => redirect);
}

export const nginx: Server = {
  obstacleIn: () => (redirect) => tooLong(ruleOf(redirect), LONGEST_LINE),
  linesOf: (redirects) => [
    '# Include this file in a server block. A rewrite in that block runs before any location; if you have one, use',
    '# --as nginx-map.',
    ...(redirects.some(({ location }) => location?.includes('$'))
      ? ['# These two lines make a literal dollar sign.', ...DOLLAR]
      : []),
    ...(redirects.some(({ host }) => host) ? ['set $hreflint_url "$host$request_uri";'] : []),
    ...inOrderOfNginx(redirects).map(ruleOf),
  ],
  whenLarge: 'many_nginx_rules',
};
