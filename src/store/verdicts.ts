import type { Occurrence } from '../model/report.js';
import { addOccurrence, type Verdict } from '../model/verdict.js';
import { parsed, type Sqlite } from './database.js';

const OCCURRENCES_PER_ROW = 2000;

/** `hasMore`: the later occurrences of some finding are in rows of their own. */
type Kept<Whole> = Whole & { hasMore?: boolean };

/** A table of verdicts. A long one is kept in pieces, since its JSON would be copied several times on its way. */
export class Verdicts<Whole extends Verdict = Verdict> {
  readonly #file: Sqlite;
  readonly #table: string;

  constructor(file: Sqlite, table: 'verdicts' | 'site_verdicts') {
    this.#file = file;
    this.#table = table;
  }

  save(url: string, verdict: Whole): void {
    const isLong = verdict.findings.some(({ occurrences }) => occurrences.length > OCCURRENCES_PER_ROW);
    const kept = isLong ? this.#withoutLaterPieces(url, verdict) : verdict;
    this.#file.write(`INSERT OR REPLACE INTO ${this.#table} VALUES (?, ?)`, url, JSON.stringify(kept));
  }

  /** The whole verdict, given what its own row holds. */
  from(url: string, json: string | null | undefined): Whole | undefined {
    const verdict = parsed<Kept<Whole>>(json);
    if (!verdict?.hasMore) return verdict;
    const sql = `SELECT finding, occurrences FROM more_${this.#table} WHERE rowid = ?`;
    // One at a time, where a query would hold a hundred.
    for (const [id] of this.#file.rows<[number]>(
      `SELECT rowid FROM more_${this.#table} WHERE url = ? ORDER BY rowid`,
      url,
    )) {
      const [finding = 0, piece] = this.#file.row<[number, string]>(sql, id) ?? [];
      const { occurrences = [] } = verdict.findings[finding] ?? {};
      for (const occurrence of parsed<Occurrence[]>(piece) ?? []) addOccurrence(occurrences, occurrence);
    }
    return verdict;
  }

  #withoutLaterPieces(url: string, verdict: Whole): Kept<Whole> {
    this.#file.write(`DELETE FROM more_${this.#table} WHERE url = ?`, url);
    const findings = verdict.findings.map((finding, index) => {
      const { occurrences } = finding;
      const pieceAt = (start: number): Occurrence[] => occurrences.slice(start, start + OCCURRENCES_PER_ROW);
      for (let start = OCCURRENCES_PER_ROW; start < occurrences.length; start += OCCURRENCES_PER_ROW)
        this.#file.write(
          `INSERT INTO more_${this.#table} VALUES (?, ?, ?)`,
          url,
          index,
          JSON.stringify(pieceAt(start)),
        );
      return { ...finding, occurrences: pieceAt(0) };
    });
    return { ...verdict, findings, hasMore: true };
  }
}
