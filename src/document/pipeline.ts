import { loadRuleSet } from '../config/load-rules.js';
import type { Options } from '../config/options.js';
import { Linter } from '../lint/linter.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { reasonOfError } from '../messages/reasons.js';
import { sessionsAmong } from '../secrets/session-cookies.js';
import { Examiner } from './examiner.js';
import { loadFile } from './load/file.js';
import type { Loaded } from './load/loaded.js';
import { createReader } from './reader.js';
import type { Setup } from './setup.js';
import { expectsSitemap, type Executor, type PageResult, type Task } from './task.js';
import type { Web } from './web.js';

function isSitemap(task: Task): boolean {
  return task.source === 'file' ? task.kind === 'sitemap' : expectsSitemap(task.expect);
}

/**
 * Turns one task into one result: it loads the document, extracts its links and lints them. Every executor runs this.
 */
export class Pipeline implements Executor {
  readonly #options: Options;
  readonly #examiner: Examiner;
  readonly #web: Web | undefined;

  private constructor(options: Options, examiner: Examiner, web?: Web) {
    this.#options = options;
    this.#examiner = examiner;
    this.#web = web;
  }

  /**
   * Pass `ruleSet` to avoid loading the rules again. It is also the only way for a program to supply its own rule
   * objects.
   */
  static async create(setup: Setup, ruleSet?: RuleSet, signal?: AbortSignal): Promise<Pipeline> {
    const { options, origins } = setup;
    const linter = new Linter(ruleSet ?? (await loadRuleSet(options)), { cache: options.cache });
    const read = createReader(options, { signal, areSources: options.source && origins.length === 0 });
    const web = origins.length > 0 ? await (await import('./web.js')).openWeb(setup) : undefined;
    const editFor = web ? undefined : (await import('./extract/edit.js')).editFor;
    const examiner = new Examiner(setup, linter, read, editFor);
    return new Pipeline(options, examiner, web);
  }

  async run(task: Task): Promise<PageResult> {
    if (task.source === 'file') return this.#examine(task, await loadFile(task, this.#options.limits));
    if (!this.#web) throw new Error('This pipeline reads files only.');
    const loaded = await this.#web.load(task);
    const result = await this.#examine(task, loaded);
    const { setCookies, retryAfterMs } = loaded;
    const sessions = [...sessionsAmong(setCookies ?? [], task.url), ...(result.sessions ?? [])];
    return Object.assign(result, { setCookies, retryAfterMs, sessions });
  }

  async close(): Promise<void> {
    await this.#web?.close();
  }

  /** An error becomes a failed answer, so that one bad page never ends a run. */
  async #examine(task: Task, loaded: Loaded): Promise<PageResult> {
    let result: PageResult;
    try {
      result =
        loaded.answer.outcome === 'redirected'
          ? this.#examiner.redirect(task.url, loaded)
          : await this.#examiner.document(task, loaded);
    } catch (error) {
      result = {
        answer: { ...loaded.answer, outcome: 'failed', reason: reasonOfError(error, 'unreadable') },
      };
    }
    const { answer } = result;
    if (answer.reason?.code === 'too_large' && isSitemap(task))
      result.lintResult = this.#examiner.oversizedSitemap(task.url);
    return result;
  }
}
