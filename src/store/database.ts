import Database from 'libsql';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { atExit } from '../disk/at-exit.js';
import { removeTemporary, temporaryPath } from '../disk/temporary.js';
import { codeOf, isDiskFailure, messageOf, UserError } from '../errors.js';

const COMMIT_AFTER_MS = 300;
// Writes are quicker one after another than with a page's parsing between them.
const HELD_WRITES = 200;
const HELD_CHARACTERS = 500_000;

export type Value = string | number | null;

/** One SQLite file, locked for this run. Writes gather in transactions, so a kill loses only the last moment. */
export class StateFile {
  readonly path: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement<Value[][]>>();
  readonly #held: [sql: string, values: Value[]][] = [];
  readonly #cancelRemoval: (() => void) | undefined;
  #heldCharacters = 0;
  #commitTimer: NodeJS.Timeout | undefined;
  /** A commit that failed behind the run's back. The next write throws it. */
  #failure: Error | undefined;

  /** Any file survives a kill, and one that is not temporary also a power cut. A temporary one that is still open is removed at exit. */
  constructor(path: string, isTemporary = false, prepare?: (file: StateFile) => void) {
    this.path = path;
    this.#cancelRemoval = isTemporary ? atExit(() => this.remove()) : undefined;
    try {
      mkdirSync(dirname(path), { recursive: true });
      // It holds what the site shows only to those who are logged in. SQLite gives the journal the same mode.
      if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
      this.#database = new Database(path);
    } catch (error) {
      throw new UserError(
        `Cannot open the state file ${path}: ${codeOf(error) ? messageOf(error) : 'it is a folder, or not writable'}.`,
      );
    }
    try {
      this.#database.exec(
        `PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 16384; PRAGMA temp_store = FILE;
 PRAGMA cache_size = -8000; PRAGMA synchronous = ${isTemporary ? 'OFF' : 'NORMAL'}; BEGIN EXCLUSIVE; COMMIT`,
      );
      prepare?.(this);
    } catch (error) {
      this.#rollBack();
      this.close();
      if (error instanceof UserError || isDiskFailure(error)) throw error;
      throw this.refusal(
        codeOf(error).includes('BUSY')
          ? 'is in use by another run'
          : `is damaged, or not a state file (${messageOf(error)})`,
      );
    }
  }

  refusal(cause: string): UserError {
    return new UserError(
      `The state file ${this.path} ${cause}. It was left as it is; name another with --state.`,
    );
  }

  /** Rows come as arrays, a few at a time. */
  rows<Row extends Value[]>(sql: string, ...values: Value[]): Iterable<Row> {
    this.#flush();
    return this.#database.prepare(sql).raw().iterate(values) as Iterable<Row>;
  }

  row<Row extends Value[]>(sql: string, ...values: Value[]): Row | undefined {
    this.#flush();
    return this.#prepared(sql).get(values) as Row | undefined;
  }

  /** It runs before the next read or commit, at the latest. */
  write(sql: string, ...values: Value[]): void {
    this.#begin();
    for (const value of values) if (typeof value === 'string') this.#heldCharacters += value.length;
    if (this.#held.push([sql, values]) >= HELD_WRITES || this.#heldCharacters >= HELD_CHARACTERS)
      this.#flush();
  }

  execute(script: string): void {
    this.#begin();
    this.#flush();
    this.#database.exec(script);
  }

  #commit(): void {
    if (!this.#commitTimer) return;
    clearTimeout(this.#commitTimer);
    this.#commitTimer = undefined;
    try {
      this.#flush();
      this.#database.exec('COMMIT');
    } catch (error) {
      this.#failure = error as Error;
      this.#rollBack();
    }
  }

  close(): void {
    this.#commit();
    this.#cancelRemoval?.();
    try {
      // libsql closes only once its statements are collected, so the lock is given up by hand.
      this.#database.exec('PRAGMA locking_mode = NORMAL; PRAGMA user_version');
    } catch {
      // A file that was refused holds no lock of ours.
    }
    this.#database.close();
  }

  remove(): void {
    try {
      this.close();
    } finally {
      for (const suffix of ['', '-journal']) removeTemporary(this.path + suffix);
    }
  }

  #rollBack(): void {
    clearTimeout(this.#commitTimer);
    this.#commitTimer = undefined;
    this.#held.length = 0;
    if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
  }

  // The timer fires between two results, so a transaction never holds half of one.
  #begin(): void {
    if (this.#failure) throw this.#failure;
    if (this.#commitTimer) return;
    this.#database.exec('BEGIN');
    this.#commitTimer = setTimeout(() => this.#commit(), COMMIT_AFTER_MS).unref();
  }

  #flush(): void {
    this.#heldCharacters = 0;
    if (this.#failure) throw this.#failure;
    try {
      for (const [sql, values] of this.#held.splice(0)) this.#prepared(sql).run(values);
    } catch (error) {
      // What is left of the transaction may hold half of a result.
      this.#rollBack();
      throw (this.#failure = error as Error);
    }
  }

  #prepared(sql: string): Database.Statement<Value[][]> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      this.#statements.set(sql, (statement = this.#database.prepare<Value[][]>(sql)));
      if (statement.reader) statement.raw();
    }
    return statement;
  }
}

export function temporaryFile(prepare?: (file: StateFile) => void): StateFile {
  return new StateFile(temporaryPath(), true, prepare);
}

export function parsed<Data>(json: string | null | undefined): Data | undefined {
  return json ? (JSON.parse(json) as Data) : undefined;
}
