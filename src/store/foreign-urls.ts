import type { Answer } from '../model/answer.js';
import type { ForeignUrl } from '../model/other-sites.js';
import type { Unverified } from '../model/report.js';
import { STANDINGS, type Standing } from '../model/standing.js';
import type { Expectation } from '../model/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { parsed, type Sqlite } from './database.js';

const COLUMNS = 'url, expect, hops, referrer, answer';
type Row = [url: ResolvedUrl, expect: Expectation, hops: number, referrer: string, answer: string | null];

const BATCH = 100;

/** Of two links to one URL, the one that shows it to be harmless says what it is. */
const harmOf = (expect: string): string =>
  `CASE ${expect} WHEN 'asset' THEN 0 WHEN 'action' THEN 2 ELSE 1 END`;

function toForeignUrl([url, expect, hops, referrer, answer]: Row): ForeignUrl {
  return { url, expect, hops, referrer, answer: parsed<Answer>(answer) };
}

/** The URLs of other sites, and what each answered. */
export class ForeignUrls {
  readonly #file: Sqlite;

  constructor(file: Sqlite) {
    this.#file = file;
    file.execute(
      'CREATE TEMP TABLE standings (url TEXT PRIMARY KEY, standing TEXT NOT NULL, unverified TEXT) WITHOUT ROWID',
    );
  }

  add(urls: [ResolvedUrl, Expectation][], hops: number, referrer: string): void {
    this.#file.write(
      `INSERT INTO foreign_urls SELECT value ->> 0, value ->> 1, value ->> 2, ?, ?, NULL FROM json_each(?) WHERE true
       ON CONFLICT DO UPDATE SET expect = excluded.expect, referrer = excluded.referrer
       WHERE excluded.hops = 0 AND (${harmOf('excluded.expect')}, excluded.referrer) < (${harmOf('expect')}, referrer)`,
      hops,
      referrer,
      JSON.stringify(urls.map(([url, expect]) => [url, new URL(url).host, expect])),
    );
  }

  /** Those with the most work come first. */
  waitingHosts(): string[] {
    const sql =
      'SELECT host FROM foreign_urls WHERE answer IS NULL GROUP BY host ORDER BY count(*) DESC, host';
    return Array.from(this.#file.rows<[string]>(sql), ([host]) => host);
  }

  /** The next few. */
  waitingOn(host: string): ForeignUrl[] {
    return [...this.#where(`answer IS NULL AND host = ? ORDER BY url LIMIT ${BATCH}`, host)];
  }

  countWaiting(): number {
    return this.#file.row<[number]>('SELECT count(*) FROM foreign_urls WHERE answer IS NULL')?.[0] ?? 0;
  }

  entryOf(url: string): ForeignUrl | undefined {
    const row = this.#file.row<Row>(`SELECT ${COLUMNS} FROM foreign_urls WHERE url = ?`, url);
    return row && toForeignUrl(row);
  }

  /** Those that the site links to. */
  linked(): Iterable<ForeignUrl> {
    return this.#where('hops = 0 ORDER BY url');
  }

  /** One that has worked on each of a few hosts. */
  someThatWorked(limit: number): ForeignUrl[] {
    return [...this.#where(`answer ->> 'outcome' = 'present' GROUP BY host LIMIT ${limit}`)];
  }

  settle(url: string, answer: Answer): void {
    this.#file.write('UPDATE foreign_urls SET answer = ? WHERE url = ?', JSON.stringify(answer), url);
  }

  /** Gives each URL that failed another answer. */
  replaceFailures(answer: Answer): void {
    this.#file.write(
      `UPDATE foreign_urls SET answer = ? WHERE answer ->> 'outcome' = 'failed'`,
      JSON.stringify(answer),
    );
  }

  saveStanding(url: string, standing: Standing, unverified?: Unverified): void {
    this.#file.write(
      'INSERT INTO standings VALUES (?, ?, ?)',
      url,
      standing,
      unverified ? JSON.stringify(unverified) : null,
    );
  }

  standings(): Iterable<[url: string, Standing]> {
    return this.#file.rows('SELECT url, standing FROM standings');
  }

  totals(): Record<Standing, number> {
    const totals = new Map(
      this.#file.rows<[Standing, number]>('SELECT standing, count(*) FROM standings GROUP BY standing'),
    );
    return Object.fromEntries(STANDINGS.map((standing) => [standing, totals.get(standing) ?? 0])) as Record<
      Standing,
      number
    >;
  }

  *unverified(): Generator<Unverified> {
    for (const [json] of this.#file.rows<[string]>(
      'SELECT unverified FROM standings WHERE unverified IS NOT NULL ORDER BY url',
    ))
      yield JSON.parse(json) as Unverified;
  }

  *#where(condition: string, ...values: string[]): Generator<ForeignUrl> {
    for (const row of this.#file.rows<Row>(
      `SELECT ${COLUMNS} FROM foreign_urls WHERE ${condition}`,
      ...values,
    ))
      yield toForeignUrl(row);
  }
}
