import { isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import type { Limits } from '../../config/options.js';
import type { UrlHeaders } from '../../lint/links/found-link.js';
import type { DocumentKind } from '../../lint/target.js';
import { Refusal } from '../../messages/reasons.js';
import type { PageResult, Withheld } from '../task.js';

export interface Document {
  kind: DocumentKind;
  bytes: Buffer;
  /** The charset that the `Content-Type` header declares. */
  charset?: string;
  /** The path on disk, if the document is a file. */
  path?: string;
}

/** A page after its scripts have run. */
export interface Rendered {
  html: string;
  /** Where a script tried to send the visitor. */
  leavesFor?: string;
  withheld: Withheld[];
  /** Some of the requests that the page's scripts made have failed. */
  lacksData: boolean;
  /** The site answered 401 or 403 to a request from the page's scripts. */
  isCallRefused?: boolean;
  /** The page's scripts had finished when the page was read. */
  isSettled: boolean;
  /** The cookies that were set by the responses to the page's scripts. */
  setCookies: string[];
}

/** What a task brought back, before anything is extracted from it. */
export interface Loaded extends Pick<PageResult, 'answer' | 'setCookies' | 'retryAfterMs'> {
  document?: Document;
  /** Runs the scripts of an HTML document. It is only set with `--render`. */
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
/** The sniffer reads on after it has its answer, which cost a tenth of a run. So it gets the bytes in steps. */
const SNIFFING_STEP = 256;

export interface Decoded {
  text: string;
  encoding: string;
  /** The document declares no encoding and is not valid UTF-8, so its non-ASCII characters are unknown. */
  isMisread: boolean;
}

/**
 * Returns the encoding that `@charset` names (CSS Syntax, 3.2). UTF-16 is ignored, because a rule that can be read as
 * ASCII is not in UTF-16.
 */
function charsetRuleOf(bytes: Buffer): string | undefined {
  return /^@charset "(?!utf-16)([^"]*)";/i.exec(bytes.toString('latin1', 0, 100))?.[1];
}

/**
 * Decodes a document. The encoding comes from a BOM, then the header, then a `meta`, and defaults to UTF-8 (HTML,
 * "determining the character encoding").
 */
export function decode({ kind, bytes, charset }: Document): Decoded {
  // Text that is not markup has no `meta`, so only its BOM is examined.
  const head = bytes.subarray(0, kind === 'html' || kind === 'sitemap' ? BYTES_OF_A_HEAD : 3);
  const sniffer = new Sniffer({
    transportLayerEncodingLabel: charset ?? (kind === 'css' ? charsetRuleOf(bytes) : undefined),
    defaultEncoding: 'UTF-8',
    maxBytes: head.length,
  });
  for (
    let at = 0;
    at < head.length && (at === 0 || sniffer.resultType > ResultType.META_TAG);
    at += SNIFFING_STEP
  )
    sniffer.write(head.subarray(at, at + SNIFFING_STEP));
  const { encoding, resultType } = sniffer;
  const decoded = new TextDecoder(encoding).decode(bytes);
  // NUL bytes are dropped so that the rules of a robots.txt can still be parsed (RFC 9309, 2.3.1.5).
  const text = kind === 'robots' ? decoded.replaceAll('\0', '') : decoded;
  return {
    text,
    encoding,
    isMisread: resultType === ResultType.DEFAULT && !isUtf8(bytes),
  };
}
