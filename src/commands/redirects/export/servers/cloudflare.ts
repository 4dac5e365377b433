import type { Redirect } from '../moves.js';
import { sentPaths } from '../request.js';
import { tooLong, type Server } from './server.js';

// https://developers.cloudflare.com/pages/configuration/redirects/

function rulesOf({ from, location, status }: Redirect): string[] {
  return sentPaths(from).map((path) => `${path} ${location} ${status}`);
}

/** Pages itself redirects `/a.html` to `/a`, and `/a/index.html` to `/a/`. */
function leadsBack({ from, location = '' }: Redirect): boolean {
  const [path = ''] = location.split(/[?#]/);
  const served = path.replace(/(?:(?<=\/)index)?(?:\.html)?$/, '');
  return (
    served !== path && (served === from.pathname || (served.endsWith('/') && from.pathname.endsWith('/')))
  );
}

export const cloudflare: Server = {
  obstacleIn: () => (redirect) => {
    const { from, host, query, location } = redirect;
    if (location === undefined) return 'Cloudflare Pages cannot answer 410';
    if (host !== undefined || query === 'exact') return 'Cloudflare Pages matches no host and no query';
    if (/\*|:[a-z]/i.test(from.pathname)) return 'Cloudflare Pages would read its * or : as a pattern';
    if (location.startsWith('http:')) return 'Cloudflare Pages redirects only to paths and to https';
    if (leadsBack(redirect)) return 'Cloudflare Pages drops .html and index from a URL, which may loop';
    return tooLong(rulesOf(redirect).join('\n'), 1000);
  },
  limit: { rules: 2000, sizeOf: (redirect) => rulesOf(redirect).length },
  linesOf: (redirects) => [
    '# For _redirects in Cloudflare Pages, before any rule with a * or a placeholder.',
    ...redirects.flatMap(rulesOf),
  ],
};
