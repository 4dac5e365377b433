import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { isWebReference, join, split } from './split.js';

const SPECIAL_QUERY_SET = ` "#'<>`;

/** URL Standard, "query state": a page that is not UTF-8 sends the query in its own encoding. */
export function withQueryIn(encoding: string, written: string): string {
  if (encoding.startsWith('UTF-') || !/[^ -~]/.test(written)) return written;
  const parts = split(written.replace(/[\t\n\r]/g, ''));
  if (parts.query === undefined || !isWebReference(parts)) return written;
  return join({ ...parts, query: percentEncodeAfterEncoding(encoding, parts.query, SPECIAL_QUERY_SET) });
}
