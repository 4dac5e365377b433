import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Limits } from '../../config/options.js';
import { codeOf } from '../../errors.js';
import { Refusal } from '../../messages/reasons.js';
import { maxBytes, tooLarge } from './loaded.js';

type Decompressor = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

const unzip = promisify(zlib.unzip);

/** Node has zstd only from version 22.15 on. */
const { zstdDecompress } = zlib as { zstdDecompress?: typeof zlib.brotliDecompress };

const DECOMPRESSORS = new Map<string, Decompressor | undefined>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', promisify(zlib.brotliDecompress)],
  ['zstd', zstdDecompress && promisify(zstdDecompress)],
]);

/** Undoes a content coding. With an unknown coding, such as `utf-8`, the bytes are returned unchanged. */
export async function decompress(bytes: Buffer, coding: string, limits: Limits): Promise<Buffer> {
  if (coding === 'zstd' && !zstdDecompress) throw new Refusal('needs_zstd');
  try {
    return (await DECOMPRESSORS.get(coding)?.(bytes, { maxOutputLength: maxBytes(limits) })) ?? bytes;
  } catch (error) {
    throw codeOf(error) === 'ERR_BUFFER_TOO_LARGE'
      ? tooLarge(limits)
      : new Refusal('damaged_compression', { coding });
  }
}

/** A sitemap may be a gzip file, whatever its name and headers say. */
export function gunzipped(bytes: Buffer, limits: Limits): Promise<Buffer> {
  return decompress(bytes, isGzip(bytes) ? 'gzip' : 'identity', limits);
}
