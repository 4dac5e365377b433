import { Spool } from '../disk/spool.js';

const OCCURRENCES_AT_ONCE = 1000;
/** Marks the end of an item's last piece. The item's JSON never contains a line break. */
const END = '\n';

/**
 * Yields what `JSON.stringify` would return, followed by a line break. A long finding is yielded in pieces to save
 * memory.
 */
export function* jsonLineOf(item: object): Generator<string> {
  const { occurrences = [] } = item as { occurrences?: unknown[] };
  if (occurrences.length <= OCCURRENCES_AT_ONCE) {
    yield JSON.stringify(item) + END;
    return;
  }
  // This split is safe: no string value can contain the key with its quotes, because JSON would escape them.
  const [before, after] = JSON.stringify({ ...item, occurrences: [] }).split('"occurrences":[');
  yield `${before}"occurrences":[`;
  for (let start = 0; start < occurrences.length; start += OCCURRENCES_AT_ONCE)
    yield (
      (start > 0 ? ',' : '') +
      JSON.stringify(occurrences.slice(start, start + OCCURRENCES_AT_ONCE)).slice(1, -1)
    );
  yield after + END;
}

export function endsItem(piece: string): boolean {
  return piece.endsWith(END);
}

/** A list of a report, kept as JSON outside memory. It can be read any number of times. */
export class SavedList<Item extends object> implements Iterable<Item> {
  readonly #spool = new Spool();
  readonly #complete: (item: Item) => Item;

  /** `complete` changes each item that is read back. The JSON stays as it was saved. */
  constructor(complete = (item: Item): Item => item) {
    this.#complete = complete;
  }

  add(item: Item): void {
    for (const piece of jsonLineOf(item)) this.#spool.append(piece);
  }

  /** Yields the items as `jsonLineOf` wrote them. */
  json(): Iterable<string> {
    return this.#spool.records();
  }

  *[Symbol.iterator](): Generator<Item> {
    let json = '';
    for (const piece of this.#spool.records()) {
      json += piece;
      if (!endsItem(piece)) continue;
      yield this.#complete(JSON.parse(json) as Item);
      json = '';
    }
  }

  close(): void {
    this.#spool.close();
  }
}
