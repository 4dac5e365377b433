import { TextDecoder } from '@exodus/bytes/encoding.js';

/** Text to put in place of a span of a decoded document. It is ASCII. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Returns a function that turns character offsets into byte offsets, in any encoding. Call it with rising offsets. */
function byteOffsets(bytes: Buffer, encoding: string): (offset: number) => number {
  const decoder = new TextDecoder(encoding);
  let read = 0;
  let decoded = 0;
  return (offset) => {
    // A byte decodes to at most one UTF-16 code unit. The margin of 4 allows for bytes that the decoder still holds.
    while (decoded < offset && read < bytes.length) {
      const size = Math.max(1, offset - decoded - 4);
      decoded += decoder.decode(bytes.subarray(read, (read += size)), { stream: true }).length;
    }
    // Character offset 0 is the first byte after the byte order mark, if there is one.
    return offset > 0
      ? read
      : (/^(?:efbbbf|fffe|feff)/.exec(bytes.toString('hex', 0, 3))?.[0].length ?? 0) / 2;
  };
}

function encodeAscii(text: string, encoding: string): Buffer {
  const bytes = Buffer.from(text, encoding.startsWith('UTF-16') ? 'utf16le' : 'latin1');
  return encoding === 'UTF-16BE' ? bytes.swap16() : bytes;
}

/** Splices the bytes rather than the text, so that all other bytes stay as they were, even those that are invalid. */
export function spliceBytes(bytes: Buffer, encoding: string, splices: Splice[]): Buffer {
  const byteOf = byteOffsets(bytes, encoding);
  const pieces: Buffer[] = [];
  let from = 0;
  for (const { start, end, text } of splices) {
    pieces.push(bytes.subarray(from, byteOf(start)), encodeAscii(text, encoding));
    from = byteOf(end);
  }
  return Buffer.concat([...pieces, bytes.subarray(from)]);
}
