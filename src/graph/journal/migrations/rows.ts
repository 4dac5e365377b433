import type { Sqlite, Value } from '../../../disk/sqlite.js';

/** A few rows at a time, for a caller that writes them again, or waits, in between. */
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
