import { isUtf8 } from 'node:buffer';
import { decodeLeniently, escapeBytes, percentEncode } from '../uri/percent.js';
import type { Row } from './layout.js';

export type Found = Pick<Row, 'url' | 'isStray'>;

/** Returns the URL of a line. It returns null if the line is not a record, and undefined if the line cannot be read. */
export type LineReader = (line: string) => Found | null | undefined;

interface LoggedRequest {
  method?: string;
  target?: string;
  status?: string;
}

function found({ method = 'GET', target, status }: LoggedRequest): Found | undefined {
  if (target === undefined || !/^(?:\/|https?:)/.test(target)) return undefined;
  // The default port is removed, because load balancers log it even though the client did not send it.
  return {
    url: target.replace(/^(http:\/\/[^/]+):80(?=\/)|^(https:\/\/[^/]+):443(?=\/)/, '$1$2'),
    isStray: method !== 'GET' || Number(status) >= 400,
  };
}

/** Combined and S3 logs have the status after the request, and load balancers before it. */
const REQUEST =
  /(?:(?:^| )(\d{3}) \S+ \d+ \d+)? "([A-Z]+) ((?:\/|https?:)[^"\\]*(?:\\.[^"\\]*)*)"(?: (\d{3})\b)?/;
const LOG_LINE = /(?:\] "[A-Z]+ (?:\/|https?:)| "[A-Z]+ (?:\/|https?:)\S* HTTP\/[\d.]+")/;

/** Apache and nginx log unusual bytes as `\xHH`. */
function unescapeBytes(target: string): string {
  return target.replace(/(?:\\x[\da-f]{2})+|\\["\\]/gi, (escapes) => {
    if (escapes.length === 2) return escapes.charAt(1);
    const bytes = Buffer.from(escapes.replaceAll('\\x', ''), 'hex');
    return isUtf8(bytes) ? bytes.toString() : escapeBytes(bytes);
  });
}

const readQuotedRequest: LineReader = (line) => {
  if (line.startsWith('#')) return null;
  const [, before, method, request, after] = REQUEST.exec(line) ?? [];
  const target = request?.replace(/ HTTP\/[\d.]+$/, '');
  return found({
    method,
    target: target?.includes('\\') ? unescapeBytes(target) : target,
    status: after ?? before,
  });
};

/** IIS logs a path in decoded form, with `+` for a space, so the path has to be encoded again. */
function encodedAgain(path: string): string {
  return path.replaceAll('+', ' ').replace(/[^\w.~!$&'()*,;=:@/-]+/g, percentEncode);
}

/** W3C extended logs name their columns in a `#Fields:` line, which can recur. */
function w3cReader(sample: string): LineReader {
  const isIis = /^#Software: *Microsoft|^#Fields:.* (?:s-sitename|sc-win32-status)/im.test(sample);
  let fields: string[] = [];
  return (line) => {
    if (/^#Fields:/i.test(line)) fields = line.slice('#Fields:'.length).toLowerCase().trim().split(/\s+/);
    if (line.startsWith('#')) return null;
    const values = line.includes('\t') ? line.split('\t') : (line.match(/"(?:[^"]|"")*"(?= |$)|\S+/g) ?? []);
    // CloudFront escapes each `%` once more.
    const decode = fields.includes('x-edge-location') ? decodeLeniently : String;
    const valueOf = (name: string): string | undefined => {
      const value = values[fields.indexOf(name)]?.replace(/^"(.*)"$/s, (_all, inner: string) =>
        inner.replaceAll('""', '"'),
      );
      return value === undefined || value === '-' || value === '' ? undefined : decode(value);
    };
    const [stem, query] = [valueOf('cs-uri-stem'), valueOf('cs-uri-query')];
    if (values.length !== fields.length) return undefined;
    const target =
      stem === undefined
        ? valueOf('cs-uri')
        : (isIis ? encodedAgain(stem) : stem) + (query === undefined ? '' : `?${query}`);
    return found({ method: valueOf('cs-method'), target, status: valueOf('sc-status') });
  };
}

/**
 * The keys in the JSON logs of Caddy, Traefik, nginx, Cloudflare and Google Cloud, in lower case and without
 * underscores. The keys that hold the least processed form of the URL come first.
 */
const JSON_KEYS = {
  target: ['requesturi', 'clientrequesturi', 'requestpath', 'requesturl', 'request', 'uri', 'url', 'path'],
  method: ['method', 'requestmethod', 'clientrequestmethod'],
  status: ['status', 'downstreamstatus', 'edgeresponsestatus', 'statuscode'],
};

const readJson: LineReader = (line) => {
  const values = new Map<string, string>();
  try {
    JSON.parse(line, (key, value: unknown) => {
      if (typeof value === 'string' || typeof value === 'number')
        values.set(key.toLowerCase().replaceAll('_', ''), String(value));
      return value;
    });
  } catch {
    return undefined;
  }
  const [target = '', method, status] = Object.values(JSON_KEYS).map((keys) =>
    keys.map((key) => values.get(key)).find(Boolean),
  );
  const [, verb = method, requested = target] = /^([A-Z]+) (.+?)(?: HTTP\/[\d.]+)?$/s.exec(target) ?? [];
  const query = requested.includes('?') ? undefined : (values.get('args') ?? values.get('querystring'));
  return found({
    method: verb,
    target: query && query !== '-' ? `${requested}?${query}` : requested,
    status,
  });
};

/** Returns a reader for the log that starts with `sample`, or undefined if `sample` is not from a log. */
export function logReaderFor(sample: string): LineReader | undefined {
  if (/^#Fields:.*\bcs-uri/im.test(sample)) return w3cReader(sample);
  if (/^\s*\{.*\}\s*$/m.test(sample.trimStart().split('\n', 1)[0] ?? '')) return readJson;
  return LOG_LINE.test(sample) ? readQuotedRequest : undefined;
}
