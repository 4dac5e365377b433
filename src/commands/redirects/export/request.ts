import { isUtf8 } from 'node:buffer';
import { encodeDisallowed } from '../../../uri/keys.js';
import { uppercaseHex } from '../../../uri/percent.js';
import type { Redirect } from './moves.js';

// These functions describe a URL as a web server sees it.

/** Decodes the escapes of `text`, so that each byte becomes one character of the result. */
function decodedBytes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => String.fromCharCode(parseInt(escape.slice(1), 16)));
}

/** Servers decode a path, and merge its slashes, before they look for a rule. */
export function pathKey({ pathname }: URL): string {
  return decodedBytes(pathname).replace(/\/{2,}/g, '/');
}

export function hexEscape(byte: string): string {
  return `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/** Returns the decoded path if a rule for that text would match this URL and no other. Otherwise it returns undefined. */
export function plainPath(url: URL): string | undefined {
  const bytes = Buffer.from(decodedBytes(url.pathname), 'latin1');
  const text = bytes.toString();
  const isAmbiguous = /%2f|\/\//i.test(url.pathname) || /[\p{C}\p{Zl}\p{Zp}]/u.test(text);
  return isUtf8(bytes) && !isAmbiguous ? text : undefined;
}

/**
 * Returns a regular expression for all the ways in which clients may spell `text`. The `delimiters` mean something else
 * once they are escaped, so they match only as they are written.
 */
function spellingsOf(text: string, delimiters: string, isQuery: boolean): string {
  return text.replace(/(?:%[89a-f][\da-f])+|%[\da-f]{2}|[^a-z\d]/gi, (piece) => {
    const byte = decodedBytes(piece);
    if (isQuery && (piece === '+' || byte === ' ')) return '(?:%20|[+])';
    const escaped = piece === byte ? `%${hexEscape(byte).slice(2)}` : piece.toLowerCase();
    const asEscape = /[a-f]/.test(escaped) ? `(?i:${escaped})` : escaped;
    const asItself = /[\w/=&-]/.test(byte) ? byte : hexEscape(byte);
    if (delimiters.includes(byte)) return piece === byte ? asItself : asEscape;
    if (/^[_-]$/.test(piece)) return piece;
    if (piece === '.') return '[.]';
    return /^[!-~]$/.test(byte) && piece !== '%25' ? `(?:${asItself}|${asEscape})` : asEscape;
  });
}

/** Returns a pattern for the query, or '' if there is none. Equivalent spellings of a query get the same pattern. */
export function queryPattern({ search }: URL): string {
  return spellingsOf(search.slice(1), '&=;+#', true);
}

/** Returns a pattern for the path as the client sent it, before the server decodes it. */
export function pathPattern({ pathname }: URL): string {
  return spellingsOf(pathname, '/?#', false);
}

/** Returns the path, query and fragment with every disallowed character encoded, so none can end a rule's argument. */
export function encodedAddress({ pathname, search, hash }: URL): string {
  return encodeDisallowed(pathname + search) + (hash && `#${encodeDisallowed(hash.slice(1))}`);
}

/** Returns the path as a browser sends it, and with its escapes in upper case, for hosts that compare it as text. */
export function sentPaths({ pathname }: URL): string[] {
  return [...new Set([pathname, uppercaseHex(pathname)])];
}

/**
 * Returns the keys under which a table finds a redirect: the host and the decoded path, and for an exact query a space
 * and each usual spelling of that query. Returns undefined if only a pattern can match the request.
 */
export function lookupKeysOf({ from, host = '', query }: Redirect): string[] | undefined {
  const path = plainPath(from);
  if (path === undefined) return undefined;
  if (query !== 'exact') return [host + path];
  const sent = from.search.slice(1);
  const spellings = [sent, encodeDisallowed(sent)]
    .flatMap((text) => [text, text.replaceAll('+', '%20'), text.replaceAll('%20', '+')])
    .flatMap((text) => [
      text,
      uppercaseHex(text),
      text.replace(/%[\dA-F]{2}/g, (escape) => escape.toLowerCase()),
    ]);
  return Array.from(new Set(spellings), (spelling) => `${host}${path} ${spelling}`);
}
