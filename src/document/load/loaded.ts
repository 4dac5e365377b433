import { isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import type { Limits } from '../../config/options.js';
import type { UrlHeaders } from '../../lint/links/found-link.js';
import type { DocumentKind } from '../../lint/target.js';
import { Refusal } from '../../messages/reasons.js';
import type { PageResult, Withheld } from '../task.js';

export interface Document {
  kind: DocumentKind;
  bytes: Buffer;
  /** From the `Content-Type` header. */
  charset?: string;
  /** Of a file. */
  path?: string;
}

/** A page after its scripts have run. */
export interface Rendered {
  html: string;
  /** Where a script tried to send the visitor. */
  leavesFor?: string;
  withheld: Withheld[];
  /** Some of what its scripts asked for did not come. */
  lacksData: boolean;
  /** The site answered 401 or 403 to one of them. */
  isCallRefused?: boolean;
  /** Its scripts had finished when it was read. */
  isSettled: boolean;
  /** What the answers to its scripts' requests set. */
  setCookies: string[];
}

/** What a task brought back, before anything is extracted from it. */
export interface Loaded extends Pick<PageResult, 'answer' | 'setCookies' | 'retryAfterMs'> {
  document?: Document;
  /** With `--render`: runs an HTML document's scripts. */
  render?: (encoding: string) => Promise<Rendered>;
  headers?: UrlHeaders;
}

export function maxBytes(limits: Limits): number {
  return Math.ceil(limits.document_mb * 1024 * 1024);
}

export function tooLarge(limits: Limits): Refusal {
  return new Refusal('too_large', { limit: limits.document_mb });
}

/** Browsers honour a `meta` anywhere in the head, and not only in the first 1,024 bytes. */
const BYTES_OF_A_HEAD = 16_384;

export interface Decoded {
  text: string;
  encoding: string;
  /** It declares no encoding, and is not UTF-8. What it says outside ASCII is unknown. */
  isMisread: boolean;
}

/** CSS Syntax, 3.2. A rule that can be read as ASCII is not in UTF-16. */
function charsetRuleOf(bytes: Buffer): string | undefined {
  return /^@charset "(?!utf-16)([^"]*)";/i.exec(bytes.toString('latin1', 0, 100))?.[1];
}

/** HTML, "determining the character encoding": a BOM, the header, a `meta`, then UTF-8. */
export function decode({ kind, bytes, charset }: Document): Decoded {
  const encodingOr = (defaultEncoding: string): string =>
    getEncoding(bytes, {
      transportLayerEncodingLabel: charset ?? (kind === 'css' ? charsetRuleOf(bytes) : undefined),
      defaultEncoding,
      // Text that is not markup has only its BOM.
      maxBytes: kind === 'html' || kind === 'sitemap' ? BYTES_OF_A_HEAD : 3,
    });
  const encoding = encodingOr('UTF-8');
  const decoded = new TextDecoder(encoding).decode(bytes);
  // Stray bytes must not cost a robots.txt its rules (RFC 9309, 2.3.1.5).
  const text = kind === 'robots' ? decoded.replaceAll('\0', '') : decoded;
  return {
    text,
    encoding,
    isMisread: encoding === 'UTF-8' && !isUtf8(bytes) && encodingOr('windows-1252') !== 'UTF-8',
  };
}
