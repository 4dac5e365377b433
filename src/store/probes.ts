import type { Answer } from '../model/answer.js';
import { parsed, type Sqlite } from './database.js';

/** The answers to requests that only test a guess. They are not kept for a later run. */
export class Probes {
  readonly #file: Sqlite;

  constructor(file: Sqlite) {
    this.#file = file;
    file.execute('CREATE TEMP TABLE probes (url TEXT PRIMARY KEY, answer TEXT) WITHOUT ROWID');
  }

  /** Whether this is the first time that `url` is to be probed. */
  claim(url: string): boolean {
    if (this.#file.row('SELECT 1 FROM probes WHERE url = ?', url)) return false;
    this.#file.write('INSERT INTO probes (url) VALUES (?)', url);
    return true;
  }

  save(url: string, answer: Answer): void {
    this.#file.write('INSERT OR REPLACE INTO probes VALUES (?, ?)', url, JSON.stringify(answer));
  }

  answerOf(url: string): Answer | undefined {
    return parsed(this.#file.row<[string | null]>('SELECT answer FROM probes WHERE url = ?', url)?.[0]);
  }
}
