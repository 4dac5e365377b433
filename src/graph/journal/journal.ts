import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Sqlite } from '../../disk/sqlite.js';
import { removeTemporary, temporaryPath } from '../../disk/temporary.js';
import { isDenied, isTemporaryRedirect, type Answer } from '../../document/answer.js';
import type { Expectation, PageResult } from '../../document/task.js';
import type { Secrets } from '../../secrets/secrets.js';
import { Placeholders } from './placeholders.js';
import { markFinished, openStateFile, type Identity } from './state-file.js';

const MOST_OCCURRENCES = 20_000;

/** What a URL was requested as. */
type Purpose = Expectation | 'external';

/**
 * Whether a continued crawl may reuse a saved answer. It requests the URL again if the failure may have been temporary,
 * or if other credentials may get a different answer.
 */
function isFinal(answer: Answer, purpose: Purpose): boolean {
  if (purpose === 'external') return answer.outcome !== 'failed';
  const { transient, reason, signal } = answer;
  const mayBeBlocked = isDenied(answer) || isTemporaryRedirect(answer) || reason?.code === 'challenge';
  return !transient && !mayBeBlocked && signal !== 'no_data';
}

/**
 * Whether a result is too large to save. Saving it would take several times its memory, and a single request can fetch
 * it again.
 */
function isHuge({ moreLinks, lintResult }: PageResult): boolean {
  const { findings = [] } = lintResult ?? {};
  return moreLinks !== undefined || findings.some(({ occurrences }) => occurrences.length > MOST_OCCURRENCES);
}

/** Returns a result as one line of JSON. The blocks of places are JSON already, so they are not escaped again. */
function textOf({ answer, lintResult, links, ids, content, withheld }: PageResult): string {
  const rest = JSON.stringify({
    answer,
    lintResult,
    links: links && { ...links, places: [] },
    ids,
    content,
    withheld,
  });
  return `[${[rest, ...(links?.places ?? [])].join()}]`;
}

function resultIn(text: string): PageResult {
  const [result, ...places] = JSON.parse(text) as [PageResult, ...unknown[]];
  if (result.links) result.links.places = places.map((block) => JSON.stringify(block));
  return result;
}

/**
 * Writes the result of each request to the state file, without its secrets. A continued crawl starts from the beginning
 * and uses these results in place of requests, so it decides everything as an uninterrupted crawl would.
 */
export class Journal {
  readonly path: string;
  readonly #file: Sqlite;
  readonly #isTemporary: boolean;
  readonly #placeholders: Placeholders;
  /**
   * Marks, by row id, the results of earlier runs that have been used. Each is used only once, so a second request for
   * the same URL is really sent.
   */
  readonly #taken: Uint8Array;
  #isOpen = true;

  /** If `path` is undefined, the journal is kept in a temporary file. */
  constructor(path: string | undefined, identity: Identity, secrets: Secrets) {
    this.path = path ?? temporaryPath();
    this.#isTemporary = path === undefined;
    this.#file = openStateFile(this.path, identity, this.#isTemporary);
    const [lastId = 0] = this.#file.row<[number]>('SELECT coalesce(max(id), 0) FROM results') ?? [];
    this.#taken = new Uint8Array(lastId + 1);
    this.#placeholders = new Placeholders(secrets, lastId);
  }

  /** Whether an earlier run left results in the file. */
  get isContinued(): boolean {
    return this.#taken.length > 1;
  }

  /** Returns the result that an earlier run saved. If none can be reused, it calls `request` and saves its result. */
  async resultOf(url: string, purpose: Purpose, request: () => Promise<PageResult>): Promise<PageResult> {
    const saved = this.#take(url, purpose);
    const restored = saved && this.#placeholders.restore(saved);
    const earlier = restored ? resultIn(restored) : undefined;
    // Waiting for the next turn of the event loop lets a long replay be interrupted.
    if (earlier && isFinal(earlier.answer, purpose)) return nextTurn(earlier);
    const result = await request();
    this.save(url, purpose, result, saved);
    return result;
  }

  save(url: string, purpose: Purpose, result: PageResult, earlier?: string): void {
    if (isHuge(result) || result.answer.outcome === 'skipped' || !this.#isOpen) return;
    const text = textOf(result);
    if (earlier) this.#placeholders.learn(earlier, text);
    const sql = 'INSERT OR REPLACE INTO results (url, expect, result) VALUES (?, ?, ?)';
    this.#file.write(sql, this.#placeholders.hide(url), purpose, this.#placeholders.hide(text));
  }

  /** Marks the crawl as finished. Call it only once the reports are written. */
  finish(): void {
    if (!this.#isTemporary) markFinished(this.#file);
    this.#close(this.#isTemporary);
  }

  /** Closes the file and keeps it, so that the same command can continue. The caller must tell the user its name. */
  keep(): void {
    this.#close(false);
  }

  /**
   * Closes the journal of a run that left no report. A temporary file is kept only if the caller passes `name`, which
   * tells the user its path.
   */
  abandon(name?: (path: string) => void): void {
    if (!this.#isOpen) return;
    this.#close(this.#isTemporary && !name);
    name?.(this.path);
  }

  #take(url: string, purpose: Purpose): string | undefined {
    if (!this.isContinued) return undefined;
    const sql = 'SELECT id, result FROM results WHERE url = ? AND expect = ?';
    const [id, result] = this.#file.row<[number, string]>(sql, this.#placeholders.hide(url), purpose) ?? [];
    if (id === undefined || this.#taken[id] !== 0) return undefined;
    this.#taken[id] = 1;
    return result;
  }

  #close(removes: boolean): void {
    this.#isOpen = false;
    try {
      this.#file.close();
    } finally {
      if (removes) for (const suffix of ['', '-journal']) removeTemporary(this.path + suffix);
    }
  }
}
