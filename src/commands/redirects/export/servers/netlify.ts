import { percentEncode } from '../../../../uri/percent.js';
import type { Redirect } from '../moves.js';
import { sentPaths } from '../request.js';
import { mostSpecificFirst, withClashes } from './clashes.js';
import type { Server } from './server.js';

// https://docs.netlify.com/routing/redirects/redirect-options/

/** Netlify compares a path as it was sent. It reads a last `*` as a splat, and `/:name` as a placeholder. */
function literal(path: string): string {
  return path.replace(/(?<=\/)[:*]|\*$/g, percentEncode);
}

/** Netlify compares parameters decoded, and its file has no way to escape what ends a field. */
function canMatch([name, value]: [string, string]): boolean {
  return (
    /^[^#/=\s\p{C}\ufffd][^=\s\p{C}\ufffd]*$/u.test(name) &&
    /^[^:=\s\p{C}\ufffd][^=\s\p{C}\ufffd]*$/u.test(value)
  );
}

function rulesOf({ from, host, location = '/404.html', status }: Redirect): string[] {
  const origins = host === undefined ? [''] : [`http://${host}`, `https://${host}`];
  const parameters = Array.from(from.searchParams, (pair) => pair.join('='));
  return origins.flatMap((origin) =>
    sentPaths(from).map((path) => [origin + literal(path), ...parameters, location, `${status}!`].join(' ')),
  );
}

function obstacleTo({ from: { searchParams } }: Redirect): string | undefined {
  return [...searchParams].every(canMatch) && new Set(searchParams.keys()).size === searchParams.size
    ? undefined
    : 'Netlify matches only parameters that occur once, with a value that has no space or = and does not start with a colon';
}

export const netlify: Server = {
  obstacleIn: withClashes(obstacleTo, {
    host: 'Netlify',
    keyOf: (path) => path.replace(/\/$/, ''),
    passesQuery: true,
  }),
  linesOf: (redirects) => [
    '# For _redirects, before any wider rules. The ! makes a rule hold even where a file exists.',
    ...mostSpecificFirst(redirects).flatMap(rulesOf),
  ],
};
