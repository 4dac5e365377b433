import { Sqlite } from './database.js';

/** Named lists on disk, which can be read any number of times in the order they were written. */
export class SavedLists {
  readonly #file = new Sqlite();

  constructor() {
    this.#file.execute(
      'CREATE TEMP TABLE items (list TEXT, json TEXT); CREATE INDEX by_list ON items (list)',
    );
  }

  add(list: string, item: unknown): void {
    this.#file.write('INSERT INTO items VALUES (?, ?)', list, JSON.stringify(item));
  }

  list<Item>(name: string): Iterable<Item> {
    const file = this.#file;
    return {
      *[Symbol.iterator]() {
        for (const [json] of file.rows<[string]>(
          'SELECT json FROM items WHERE list = ? ORDER BY rowid',
          name,
        ))
          yield JSON.parse(json) as Item;
      },
    };
  }

  close(): void {
    this.#file.close();
  }
}
