import { domainToUnicode } from 'node:url';
import { UserError } from '../errors.js';
import { asciiHost, encodeDisallowed } from './keys.js';
import { escapeRuns, percentEncode } from './percent.js';
import { STRAY_PERCENT } from './scan.js';
import { join, split } from './split.js';

export const CONTEXTS = ['url', 'path-segment', 'query-value', 'form', 'fragment'] as const;
/** Where in a URL the text stands. `form` is `application/x-www-form-urlencoded`. */
export type UrlPart = (typeof CONTEXTS)[number];

function encodeAllButUnreserved(text: string): string {
  return text.replace(/[^\w.~-]+/g, percentEncode);
}

function encodeWhole(url: string): string {
  const { userinfo, host, path, query, fragment, ...rest } = split(url);
  const ascii = host && asciiHost(host);
  if (ascii && !/^(?:[\w.~!$&'()*+,;=-]+|\[[\w:.%]+\])$/.test(ascii))
    throw new UserError(`"${host}" is not a host name, and no encoding makes it one.`);
  return join({
    ...rest,
    userinfo: userinfo && encodeDisallowed(userinfo).replaceAll('@', '%40'),
    host: ascii,
    path: encodeDisallowed(path),
    query: query && encodeDisallowed(query),
    fragment: fragment && encodeDisallowed(fragment),
  });
}

const ENCODERS: Record<UrlPart, (text: string) => string> = {
  url: encodeWhole,
  'path-segment': encodeAllButUnreserved,
  'query-value': encodeAllButUnreserved,
  form: (text) => new URLSearchParams({ '': text }).toString().slice('='.length),
  fragment: (text) => encodeDisallowed(text.replaceAll('%', '%25')),
};

/** Percent-encodes `text`. As a whole `url` (the default), it keeps its delimiters and valid escapes. */
export function encodeUrl(text: string, { as = 'url' }: { as?: UrlPart } = {}): string {
  return ENCODERS[as](text);
}

/** Returns the offset of the first escape in a run at which the bytes stop being valid UTF-8. */
function firstBadEscape(escapes: string): number {
  let offset = 0;
  for (const [sequence] of escapes.matchAll(/%[c-f].(?:%[89ab].){0,3}|%../gi)) {
    const length = [sequence.length, 9, 6].find(
      (size) => escapeRuns(sequence.slice(0, size))[0]?.text !== undefined,
    );
    if (length !== sequence.length) return offset + (length ?? 0);
    offset += length;
  }
  return 0;
}

function assertDecodable(text: string): void {
  const stray = text.search(STRAY_PERCENT);
  const run = escapeRuns(text).find((candidate) => candidate.text === undefined);
  const index = run && (stray < 0 || run.start < stray) ? run.start + firstBadEscape(run.escapes) : stray;
  if (index < 0) return;
  const cause = index === stray ? 'a % needs two hexadecimal digits after it' : 'its bytes are not UTF-8';
  throw new UserError(`Bad escape "${text.slice(index, index + 3)}" at position ${index + 1}: ${cause}.`);
}

/**
 * Decodes `text` once, or throws a `UserError` with the 1-based position of a bad escape.
 * With `as: 'url'`, it keeps the escapes that would turn into delimiters or into new escapes.
 */
export function decodeUrl(text: string, { as = 'query-value' }: { as?: UrlPart } = {}): string {
  assertDecodable(text);
  if (as !== 'url') return decodeURIComponent(as === 'form' ? text.replaceAll('+', ' ') : text);
  const parts = split(decodeURI(text.replace(/%25(?=[\da-f]{2})/gi, '%2525')));
  return join({
    ...parts,
    host: parts.host?.includes('xn--') ? domainToUnicode(parts.host) || parts.host : parts.host,
  });
}

/** Adds parameters before any fragment, each encoded once. They replace those of the same name in `base`. */
export function buildUrl(
  base: string,
  parameters: Record<string, string> | [name: string, value: string][],
): string {
  const given = Array.isArray(parameters) ? parameters : Object.entries(parameters);
  const added = given.map((pair) => pair.map(encodeAllButUnreserved));
  const parts = split(encodeWhole(base));
  const kept =
    parts.query
      ?.split('&')
      .filter((pair) => pair !== '' && !added.some(([name]) => pair.split('=', 1)[0] === name)) ?? [];
  return join({ ...parts, query: [...kept, ...added.map((pair) => pair.join('='))].join('&') || undefined });
}
