import QuickLRU from 'quick-lru';
import type { Answer } from '../model/answer.js';
import type { Arrival, Entry, Linker } from '../model/entry.js';
import type { Expectation } from '../model/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import type { Sqlite } from './database.js';
import { ENTRY_COLUMNS, toEntry, type EntryRow } from './urls.js';

const REMEMBERED_URLS = 20_000;
const BATCH = 500;
const IS_EARLIER = '(excluded.depth, excluded.hops, excluded.referrer) < (depth, hops, referrer)';
const IS_BETTER = `(expect = 'action' OR (outcome IS NULL AND ${IS_EARLIER}))`;
const ARRIVAL_COLUMNS = ['expect', 'depth', 'hops', 'referrer', 'outcome', 'answer'];
const TAKE_ARRIVAL = ARRIVAL_COLUMNS.map((column) => `${column} = excluded.${column}`).join();
const TAKE_ARRIVAL_IF_BETTER = ARRIVAL_COLUMNS.map(
  (column) => `${column} = iif(${IS_BETTER}, excluded.${column}, ${column})`,
).join();

export type Withhold = (url: ResolvedUrl, expect: Expectation, linker: Linker) => Answer | undefined;

function isEarlier(a: Arrival, b: Arrival): boolean {
  const order = a.depth - b.depth || a.hops - b.hops;
  return order === 0 ? a.referrer < b.referrer : order < 0;
}

/** The URLs that wait for their answer, and the order in which they get it. */
export class Frontier {
  readonly #file: Sqlite;
  // Most links lead to URLs that are already known; this spares them the database.
  readonly #recent = new QuickLRU<string, Arrival>({ maxSize: REMEMBERED_URLS });

  constructor(file: Sqlite) {
    this.#file = file;
  }

  /**
   * Adds the URLs that have an expectation. The earliest arrival wins, so what a crawl finds does not depend on which answer came first.
   * A URL for which `withhold` gives an answer keeps that one, until a link comes for which it gives none.
   */
  add(urls: ResolvedUrl[], expects: Expectation[], arrival: Arrival, withhold?: Withhold): void {
    const fresh: [string, Expectation][] = [];
    for (const [index, expect] of expects.entries()) {
      const url = urls[index] as ResolvedUrl;
      const known = this.#recent.get(url);
      if (known && !isEarlier(arrival, known)) {
        if (arrival.linker > known.linker) this.#raiseLinker(url, known, arrival.linker);
        continue;
      }
      const refusal = withhold?.(url, expect, arrival.linker);
      if (refusal) this.withhold(url, arrival, refusal);
      else {
        this.#recent.set(url, arrival);
        fresh.push([url, expect === 'action' ? 'page' : expect]);
      }
    }
    if (fresh.length === 0) return;
    this.#file.write(
      `INSERT INTO urls (url, expect, depth, hops, referrer, linker) SELECT value ->> 0, value ->> 1, ?, ?, ?, ? FROM json_each(?) WHERE true
       ON CONFLICT DO UPDATE SET linker = max(linker, excluded.linker), ${TAKE_ARRIVAL_IF_BETTER}
       WHERE ${IS_BETTER} OR excluded.linker > linker`,
      arrival.depth,
      arrival.hops,
      arrival.referrer,
      arrival.linker,
      JSON.stringify(fresh),
    );
  }

  #raiseLinker(url: string, known: Arrival, linker: Linker): void {
    this.#recent.set(url, { ...known, linker });
    this.#file.write('UPDATE urls SET linker = max(linker, ?) WHERE url = ?', linker, url);
  }

  /** Notes a URL that may act, unless it is known as a harmless one. */
  withhold(url: ResolvedUrl, { depth, hops, referrer }: Arrival, answer: Answer): void {
    this.#file.write(
      `INSERT INTO urls (url, expect, depth, hops, referrer, linker, outcome, answer) VALUES (?, 'action', ?, ?, ?, 0, 'skipped', ?)
       ON CONFLICT DO UPDATE SET ${TAKE_ARRIVAL} WHERE expect = 'action' AND ${IS_EARLIER}`,
      url,
      depth,
      hops,
      referrer,
      JSON.stringify(answer),
    );
  }

  addFile(url: ResolvedUrl, file: string, expect: Expectation = 'page'): void {
    this.#file.write(
      `INSERT OR IGNORE INTO urls (url, expect, depth, hops, referrer, file) VALUES (?, ?, 0, 0, '', ?)`,
      url,
      expect,
      file,
    );
  }

  /** The waiting URLs of the least depth and hops, in the order of their text. */
  *nextWave(): Generator<Entry> {
    const wave = this.#file.row<[number, number]>(
      'SELECT depth, hops FROM urls WHERE outcome IS NULL ORDER BY depth, hops LIMIT 1',
    );
    for (let after: string | undefined = ''; wave && after !== undefined;) {
      const sql = `SELECT ${ENTRY_COLUMNS} FROM urls WHERE outcome IS NULL AND depth = ? AND hops = ? AND url > ? ORDER BY url LIMIT ${BATCH}`;
      const batch: Entry[] = Array.from(this.#file.rows<EntryRow>(sql, ...wave, after), toEntry);
      yield* batch;
      after = batch[BATCH - 1]?.url;
    }
  }

  /** The first `limit` pages that wait for a later depth than `wave`'s. */
  pagesAfter({ depth }: Arrival, limit: number): Entry[] {
    const sql = `SELECT ${ENTRY_COLUMNS} FROM urls WHERE outcome IS NULL AND depth > ? AND expect = 'page' ORDER BY depth, hops, url LIMIT ${limit}`;
    return Array.from(this.#file.rows<EntryRow>(sql, depth), toEntry);
  }

  get isEmpty(): boolean {
    return !this.#file.row('SELECT 1 FROM urls WHERE outcome IS NULL LIMIT 1');
  }

  countWaiting(): number {
    return this.#file.row<[number]>('SELECT count(*) FROM urls WHERE outcome IS NULL')?.[0] ?? 0;
  }

  /** Lets a URL wait its turn again. */
  reopen(url: string, expect: Expectation): void {
    this.#file.write('UPDATE urls SET outcome = NULL, answer = NULL, expect = ? WHERE url = ?', expect, url);
  }

  /** Some sites answer 404 where a visitor may not look. */
  reopenMissing(): void {
    this.#file.write(`UPDATE urls SET outcome = NULL, answer = NULL WHERE outcome = 'missing'`);
  }
}
