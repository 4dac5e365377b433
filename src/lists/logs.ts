import { isUtf8 } from 'node:buffer';
import { escapeBytes } from '../uri/percent.js';

/** The URL of a line; null for a line that is no record; undefined for one that cannot be read. */
export type LineReader = (line: string) => string | null | undefined;

const REQUEST = /\] "[A-Z]+ ((?:\/|https?:)[^"\\]*(?:\\.[^"\\]*)*)"/;

/** Apache and nginx write odd bytes as `\xHH`. */
function unescapeBytes(target: string): string {
  return target.replace(/(?:\\x[\da-f]{2})+|\\["\\]/gi, (escapes) => {
    if (escapes.length === 2) return escapes.charAt(1);
    const bytes = Buffer.from(escapes.replaceAll('\\x', ''), 'hex');
    return isUtf8(bytes) ? bytes.toString() : escapeBytes(bytes);
  });
}

const readCombined: LineReader = (line) => {
  if (line.startsWith('#')) return null;
  const target = REQUEST.exec(line)?.[1]?.replace(/ HTTP\/[\d.]+$/, '');
  return target?.includes('\\') ? unescapeBytes(target) : target;
};

/** W3C extended logs name their columns in a `#Fields:` line, which can recur. */
function w3cReader(): LineReader {
  let fields: string[] = [];
  return (line) => {
    if (/^#Fields:/i.test(line)) fields = line.toLowerCase().trim().split(/\s+/).slice(1);
    if (line.startsWith('#')) return null;
    const values = line.trim().split(/[ \t]+/);
    const path = values[fields.indexOf('cs-uri-stem')] ?? values[fields.indexOf('cs-uri')];
    const query = values[fields.indexOf('cs-uri-query')] ?? '-';
    return path === undefined || path === '-' || values.length !== fields.length
      ? undefined
      : query === '-'
        ? path
        : `${path}?${query}`;
  };
}

/** A reader for the log that `sample` is the start of, if it is one. */
export function logReaderFor(sample: string): LineReader | undefined {
  if (/^#Fields:.*\bcs-uri/im.test(sample)) return w3cReader();
  return REQUEST.test(sample) ? readCombined : undefined;
}
