import { isUtf8 } from 'node:buffer';
import { encodeDisallowed } from '../../../uri/keys.js';

// A URL as a web server sees it.

/** One character of the result for each byte. */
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

/** The text of a path, if a rule for that text catches this URL and nothing else. */
export function plainPath(url: URL): string | undefined {
  const bytes = Buffer.from(decodedBytes(url.pathname), 'latin1');
  const text = bytes.toString();
  // A server also comes to an index file on its own way to a folder, or to any page of an application.
  const isAmbiguous =
    /%2f|\/\/|\/(?:index|default)\.\w+$/i.test(url.pathname) || /[\p{C}\p{Zl}\p{Zp}]/u.test(text);
  return isUtf8(bytes) && !isAmbiguous ? text : undefined;
}

/** A regular expression for the ways in which clients spell `text`. `delimiters` mean something else once they are escaped. */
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

/** Equal for queries that one pattern matches. Empty for none. */
export function queryPattern({ search }: URL): string {
  return spellingsOf(search.slice(1), '&=;+#', true);
}

/** For the request as it was sent, which a server does not decode. */
export function pathPattern({ pathname }: URL): string {
  return spellingsOf(pathname, '/?#', false);
}

/** With no character that a URL must not hold, so none that could end a rule's argument either. */
export function encodedAddress({ pathname, search, hash }: URL): string {
  return encodeDisallowed(pathname + search) + (hash && `#${encodeDisallowed(hash.slice(1))}`);
}
