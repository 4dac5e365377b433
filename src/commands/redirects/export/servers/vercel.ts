import type { Redirect } from '../moves.js';
import { sentPaths } from '../request.js';
import { mostSpecificFirst, withClashes } from './clashes.js';
import { tooLong, type Server } from './server.js';

// https://vercel.com/docs/project-configuration#redirects

function rulesOf({ from, host, location = '', status }: Redirect): string[] {
  const has = [
    ...(host === undefined ? [] : [{ type: 'host', value: host }]),
    // The value is a regular expression.
    ...Array.from(from.searchParams, ([key, value]) => ({
      type: 'query',
      key,
      value: value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    })),
  ];
  return sentPaths(from).map((path) =>
    JSON.stringify({
      source: path.replace(/[()[\]{}:*+?]/g, '\\$&'),
      has: has.length > 0 ? has : undefined,
      destination: location,
      statusCode: status,
    }),
  );
}

function obstacleTo(redirect: Redirect): string | undefined {
  const { from, location } = redirect;
  const parameters = [...from.searchParams];
  if (location === undefined) return 'Vercel’s redirects cannot answer 410';
  const afterOrigin = location.replace(/^https?:\/\/[^/]*/, '');
  if (/[$:]\w/.test(afterOrigin) || (redirect.host !== undefined && /[()*+:]/.test(afterOrigin)))
    return 'Vercel would read a part of its new URL as a pattern';
  if (
    parameters.some(
      ([key, value]) =>
        !key || !value || (key + value).includes('\ufffd') || from.searchParams.getAll(key).length > 1,
    )
  )
    return 'Vercel matches only parameters that occur once, with a value in UTF-8';
  return tooLong(rulesOf(redirect).join('\n'), 4096);
}

export const vercel: Server = {
  obstacleIn: withClashes(obstacleTo, { host: 'Vercel', keyOf: String, passesQuery: true }),
  limit: { rules: 2048, sizeOf: (redirect) => rulesOf(redirect).length },
  linesOf: (redirects) => [
    '{\n  "redirects": [',
    mostSpecificFirst(redirects)
      .flatMap(rulesOf)
      .map((rule) => `    ${rule}`)
      .join(',\n'),
    '  ]\n}',
  ],
};
