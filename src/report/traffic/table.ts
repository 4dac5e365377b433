import { Sqlite } from '../../disk/sqlite.js';

/** One URL of a traffic export, identified by its `trafficKey`, which leaves out the host. */
export interface Visited {
  key: string;
  weight: number;
  /** The file and line of the first row that names the URL, and the URL as written there. */
  file: string;
  line: number;
  url: string;
}

/** A page of a report, identified by its `trafficKey`. `next` is the key of the page that it passes its traffic to. */
export interface Claimant {
  url: string;
  key: string;
  loose: string;
  next?: string;
  isLive: boolean;
}

/** The traffic of each URL, and the page that it goes to, in a temporary file. */
export class TrafficTable {
  readonly #file = new Sqlite();

  constructor() {
    this.#file.execute(`
      CREATE TEMP TABLE visited (key TEXT PRIMARY KEY, weight REAL NOT NULL, row TEXT) WITHOUT ROWID;
      CREATE TEMP TABLE spellings (spelling TEXT PRIMARY KEY, weight REAL NOT NULL) WITHOUT ROWID;
      CREATE TEMP TABLE claimants (url TEXT PRIMARY KEY, key TEXT, loose TEXT, next TEXT, is_live INTEGER, total REAL) WITHOUT ROWID;
      CREATE INDEX by_key ON claimants (key); CREATE INDEX by_loose ON claimants (loose)`);
  }

  /** `isWanted` is true if the row shows a URL that real visitors use, and not a stray request in a log. */
  add({ key, weight, ...row }: Visited, spellings: string[], isWanted: boolean): void {
    const sql =
      'INSERT INTO visited VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET weight = weight + excluded.weight, row = coalesce(row, excluded.row)';
    this.#file.write(sql, key, weight, isWanted ? JSON.stringify(row) : null);
    for (const spelling of spellings)
      this.#file.write(
        'INSERT INTO spellings VALUES (?, ?) ON CONFLICT DO UPDATE SET weight = weight + excluded.weight',
        spelling,
        weight,
      );
  }

  weightOf(key: string): number {
    return this.#file.row<[number]>('SELECT weight FROM visited WHERE key = ?', key)?.[0] ?? 0;
  }

  spellingOf(spelling: string): number | undefined {
    return this.#file.row<[number]>('SELECT weight FROM spellings WHERE spelling = ?', spelling)?.[0];
  }

  *weights(): Generator<[key: string, weight: number]> {
    yield* this.#file.rows<[string, number]>('SELECT key, weight FROM visited');
  }

  *heaviestFirst(): Generator<Visited> {
    const sql =
      'SELECT key, weight, row FROM visited WHERE row IS NOT NULL AND weight > 0 ORDER BY weight DESC, key';
    for (const [key, weight, row] of this.#file.rows<[string, number, string]>(sql))
      yield { key, weight, ...(JSON.parse(row) as Omit<Visited, 'key' | 'weight'>) };
  }

  addClaimant({ url, key, loose, next, isLive }: Claimant): void {
    this.#file.write(
      'INSERT OR IGNORE INTO claimants VALUES (?, ?, ?, ?, ?, 0)',
      url,
      key,
      loose,
      next ?? null,
      Number(isLive),
    );
  }

  /** Passes the traffic of `url` to the page with the key `next`, unless `url` redirects or names a canonical URL. */
  defer(url: string, next: string): void {
    this.#file.write(
      'UPDATE claimants SET next = ? WHERE url = ? AND next IS NULL AND is_live AND key != ?',
      next,
      url,
      next,
    );
  }

  /** Returns the page with this key. If several match, a live page that keeps its own traffic is preferred. */
  claimant(
    by: 'key' | 'loose',
    value: string,
  ): { url: string; next: string | null; isLive: boolean } | undefined {
    const sql = `SELECT url, next, is_live FROM claimants WHERE ${by} = ? ORDER BY is_live DESC, next IS NOT NULL, length(url), url LIMIT 1`;
    const [url, next = null, isLive] = this.#file.row<[string, string | null, number]>(sql, value) ?? [];
    return url === undefined ? undefined : { url, next, isLive: isLive === 1 };
  }

  credit(url: string, weight: number): void {
    this.#file.write('UPDATE claimants SET total = total + ? WHERE url = ?', weight, url);
  }

  totalOf(url: string): number {
    return this.#file.row<[number]>('SELECT total FROM claimants WHERE url = ?', url)?.[0] ?? 0;
  }

  close(): void {
    this.#file.close();
  }
}
