import { crc32 } from 'node:zlib';

/** A set that stores each name as a checksum of under six characters, so that a baseline can list every page. */
export class ChecksumSet {
  readonly #members: Set<number>;

  constructor(written = '') {
    const bytes = Buffer.from(written, 'base64');
    this.#members = new Set(
      Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readInt32BE(4 * index)),
    );
  }

  get size(): number {
    return this.#members.size;
  }

  has(name: string): boolean {
    return this.#members.has(crc32(name) | 0);
  }

  add(name: string): void {
    this.#members.add(crc32(name) | 0);
  }

  addAll(other: ChecksumSet): void {
    for (const member of other.#members) this.#members.add(member);
  }

  toString(): string {
    const bytes = Buffer.alloc(4 * this.size);
    Int32Array.from(this.#members)
      .sort()
      .forEach((member, index) => bytes.writeInt32BE(member, 4 * index));
    return bytes.toString('base64');
  }
}
