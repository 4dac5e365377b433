import { encodeDisallowed } from '../../../../uri/keys.js';
import { percentEncode } from '../../../../uri/percent.js';
import type { Redirect } from '../moves.js';
import { pathKey } from '../request.js';
import type { Server } from './server.js';

// https://docs.netlify.com/routing/redirects/redirect-options/

/** Encodes `*` and `:` too, because Netlify reads `*` as a splat and `:name` as a placeholder. */
function literal(text: string): string {
  return encodeDisallowed(text).replace(/[*:]/g, percentEncode);
}

function parametersOf({ search }: URL): string[] {
  return search === '' ? [] : search.slice(1).split('&');
}

function withoutSlash(path: string): string {
  return path.replace(/\/$/, '');
}

export const netlify: Server = {
  preamble: () => [
    '# For _redirects, before any wider rules. The ! makes a rule hold even where a file exists.',
  ],
  obstacleTo({ from, location }) {
    const parameters = parametersOf(from);
    if (parameters.some((parameter) => !/^[^=]+=[^=]+$/.test(parameter)))
      return 'Netlify matches only parameters with a name and a value';
    const to = new URL(location, from);
    const isSamePath = to.host === from.host && withoutSlash(pathKey(to)) === withoutSlash(pathKey(from));
    // Netlify passes the query on to the target, so a redirect that only drops the query would loop too.
    return isSamePath ? 'Netlify cannot redirect a path to itself, or add or drop its last slash' : undefined;
  },
  ruleOf: ({ from, host, location }: Redirect) =>
    [
      (host === undefined ? '' : `${from.protocol}//${host}`) + literal(from.pathname),
      ...parametersOf(from).map(literal),
      location.replace(/:(?=splat)/g, '%3A'),
      '301!',
    ].join(' '),
};
