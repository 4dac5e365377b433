import { Sqlite } from '../../disk/sqlite.js';
import { maskPasswords } from '../../secrets/passwords.js';
import { detached } from '../../strings.js';
import type { Row } from '../../tables/layout.js';
import { comparisonKey, type KeyOptions } from '../../uri/keys.js';

export interface Spelling {
  url: string;
  value: number;
}

export interface SpellingGroup {
  key: string;
  total: number;
  size: number;
  /** The spellings with the most weight come first. There are at most `SPELLINGS_OF_A_GROUP`. */
  spellings: Spelling[];
}

const HELD_SPELLINGS = 50_000;
const HELD_CHARACTERS = 16_000_000;
const SPELLINGS_OF_A_GROUP = 1000;
const ROWS_PER_WRITE = 2000;

/** Keeps the distinct URLs of a list and their weights on disk, so that a log of any length can be read. */
export class Spellings {
  readonly #file: Sqlite = new Sqlite();
  readonly #keyOptions: KeyOptions;
  readonly #looseOptions: KeyOptions;
  readonly #held = new Map<string, { value: number; lines: number[] }>();
  #heldCharacters = 0;

  constructor(keyOptions: KeyOptions) {
    this.#keyOptions = keyOptions;
    this.#looseOptions = { ...keyOptions, level: 'loose' };
    this.#file.execute(
      'CREATE TEMP TABLE staged (url TEXT, value REAL, first INTEGER, lines TEXT, key TEXT, loose TEXT)',
    );
  }

  /** Adds a row. Unless `everyLine` is set, only the first line number of each URL is sure to be kept. */
  add({ url, weight, line }: Row, everyLine: boolean): void {
    const known = this.#held.get(url);
    if (known) {
      known.value += weight;
      if (everyLine) this.#heldCharacters += Math.sign(known.lines.push(line));
    } else {
      this.#held.set(detached(url), { value: weight, lines: [line] });
      this.#heldCharacters += url.length;
    }
    if (this.#held.size >= HELD_SPELLINGS || this.#heldCharacters >= HELD_CHARACTERS) this.#flush();
  }

  /** Builds the groups. Call it once, after all rows have been added. */
  finish(): void {
    this.#flush();
    this.#file.execute(`
      CREATE TEMP TABLE spellings AS
        SELECT url, sum(value) AS value, min(first) AS first, group_concat(lines) AS lines, key, loose FROM staged GROUP BY loose, key, url;
      
      CREATE INDEX by_key ON spellings (loose, key);
      CREATE TEMP TABLE groups AS
        SELECT 0 AS merged, loose, key, sum(value) AS total, count(*) AS size FROM spellings GROUP BY loose, key HAVING size > 1
        UNION ALL SELECT 1, loose, loose, sum(value), count(*) FROM spellings GROUP BY loose HAVING min(key) < max(key)`);
  }

  counts(): { distinct: number; groups: number; loose_groups: number } {
    const rowsIn = (source: string): number =>
      this.#file.row<[number]>(`SELECT count(*) FROM ${source}`)?.[0] ?? 0;
    return {
      distinct: rowsIn('spellings'),
      groups: rowsIn('groups WHERE NOT merged'),
      loose_groups: rowsIn('groups WHERE merged'),
    };
  }

  /** Yields the distinct URLs in the order in which the file first names them. */
  *urls(): Generator<{ url: string; lines: number[] }> {
    for (const [url, lines] of this.#file.rows<[string, string]>(
      'SELECT url, lines FROM spellings ORDER BY first',
    )) {
      yield {
        url: JSON.parse(url) as string,
        lines: lines
          .split(',')
          .map(Number)
          .sort((a, b) => a - b),
      };
    }
  }

  /**
   * Yields the groups of two or more spellings, the largest total first. With `merged`, it yields the groups that only
   * the level `loose` makes.
   */
  *groups(merged: boolean): Generator<SpellingGroup> {
    const sql = `SELECT key, total, size, (
        SELECT json_group_array(json_array(json(url), value)) FROM (
          SELECT url, value FROM spellings WHERE spellings.loose = groups.loose AND (merged OR spellings.key = groups.key)
          ORDER BY value DESC, url LIMIT ${SPELLINGS_OF_A_GROUP}))
      FROM groups WHERE merged = ? ORDER BY total DESC, key`;
    for (const [key, total, size, members] of this.#file.rows<[string, number, number, string]>(
      sql,
      Number(merged),
    )) {
      const spellings = (JSON.parse(members) as [string, number][]).map(([url, value]) => ({
        url: maskPasswords(url),
        value,
      }));
      yield { key: maskPasswords(key), total, size, spellings };
    }
  }

  close(): void {
    this.#file.close();
  }

  #flush(): void {
    const rows = Array.from(this.#held, ([url, { value, lines }]) => {
      const key = comparisonKey(url, this.#keyOptions);
      // The URL is stored as JSON, because SQLite's text ends at a NUL character and logs can contain those.
      return [
        JSON.stringify(url),
        value,
        lines[0],
        lines.join(),
        key,
        comparisonKey(key, this.#looseOptions),
      ];
    });
    const sql =
      'INSERT INTO staged SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5 FROM json_each(?)';
    for (let start = 0; start < rows.length; start += ROWS_PER_WRITE)
      this.#file.write(sql, JSON.stringify(rows.slice(start, start + ROWS_PER_WRITE)));
    this.#held.clear();
    this.#heldCharacters = 0;
  }
}
