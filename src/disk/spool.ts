import { closeSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { temporaryPath } from './temporary.js';

/** Each record starts with its length. */
const HEADER_BYTES = 4;
/** A small run fits in this buffer, and never touches the disk. */
const WRITE_BYTES = 1 << 20;
/** Most records are smaller, so one read gets a whole record, and often the next ones too. */
const READ_BYTES = 1 << 13;
/** UTF-8 needs at most this many bytes for one UTF-16 code unit. */
const MOST_BYTES_PER_UNIT = 3;

/** Creates a file that has no name, so that it ends with the process and nobody else can open it. */
function openNameless(): number {
  const path = temporaryPath();
  const file = openSync(path, 'wx+', 0o600);
  rmSync(path);
  return file;
}

/** Holds text that is too much for memory. A record is written once, and found again by its address. */
export class Spool {
  #file: number | undefined;
  #fileSize = 0;
  #unwritten = Buffer.alloc(0);
  #unwrittenSize = 0;
  /** Each read goes into this buffer, unless its record is larger. */
  readonly #readBuffer = Buffer.allocUnsafeSlow(READ_BYTES);
  #lastRead = Buffer.alloc(0);
  #lastReadAt = 0;

  /** Returns the address of the new record. */
  append(text: string): number {
    const needed = HEADER_BYTES + text.length * MOST_BYTES_PER_UNIT;
    if (this.#unwrittenSize + needed > this.#unwritten.length) {
      this.#flush();
      const size = Math.max(WRITE_BYTES, needed);
      if (this.#unwritten.length !== size) this.#unwritten = Buffer.allocUnsafeSlow(size);
    }
    const start = this.#unwrittenSize;
    const length = this.#unwritten.write(text, start + HEADER_BYTES);
    this.#unwritten.writeUInt32LE(length, start);
    this.#unwrittenSize += HEADER_BYTES + length;
    return this.#fileSize + start;
  }

  read(address: number): string {
    return this.#recordAt(address).toString();
  }

  /** Yields every record, in the order in which they were written. */
  *records(): Generator<string> {
    for (let address = 0; address < this.#fileSize + this.#unwrittenSize;) {
      const record = this.#recordAt(address);
      address += HEADER_BYTES + record.length;
      yield record.toString();
    }
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #recordAt(address: number): Buffer {
    return this.#bytesAt(address + HEADER_BYTES, this.#bytesAt(address, HEADER_BYTES).readUInt32LE());
  }

  #bytesAt(address: number, length: number): Buffer {
    if (address >= this.#fileSize)
      return this.#unwritten.subarray(address - this.#fileSize, address - this.#fileSize + length);
    if (address < this.#lastReadAt || address + length > this.#lastReadAt + this.#lastRead.length) {
      const bytes = length > READ_BYTES ? Buffer.allocUnsafeSlow(length) : this.#readBuffer;
      this.#lastRead = bytes.subarray(0, readSync(this.#file ?? -1, bytes, 0, bytes.length, address));
      this.#lastReadAt = address;
    }
    return this.#lastRead.subarray(address - this.#lastReadAt, address - this.#lastReadAt + length);
  }

  #flush(): void {
    for (let done = 0; done < this.#unwrittenSize;)
      done += writeSync(
        (this.#file ??= openNameless()),
        this.#unwritten,
        done,
        this.#unwrittenSize - done,
        this.#fileSize + done,
      );
    this.#fileSize += this.#unwrittenSize;
    this.#unwrittenSize = 0;
  }
}
