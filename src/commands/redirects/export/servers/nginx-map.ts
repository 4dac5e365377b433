// A map finds a key in constant time, but ignores its letter case. So each value repeats the keys that it stands for,
// each followed by its rule, and a second map picks the one that is spelt exactly.
import { addTo } from '../../../../maps.js';
import type { Redirect } from '../moves.js';
import { lookupKeysOf } from '../request.js';
import { LONGEST_LINE, quoted } from './nginx.js';
import { hostPattern, requestPattern, tooLong, type Server } from './server.js';

/** The records come before the key, so that nothing in a request can pass for a record. */
const EXACT_RECORD = String.raw`"~^(?:\t[^\n]*?)??\t([^\t\n]*)\t(?<hreflint_found>[^\t\n]*)[^\n]*\n\1\z" $hreflint_found;`;

const literal = (text: string): string => text.replaceAll('$', '${hreflint_dollar}');

function ruleOf({ status, location = '', query }: Redirect): string {
  return `${status} ${literal(location)}${query === 'passed' && location ? '$is_args$args' : ''}`;
}

function recordOf(key: string, redirect: Redirect): string {
  return String.raw`\t${quoted(literal(key)).slice(1, -1)}\t${ruleOf(redirect)}`;
}

function entriesOf(redirects: Redirect[]): string[] {
  const records = new Map<string, string[]>();
  for (const redirect of redirects)
    for (const key of lookupKeysOf(redirect) ?? [])
      addTo(
        records,
        key.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
        recordOf(key, redirect),
      );
  return Array.from(records, ([key, own]) => `${quoted(key)} "${own.join('')}";`);
}

function patternOf(redirect: Redirect): string {
  return `"~^${hostPattern(redirect.host ?? '')}${requestPattern(redirect)}$" "${ruleOf(redirect)}";`;
}

function block(head: string, lines: string[]): string[] {
  return [`${head} {`, ...lines.map((line) => `  ${line}`), '}'];
}

/** Returns the maps that look `key` up among `entries`. They set `name` to the rule, or else to `otherwise`. */
function lookup(key: string, entries: string[], name: string, otherwise: string): string[] {
  return [
    ...block(`map "${key}" ${name}_records`, entries),
    ...block(String.raw`map "${name}_records\n${key}" ${name}`, [EXACT_RECORD, `default ${otherwise};`]),
  ];
}

export const nginxMap: Server = {
  obstacleIn: () => (redirect) =>
    tooLong(lookupKeysOf(redirect) ? entriesOf([redirect]).join('\n') : patternOf(redirect), LONGEST_LINE),
  linesOf(redirects) {
    const host = redirects.some((redirect) => redirect.host) ? '$host' : '';
    const byQuery = entriesOf(redirects.filter(({ query }) => query === 'exact'));
    const byPath = entriesOf(redirects.filter(({ query }) => query !== 'exact'));
    const longestKey = redirects.reduce(
      (most, one) => Math.max(most, ...(lookupKeysOf(one) ?? []).map((key) => Buffer.byteLength(key))),
      100,
    );
    return [
      '# Include this file in the http block, before any other map. Then put these lines first in the server block:',
      ...[...new Set([301, ...redirects.map(({ status }) => status)])].map((status) =>
        status === 410
          ? '#   if ($hreflint_redirect = "410 ") { return 410; }'
          : `#   if ($hreflint_redirect ~ "^${status} (?<hreflint_to>.*)") { return ${status} $hreflint_to; }`,
      ),
      '# If your config sets these two sizes already, keep the larger of each.',
      // From a size of 10,000 on, nginx tries only the largest sizes, and so starts at once.
      `map_hash_max_size ${Math.max(16_384, 2 * (byQuery.length + byPath.length))};`,
      `map_hash_bucket_size ${Math.min(32_768, 2 ** Math.ceil(Math.log2(16 * longestKey)))};`,
      'geo $hreflint_dollar { default "$"; }',
      ...lookup(`${host}$uri $args`, byQuery, '$hreflint_redirect', '$hreflint_by_path'),
      ...lookup(`${host}$uri`, byPath, '$hreflint_by_path', '$hreflint_by_pattern'),
      ...block(
        `map "${host}$request_uri" $hreflint_by_pattern`,
        redirects.filter((one) => !lookupKeysOf(one)).map(patternOf),
      ),
    ];
  },
};
