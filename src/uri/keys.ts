import { domainToASCII } from 'node:url';
import { isNamedIn, TRACKING_PARAMETERS } from './parameters.js';
import {
  decodeLeniently,
  decodeUnreserved,
  encodeNonAscii,
  escapeRuns,
  percentEncode,
  uppercaseHex,
} from './percent.js';
import { STRAY_PERCENT } from './scan.js';
import { hasNeedlessPort, join, removeDotSegments, split, type Components } from './split.js';

/** The levels of comparison, strictest first. Equal keys mean the same URL, the same page, and probably the same page. */
export const LEVELS = ['rfc', 'analytics', 'loose'] as const;
export type Level = (typeof LEVELS)[number];

/** A form of a URL that is used only for comparing. It is never requested. */
export type ComparisonKey = string & { readonly form: 'key' };

interface Step {
  /** The name that reports use for the difference that this step removes. */
  name: string;
  apply: (parts: Components) => void;
}

function onText(change: (text: string) => string, trigger: RegExp): Step['apply'] {
  return (parts) => {
    const { userinfo, path, query, fragment } = parts;
    if (userinfo && trigger.test(userinfo)) parts.userinfo = change(userinfo);
    if (trigger.test(path)) parts.path = change(path);
    if (query && trigger.test(query)) parts.query = change(query);
    if (fragment && trigger.test(fragment)) parts.fragment = change(fragment);
  };
}

function onParameters(change: (pairs: string[]) => string[]): Step['apply'] {
  return (parts) => {
    if (parts.query !== undefined)
      parts.query = change(parts.query.split('&').filter(Boolean)).join('&') || undefined;
  };
}

function nameOf(pair: string): string {
  return pair.split('=', 1)[0] ?? '';
}

/** Encodes non-ASCII characters (RFC 3987, 3.1), and the ASCII that RFC 3986 does not allow. Valid escapes stay. */
export function encodeDisallowed(text: string): string {
  return text.replace(STRAY_PERCENT, '%25').replace(/[^\w.~!$&'()*+,;=:@/?%-]+/g, percentEncode);
}

export function asciiHost(host: string): string {
  return /[^\0-\x7f]|%/.test(host) ? domainToASCII(host) || host : host;
}

const UNESCAPED = /[^\w.~!$&'()*+,;=:@/?-]/;
const ESCAPED = /%/;
const SORT: Step = {
  name: 'parameter order',
  apply: onParameters((pairs) =>
    pairs.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : Number(nameOf(a) > nameOf(b)))),
  ),
};

/** RFC 3986, 6.2.2 and 6.2.3. Reserved characters stay as they are. */
const RFC: Step[] = [
  { name: 'unencoded characters', apply: onText(encodeDisallowed, UNESCAPED) },
  { name: 'Punycode', apply: (parts) => void (parts.host &&= asciiHost(parts.host)) },
  {
    name: 'case of scheme or host',
    apply(parts) {
      parts.scheme &&= parts.scheme.toLowerCase();
      parts.host &&= parts.host.toLowerCase();
    },
  },
  { name: 'case of escapes', apply: onText(uppercaseHex, ESCAPED) },
  { name: 'needless escapes', apply: onText(decodeUnreserved, ESCAPED) },
  {
    name: 'dot segments',
    apply: (parts) =>
      void (parts.path =
        parts.path.startsWith('/') && parts.path.includes('/.') ? removeDotSegments(parts.path) : parts.path),
  },
  {
    name: 'default port',
    apply: (parts) => void (parts.port = hasNeedlessPort(parts) ? undefined : parts.port),
  },
  { name: 'empty path', apply: (parts) => void (parts.path ||= parts.host === undefined ? '' : '/') },
];

const ANALYTICS: Step[] = [
  { name: 'fragment', apply: (parts) => void (parts.fragment = undefined) },
  { name: '+ for a space', apply: (parts) => void (parts.query &&= parts.query.replaceAll('+', '%20')) },
  SORT,
];

const TRACKING: Step = {
  name: 'tracking parameters',
  apply: onParameters((pairs) => pairs.filter((pair) => !isNamedIn(TRACKING_PARAMETERS, nameOf(pair)))),
};

/** Turns letters into lower case, whether they are encoded or not. The hexadecimal digits of an escape do not count. */
function lowerCase(text: string): string {
  return text.replace(/(?:%[89a-f][\da-f])+|%[\da-f]{2}|[a-z]+/gi, (piece) => {
    if (!piece.startsWith('%')) return piece.toLowerCase();
    const letters = escapeRuns(piece)[0]?.text ?? '';
    return letters === letters.toLowerCase() ? piece : encodeNonAscii(letters.toLowerCase());
  });
}

const LOOSE: Step[] = [
  {
    name: 'whole URL encoded',
    apply(parts) {
      if (parts.scheme !== undefined || parts.host !== undefined || !/^(?:%2F|https?%3A)/i.test(parts.path))
        return;
      Object.assign(parts, split(join({ ...parts, path: decodeLeniently(parts.path) })));
    },
  },
  { name: 'letter case', apply: onText(lowerCase, /[A-Z%]/) },
  {
    name: 'trailing space',
    apply(parts) {
      parts.path = parts.path.replace(/(?<!%20| )(?:%20| )+(?=\/*$)/, '');
      parts.query &&= parts.query.replace(/(?<!%20| )(?:%20| )+(?=&|$)/g, '');
    },
  },
  { name: 'trailing slash', apply: (parts) => void (parts.path = parts.path.replace(/(?<=[^/])\/+$/, '')) },
];

export interface KeyOptions {
  level?: Level;
  stripTracking?: boolean;
}

function stepsOf({ level = 'analytics', stripTracking }: KeyOptions): Step[] {
  return [
    ...RFC,
    ...(level === 'rfc' ? [] : ANALYTICS),
    ...(stripTracking ? [TRACKING] : []),
    ...(level === 'loose' ? LOOSE : []),
  ];
}

/** Joins the parts, so that a path which has lost its escapes or dot segments cannot be misread as a scheme or a host. */
function guarded(parts: Components): string {
  const { scheme, host, path } = parts;
  if (host === undefined && path.startsWith('//')) return join({ ...parts, path: `/.${path}` });
  return join(
    scheme === undefined && host === undefined && /^[a-z][a-z\d+.-]*:/i.test(path)
      ? { ...parts, path: `./${path}` }
      : parts,
  );
}

const MAX_ROUNDS = 8;

/** One step can uncover work for an earlier one, so the steps run until nothing changes. */
function settle(url: string, steps: Step[]): string {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const parts = split(url);
    for (const { apply } of steps) apply(parts);
    const next = guarded(parts);
    if (next === url) break;
    url = next;
  }
  return url;
}

// This is the fast path. Only the steps for letter case and a trailing slash could change a URL that matches.
const PLAIN = /^(?:https?:\/\/[a-z\d.-]+(?::(?!80\/|443\/)[1-9]\d*)?)?(?:\/[\w~-][\w.~-]*)*\/?$/;

export function comparisonKey(url: string, options: KeyOptions = {}): ComparisonKey {
  if (url.length < 2000 && PLAIN.test(url) && !/^https?:\/\/[^/]*$/.test(url)) {
    return (
      options.level === 'loose' ? url.toLowerCase().replace(/(?<!^|:\/\/[^/]*)\/$/, '') : url
    ) as ComparisonKey;
  }
  // Each level starts from the key of the one before, so it can only merge that level's groups.
  const before = options.level === 'loose' ? settle(url, stepsOf({ ...options, level: 'analytics' })) : url;
  return settle(before, stepsOf(options)) as ComparisonKey;
}

/** Returns the key that `steps` produce, and adds each step that changed something to `active`. */
function trace(url: string, steps: Step[], active: Set<Step>): string {
  const watched = steps.map((step): Step => ({
    name: step.name,
    apply(parts) {
      const { scheme, userinfo, host, port, path, query, fragment } = parts;
      step.apply(parts);
      const isSame =
        path === parts.path &&
        query === parts.query &&
        fragment === parts.fragment &&
        host === parts.host &&
        port === parts.port &&
        scheme === parts.scheme &&
        userinfo === parts.userinfo;
      if (!isSame) active.add(step);
    },
  }));
  return settle(url, watched);
}

/** Returns how two spellings of one page differ, as the names of the steps that are needed to make them equal. */
export function differences(a: string, b: string): string[] {
  if (a === b) return [];
  for (const stripTracking of [false, true]) {
    const all = stepsOf({ level: 'loose', stripTracking });
    const active = new Set<Step>();
    if (trace(a, all, active) !== trace(b, all, active)) continue;
    const used = all.filter((step) => active.has(step));
    const needed = used.filter((step) => {
      const others = used.filter((other) => other !== step);
      return settle(a, others) !== settle(b, others);
    });
    return (needed.length > 0 ? needed : used).map(({ name }) => name);
  }
  // A canonical or a redirect can name a URL that is not a spelling of the variant at all.
  return ['another address'];
}
