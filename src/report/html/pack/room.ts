/** Takes items while their JSON fits in a number of bytes, and counts the rest. */
export class Room {
  refused = 0;
  left: number;

  constructor(size: number) {
    this.left = size;
  }

  takes(item: unknown): boolean {
    if (this.left > 0) this.left -= Buffer.byteLength(JSON.stringify(item));
    else this.refused++;
    return this.refused === 0;
  }

  fitting<Item>(items: Iterable<Item>): Item[] {
    const taken: Item[] = [];
    for (const item of items) if (this.takes(item)) taken.push(item);
    return taken;
  }
}

export const LONGEST_URL = 4000;
