import type { Answer } from '../model/answer.js';
import type { CauseCode } from '../model/causes.js';
import type { Entry, Linker } from '../model/entry.js';
import type { Expectation } from '../model/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { parsed, type Sqlite, type Value } from './database.js';

export const ENTRY_COLUMNS = 'urls.url, expect, depth * 3 + linker, hops, referrer, file, answer';
export type EntryRow = [
  url: ResolvedUrl,
  expect: Expectation,
  depthAndLinker: number,
  hops: number,
  referrer: string,
  file: string | null,
  answer: string | null,
];

export function toEntry([url, expect, depthAndLinker, hops, referrer, file, answer]: [
  ...EntryRow,
  ...Value[],
]): Entry {
  return {
    url,
    expect,
    depth: Math.floor(depthAndLinker / 3),
    linker: (depthAndLinker % 3) as Linker,
    hops,
    referrer,
    file: file ?? undefined,
    answer: parsed<Answer>(answer),
  };
}

/** What each URL that the run knows of is. */
export class Urls {
  readonly #file: Sqlite;

  constructor(file: Sqlite) {
    this.#file = file;
  }

  entryOf(url: string): Entry | undefined {
    const row = this.#file.row<EntryRow>(`SELECT ${ENTRY_COLUMNS} FROM urls WHERE url = ?`, url);
    return row && toEntry(row);
  }

  /** In the order of the crawl. */
  *entries(): Generator<Entry> {
    for (const row of this.#file.rows<EntryRow>(
      `SELECT ${ENTRY_COLUMNS} FROM urls ORDER BY depth, hops, url`,
    ))
      yield toEntry(row);
  }

  /** The HTML pages that were checked. */
  *pages(): Generator<[url: string, answer: Answer]> {
    const sql = `SELECT url, answer FROM urls WHERE outcome = 'checked' AND answer ->> 'kind' = 'html'`;
    for (const [url, answer] of this.#file.rows<[string, string]>(sql))
      yield [url, JSON.parse(answer) as Answer];
  }

  *withOutcome(outcome: Answer['outcome']): Generator<Entry> {
    for (const row of this.#file.rows<EntryRow>(
      `SELECT ${ENTRY_COLUMNS} FROM urls WHERE outcome = ?`,
      outcome,
    ))
      yield toEntry(row);
  }

  /** The expectations of the URLs that went unread for a passing reason, for one of `causes`, or in 0.1. */
  expectsOfUnread(causes: CauseCode[]): Expectation[] {
    const sql = `SELECT DISTINCT expect FROM urls WHERE outcome IS NULL OR answer ->> 'lacksFacts'
      OR (answer ->> 'transient' AND (answer ->> 'isConfirmed') IS NOT TRUE)
      OR (outcome != 'checked' AND answer ->> '$.cause.code' IN (SELECT value FROM json_each(?)))
      OR (outcome IN ('failed', 'skipped') AND expect = 'sitemap')`;
    return Array.from(this.#file.rows<[Expectation]>(sql, JSON.stringify(causes)), ([expect]) => expect);
  }

  /** The first `limit` of those that are missing. */
  missing(limit: number): Entry[] {
    return Array.from(
      this.#file.rows<EntryRow>(
        `SELECT ${ENTRY_COLUMNS} FROM urls WHERE outcome = 'missing' ORDER BY url LIMIT ${limit}`,
      ),
      toEntry,
    );
  }

  /** Those that failed with one of `statuses`, and have not been asked again. */
  unconfirmed(statuses: number[], limit: number): Entry[] {
    const sql = `SELECT ${ENTRY_COLUMNS} FROM urls WHERE outcome = 'failed' AND expect != 'guessed-sitemap'
      AND answer ->> 'status' IN (${statuses.join()}) AND answer ->> 'isConfirmed' IS NULL LIMIT ${limit}`;
    return Array.from(this.#file.rows<EntryRow>(sql), toEntry);
  }

  /** Whether any HTML page that was checked lacks this fact. */
  hasPageWithout(fact: 'noindex' | 'isLikeMissing'): boolean {
    const sql = `SELECT 1 FROM urls WHERE outcome = 'checked' AND answer ->> 'kind' = 'html' AND (answer ->> ?) IS NOT TRUE LIMIT 1`;
    return this.#file.row(sql, fact) !== undefined;
  }

  /** Whether a URL that starts with `folder` is not known to be missing. */
  hasAnyIn(folder: string): boolean {
    const sql = `SELECT 1 FROM urls WHERE url >= ? AND url < ? AND outcome IS NOT 'missing' LIMIT 1`;
    return this.#file.row(sql, folder, `${folder}\x7f`) !== undefined;
  }

  hasPageWith(fact: 'lacksFacts'): boolean {
    return this.#file.row('SELECT 1 FROM urls WHERE answer ->> ? LIMIT 1', fact) !== undefined;
  }

  countAboveBase(): number {
    const sql = `SELECT count(*) FROM urls WHERE outcome IN ('present', 'skipped')
      AND answer ->> '$.cause.code' IN ('outside_root', 'outside_folder') AND answer ->> 'belowBase' IS NULL`;
    return this.#file.row<[number]>(sql)?.[0] ?? 0;
  }

  settle(url: string, answer: Answer): void {
    this.#file.write(
      'UPDATE urls SET outcome = ?, answer = ? WHERE url = ?',
      answer.outcome,
      JSON.stringify(answer),
      url,
    );
  }
}
