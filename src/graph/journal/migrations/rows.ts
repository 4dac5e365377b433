import type { Sqlite, Value } from '../../../disk/sqlite.js';

/** Yields a table's rows in small batches, so that the caller can write to the table or wait between rows. */
export function* rowsOf<Rest extends Value[]>(
  file: Sqlite,
  columns: string,
  table: string,
): Generator<[string, ...Rest]> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const sql = `SELECT url, ${columns} FROM ${table} WHERE url > ? ORDER BY url LIMIT 100`;
    const batch: [string, ...Rest][] = [...file.rows<[string, ...Rest]>(sql, after)];
    yield* batch;
    after = batch.at(-1)?.[0];
  }
}
