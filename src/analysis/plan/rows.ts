import { Sqlite } from '../../disk/sqlite.js';
import type { PlannedStatus } from '../../tables/plans/status.js';
import type { ResolvedUrl } from '../../uri/resolve.js';
import type { RedirectRow } from '../schema.js';

/** A row of a plan, as it is kept. `from` and `to` are absolute, and not yet mapped to staging. */
export interface KeptRow {
  line: number;
  written: string;
  from: string;
  to?: string;
  status?: PlannedStatus;
  weight: number;
}

/** The rows of a redirect plan and their results, in a temporary file. */
export class PlanRows {
  readonly #file = new Sqlite();

  constructor() {
    this.#file.execute(`
      CREATE TEMP TABLE plan (url TEXT NOT NULL, nth INTEGER NOT NULL, row TEXT NOT NULL, weight REAL NOT NULL, PRIMARY KEY (url, nth)) WITHOUT ROWID;
      CREATE TEMP TABLE results (traffic REAL NOT NULL, line INTEGER NOT NULL, result TEXT NOT NULL);
      CREATE INDEX heaviest_first ON results (traffic DESC, line)`);
  }

  /**
   * `url` is the URL that will be requested. Rows with the same `url` and `nth` are merged, and their weights add up.
   */
  add(url: string, nth: number, { weight, ...row }: KeptRow): void {
    const sql =
      'INSERT INTO plan VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET weight = weight + excluded.weight';
    this.#file.write(sql, url, nth, JSON.stringify(row), weight);
  }

  /** Yields each distinct old URL, with its rows. */
  *byUrl(): Generator<[url: ResolvedUrl, rows: KeptRow[]]> {
    const sql = `SELECT url, json_group_array(json_set(row, '$.weight', weight)) FROM plan GROUP BY url`;
    for (const [url, rows] of this.#file.rows<[ResolvedUrl, string]>(sql))
      yield [url, JSON.parse(rows) as KeptRow[]];
  }

  /** Returns the first row that the plan has for an old URL. */
  rowOf(url: string): Omit<KeptRow, 'weight'> | undefined {
    const [row] = this.#file.row<[string]>('SELECT row FROM plan WHERE url = ? LIMIT 1', url) ?? [];
    return row === undefined ? undefined : (JSON.parse(row) as KeptRow);
  }

  saveResult(result: RedirectRow): void {
    this.#file.write(
      'INSERT INTO results VALUES (?, ?, ?)',
      result.traffic ?? 0,
      result.line,
      JSON.stringify(result),
    );
  }

  *results(): Generator<RedirectRow> {
    for (const [result] of this.#file.rows<[string]>(
      'SELECT result FROM results ORDER BY traffic DESC, line, rowid',
    ))
      yield JSON.parse(result) as RedirectRow;
  }

  close(): void {
    this.#file.close();
  }
}
