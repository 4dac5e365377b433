import { addOccurrence, type LintResult } from '../lint/result.js';
import type { Occurrence } from '../lint/schema.js';
import { Records } from './records.js';

/** A finding with more occurrences than this is saved in pieces, since its JSON would be copied several times. */
const OCCURRENCES_PER_RECORD = 2000;

/** One lint result for each document, kept outside memory. */
export class SavedResults<Result extends LintResult = LintResult> {
  readonly #results = new Records<Result>();
  readonly #pieces = new Records<[finding: number, Occurrence[]]>();

  set(id: number, result: Result): void {
    this.delete(id);
    const findings = result.findings.map((finding, index) => {
      const { occurrences } = finding;
      if (occurrences.length <= OCCURRENCES_PER_RECORD) return finding;
      for (let start = 0; start < occurrences.length; start += OCCURRENCES_PER_RECORD)
        this.#pieces.add(id, [index, occurrences.slice(start, start + OCCURRENCES_PER_RECORD)]);
      return { ...finding, occurrences: [] };
    });
    this.#results.add(id, this.#pieces.has(id) ? { ...result, findings } : result);
  }

  /** Each call returns a new object, which the caller may change. */
  get(id: number): Result | undefined {
    const result = this.#results.first(id);
    for (const [finding, piece] of this.#pieces.all(id)) {
      const { occurrences = [] } = result?.findings[finding] ?? {};
      for (const occurrence of piece) addOccurrence(occurrences, occurrence);
    }
    return result;
  }

  delete(id: number): void {
    this.#results.delete(id);
    this.#pieces.delete(id);
  }

  close(): void {
    this.#results.close();
    this.#pieces.close();
  }
}
