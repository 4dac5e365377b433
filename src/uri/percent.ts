import { Buffer } from 'node:buffer';

/** RFC 3986, 2.3. */
const UNRESERVED = /^[A-Za-z\d._~-]$/;

const ESCAPE = /%[\da-f]{2}/gi;
const ESCAPE_RUN = /(?:%[\da-f]{2})+/gi;
/** Matches the escapes of one UTF-8 character or, failing that, a single escape. */
export const ENCODED_CHARACTER =
  /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|%[\da-f]{2}/gi;

const ESCAPE_OF_BYTE = Array.from(
  { length: 256 },
  (_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
);

export function escapeBytes(bytes: Uint8Array): string {
  let escapes = '';
  for (const byte of bytes) escapes += ESCAPE_OF_BYTE[byte];
  return escapes;
}

/** Encodes every character of `text` as the escapes of its UTF-8 bytes (RFC 3986, 2.1 and 2.5). */
export function percentEncode(text: string): string {
  const code = text.charCodeAt(0);
  return text.length === 1 && code < 0x80 ? (ESCAPE_OF_BYTE[code] as string) : escapeBytes(Buffer.from(text));
}

/** RFC 3987, 3.1. */
export function encodeNonAscii(text: string): string {
  return text.replace(/[^\0-\x7f]+/g, percentEncode);
}

export function bytesOf(escapes: string): Buffer {
  return Buffer.from(escapes.replaceAll('%', ''), 'hex');
}

export interface EscapeRun {
  start: number;
  end: number;
  escapes: string;
  /** The decoded text, or undefined if the bytes are not UTF-8. */
  text: string | undefined;
}

function decodeRun(escapes: string): string | undefined {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return undefined;
  }
}

/** Returns each unbroken run of escapes. They are decoded together, because one character may need several. */
export function escapeRuns(url: string): EscapeRun[] {
  if (!url.includes('%')) return [];
  return Array.from(url.matchAll(ESCAPE_RUN), ({ 0: escapes, index: start }) => ({
    start,
    end: start + escapes.length,
    escapes,
    text: decodeRun(escapes),
  }));
}

/** Decodes once, and leaves malformed escapes and those that are not UTF-8 as they are. */
export function decodeLeniently(text: string): string {
  return text.replace(ESCAPE_RUN, (escapes) => decodeRun(escapes) ?? escapes);
}

/** RFC 3986, 6.2.2.1. */
export function uppercaseHex(text: string): string {
  return text.replace(ESCAPE, (escape) => escape.toUpperCase());
}

/** RFC 3986, 6.2.2.2. */
export function decodeUnreserved(text: string): string {
  return text.replace(ESCAPE, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return UNRESERVED.test(character) ? character : escape;
  });
}
