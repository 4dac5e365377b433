import type { Redirect } from '../moves.js';
import { lookupKeysOf } from '../request.js';
import { hostPattern, requestPattern, type Server } from './server.js';

/** A Caddyfile reads braces as placeholders, and has no sure way to write a quote or a backslash. */
function keysOf(redirect: Redirect): string[] | undefined {
  const keys = lookupKeysOf(redirect);
  return keys?.some((key) => /[{}"\\]/.test(key)) ? undefined : keys;
}

/** The redirects of one kind share a `redir` line. */
function kindOf({ status, query, location }: Redirect): string {
  return `${status}${query === 'passed' && location ? '_with_query' : ''}`;
}

/** Returns a map from `source` to a target and a kind, and for each kind the lines that carry it out. */
function tableOf(
  name: string,
  source: string,
  redirects: Redirect[],
  entriesOf: (redirect: Redirect) => string[],
): string[] {
  const actionOf = (kind: string): string[] => [
    `@${name}_${kind} expression \`{${name}_kind} == "is_${kind}"\``,
    kind === '410'
      ? `handle @${name}_${kind} {\n\trespond 410\n}`
      : `redir @${name}_${kind} "{${name}_to}${kind.endsWith('query') ? '{hreflint_query}' : ''}" ${parseInt(kind)}`,
  ];
  if (redirects.length === 0) return [];
  return [
    `map "${source}" {${name}_to} {${name}_kind} {`,
    ...redirects.flatMap((redirect) =>
      entriesOf(redirect).map((entry) => `\t${entry} is_${kindOf(redirect)}`),
    ),
    '\tdefault none none',
    '}',
    ...[...new Set(redirects.map(kindOf))].flatMap(actionOf),
  ];
}

export const caddy: Server = {
  obstacleIn: () => () => undefined,
  linesOf(redirects) {
    const host = redirects.some((redirect) => redirect.host) ? '{http.request.host}' : '';
    const path = '{http.request.orig_uri.path}';
    const byKey = (redirect: Redirect): string[] =>
      (keysOf(redirect) ?? []).map((key) => `"${key}" "${redirect.location ?? '/'}"`);
    // In the target of a pattern, `$` names a group unless it is doubled.
    const byPattern = (redirect: Redirect): string[] => [
      `\`~^${host && `(?i:${hostPattern(redirect.host ?? '')})`}${requestPattern(redirect)}$\` "${(redirect.location ?? '/').replaceAll('$', '$$$$')}"`,
    ];
    // Caddy cannot fold the case of a host in a key, so rules for several hosts are all patterns.
    const isKeyed = (redirect: Redirect): boolean => !host && keysOf(redirect) !== undefined;
    const [exact, others] = [
      redirects.filter(({ query }) => query === 'exact'),
      redirects.filter(({ query }) => query !== 'exact'),
    ];
    const patterns = (name: string, own: Redirect[]): string[] =>
      tableOf(
        name,
        `${host}{http.request.orig_uri}`,
        own.filter((one) => !isKeyed(one)),
        byPattern,
      );
    return [
      '# Import this file in a site block.',
      'map {http.request.orig_uri.query} {hreflint_query} {\n\t~(.+) "?$1"\n\tdefault ""\n}',
      ...tableOf('hreflint_exact', `${path} {http.request.orig_uri.query}`, exact.filter(isKeyed), byKey),
      ...patterns('hreflint_exact_pattern', exact),
      ...tableOf('hreflint_path', path, others.filter(isKeyed), byKey),
      ...patterns('hreflint_path_pattern', others),
    ];
  },
};
