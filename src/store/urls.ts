import type { Answer } from '../model/answer.js';
import type { Entry } from '../model/entry.js';
import type { Expectation } from '../model/task.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { parsed, type StateFile, type Value } from './database.js';

export const ENTRY_COLUMNS = 'urls.url, expect, depth, hops, referrer, file, answer';
export type EntryRow = [
  url: ResolvedUrl,
  expect: Expectation,
  depth: number,
  hops: number,
  referrer: string,
  file: string | null,
  answer: string | null,
];

export function toEntry([url, expect, depth, hops, referrer, file, answer]: [
  ...EntryRow,
  ...Value[],
]): Entry {
  return {
    url,
    expect,
    depth,
    hops,
    referrer,
    file: file ?? undefined,
    answer: parsed<Answer>(answer),
  };
}

/** What each URL that the run knows of is. */
export class Urls {
  readonly #file: StateFile;

  constructor(file: StateFile) {
    this.#file = file;
  }

  entryOf(url: string): Entry | undefined {
    const row = this.#file.row<EntryRow>(`SELECT ${ENTRY_COLUMNS} FROM urls WHERE url = ?`, url);
    return row && toEntry(row);
  }

  *entries(): Generator<Entry> {
    for (const row of this.#file.rows<EntryRow>(`SELECT ${ENTRY_COLUMNS} FROM urls ORDER BY url`))
      yield toEntry(row);
  }

  /** The URLs of the HTML pages that were checked. */
  *pageUrls(): Generator<string> {
    for (const [url] of this.#file.rows<[string]>(
      `SELECT url FROM urls WHERE outcome = 'checked' AND answer ->> 'kind' = 'html'`,
    ))
      yield url;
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
