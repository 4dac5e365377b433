import { createRequire } from 'node:module';
import type Database from 'libsql';
import { UserError } from '../errors.js';

const COMMIT_AFTER_MS = 300;
// Writes are held back and run in batches, which is quicker than running them with a page's parsing in between.
const HELD_WRITES = 200;
const HELD_CHARACTERS = 500_000;

/** libsql is native, and has no build for some platforms. So it is loaded only when a database is opened. */
function loadLibsql(): typeof Database | undefined {
  try {
    return createRequire(import.meta.url)('libsql') as typeof Database;
  } catch {
    return undefined;
  }
}

export function hasSqlite(): boolean {
  return loadLibsql() !== undefined;
}

export type Value = string | number | null;

/**
 * One SQLite database. Writes are committed in short transactions, so a killed process loses only the latest ones.
 * Without a path, the database is for TEMP tables, which SQLite keeps in an unnamed file that ends with the process.
 */
export class Sqlite {
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement<Value[][]>>();
  readonly #held: [sql: string, values: Value[]][] = [];
  #heldCharacters = 0;
  #commitTimer: NodeJS.Timeout | undefined;
  /** The error of a commit that failed in the background. The next write throws it. */
  #failure: Error | undefined;

  constructor(path = ':memory:') {
    const Libsql = loadLibsql();
    if (!Libsql)
      throw new UserError(
        `The package libsql could not be loaded on ${process.platform} ${process.arch}, probably because it has no build for that platform. It is needed for list, redirects verify, --traffic and --state. On Windows on Arm, use the x64 build of Node.`,
      );
    this.#database = new Libsql(path);
    if (path === ':memory:')
      this.configure(
        'PRAGMA temp_store = FILE; PRAGMA temp.page_size = 16384; PRAGMA temp.cache_size = -8000; PRAGMA temp.journal_mode = OFF',
      );
  }

  /** Runs statements that are not allowed inside a transaction. */
  configure(script: string): void {
    this.#database.exec(script);
  }

  /** Returns the rows of a query as arrays. They are fetched a few at a time. */
  rows<Row extends Value[]>(sql: string, ...values: Value[]): Iterable<Row> {
    this.#flush();
    return this.#database.prepare(sql).raw().iterate(values) as Iterable<Row>;
  }

  row<Row extends Value[]>(sql: string, ...values: Value[]): Row | undefined {
    this.#flush();
    return this.#prepared(sql).get(values) as Row | undefined;
  }

  /** Queues a statement. It runs before the next read or commit, at the latest. */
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
      this.rollBack();
    }
  }

  /** If the last commit fails, the file is as it was a moment earlier, and a continued run repeats that work. */
  close(): void {
    this.#commit();
    try {
      // libsql closes only once its statements are garbage-collected, so the lock and the TEMP tables are released here.
      this.#database.exec('PRAGMA locking_mode = NORMAL; PRAGMA user_version; PRAGMA temp_store = MEMORY');
    } catch {
      // If the file was refused, this process holds no lock on it, so there is nothing to release.
    }
    this.#database.close();
  }

  rollBack(): void {
    clearTimeout(this.#commitTimer);
    this.#commitTimer = undefined;
    this.#held.length = 0;
    if (this.#database.inTransaction) this.#database.exec('ROLLBACK');
  }

  // The commit timer can fire only between the writes of two results, so a transaction never holds half of a result.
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
      // The transaction is rolled back, because it may now hold only half of a result.
      this.rollBack();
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

export function parsed<Data>(json: string | null | undefined): Data | undefined {
  return json ? (JSON.parse(json) as Data) : undefined;
}
