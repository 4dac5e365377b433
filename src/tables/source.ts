import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DecodeStream } from 'encoding-sniffer';
import { UserError } from '../errors.js';

export const LONGEST_LINE = 4 * 1024 * 1024;

/** Reads ahead until `size` is reached. Returns the chunks that were read, and a stream that starts from the beginning. */
export async function peek<Chunk extends { length: number }>(
  chunks: AsyncIterable<Chunk>,
  size: number,
): Promise<[head: Chunk[], all: AsyncIterable<Chunk>]> {
  const iterator = chunks[Symbol.asyncIterator]();
  const head: Chunk[] = [];
  for (let read = 0; read < size;) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    read += next.value.length;
  }
  async function* all(): AsyncGenerator<Chunk> {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, all()];
}

/** Pipes `input` through `transform`. An error in either of them is thrown where the result is read. */
export function through<Output>(
  input: AsyncIterable<unknown>,
  transform: NodeJS.ReadWriteStream,
): AsyncIterable<Output> {
  return pipeline(Readable.from(input), transform, () => {}) as AsyncIterable<Output>;
}

export function textOf(bytes: AsyncIterable<Buffer>): AsyncIterable<string> {
  return through(bytes, new DecodeStream({ defaultEncoding: 'UTF-8', maxBytes: 3 }));
}

/** Opens a file, or stdin for `-`, as a stream of bytes. It unpacks gzip. */
export async function openSource(file: string): Promise<{ isZip: boolean; bytes: AsyncIterable<Buffer> }> {
  const [head, bytes] = await peek<Buffer>(file === '-' ? process.stdin : createReadStream(file), 4);
  const magic = Buffer.concat(head).toString('hex', 0, 4);
  if (magic === 'd0cf11e0')
    throw new UserError('it is an old .xls or a locked workbook. Save it as .xlsx or .csv');
  return {
    isZip: magic === '504b0304',
    bytes: magic.startsWith('1f8b') ? through(bytes, createGunzip()) : bytes,
  };
}

/** Yields lines in batches, because awaiting each line separately would take most of the time. */
export async function* linesOf(text: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = '';
  for await (const chunk of text) {
    rest += chunk;
    if (/[\r\n]/.test(chunk)) {
      // A final CR may be half of a CRLF.
      const lines = rest.split(/\r\n|\n|\r(?!$)/);
      rest = lines.pop() ?? '';
      yield lines;
    }
    if (rest.length > LONGEST_LINE)
      throw new UserError('a line is longer than 4 MB, the limit for one record');
  }
  if (rest !== '') yield [rest.replace(/\r$/, '')];
}

export function linesOfStdin(): AsyncGenerator<string[]> {
  return linesOf(textOf(process.stdin));
}
