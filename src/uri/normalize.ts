import { createHash } from 'node:crypto';
import { comparisonKey, type KeyOptions } from './keys.js';

export interface Normalized {
  raw: string;
  normalized: string;
  /** The first 16 hexadecimal digits of the SHA-256 of `normalized`. */
  key: string;
}

/** Returns the form in which the spellings of one page are equal. The default level is `analytics`. */
export function normalizeUrl(raw: string, options: KeyOptions = {}): Normalized {
  const normalized = comparisonKey(raw, options);
  return { raw, normalized, key: createHash('sha256').update(normalized).digest('hex').slice(0, 16) };
}
