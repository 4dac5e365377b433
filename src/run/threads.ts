import { availableParallelism } from 'node:os';
import type Tinypool from 'tinypool';
import { messageOf } from '../model/errors.js';
import type { Executor, PageResult, Task } from '../model/task.js';
import { packageFile } from '../model/tool.js';
import type { Setup } from './pipeline.js';

const MOST_THREADS = 4;
// A thread takes seconds to start and warm up. It pays when this one is busy, and has much work ahead.
const SAMPLE_MS = 300;
const BUSY_SHARE = 0.7;
const WORK_AHEAD_MS = 6000;
/** The first tasks are slow because the code is cold, not because they are large. */
const FEWEST_TASKS = 60;
/** This thread also coordinates, so it takes a task only when the others have this many more than it has. */
const HEAD_START = 2;

/** Runs tasks in this thread and, once there is more work than it can do, in others as well. */
export class Threads implements Executor {
  readonly #inline: Executor;
  readonly #setup: Setup;
  readonly #workers: number;
  readonly #countWaiting: () => number;
  #tasksSince = 0;
  #since = performance.eventLoopUtilization();
  #starting: Promise<Tinypool> | undefined;
  #pool: Tinypool | undefined;
  readonly #open = { inline: 0, pool: 0 };

  constructor(inline: Executor, setup: Setup, countWaiting: () => number) {
    this.#countWaiting = countWaiting;
    this.#inline = inline;
    this.#setup = setup;
    this.#workers = (setup.options.threads ?? Math.min(MOST_THREADS, availableParallelism())) - 1;
  }

  async run(task: Task): Promise<PageResult> {
    if (this.#workers > 0 && !this.#starting) this.#considerStarting();
    // Threads that the user asked for are waited for.
    if (this.#setup.options.threads !== undefined) await this.#starting;
    const pool = this.#open.pool < (this.#open.inline + HEAD_START) * this.#workers ? this.#pool : undefined;
    const lane = pool ? 'pool' : 'inline';
    this.#open[lane]++;
    try {
      return pool ? await this.#runIn(pool, task) : await this.#inline.run(task);
    } finally {
      this.#open[lane]--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#inline.close(), this.#starting?.then((pool) => pool.destroy())]);
  }

  async #runIn(pool: Tinypool, task: Task): Promise<PageResult> {
    try {
      return (await pool.run(task)) as PageResult;
    } catch (error) {
      return { outcome: 'failed', cause: `its thread ended: ${messageOf(error)}`, transient: true };
    }
  }

  #considerStarting(): void {
    if (this.#setup.options.threads === undefined) {
      const { active, utilization } = performance.eventLoopUtilization(this.#since);
      this.#tasksSince++;
      if (active < SAMPLE_MS) return;
      const perTask = active / Math.max(this.#tasksSince, FEWEST_TASKS);
      this.#since = performance.eventLoopUtilization();
      this.#tasksSince = 0;
      if (utilization < BUSY_SHARE || perTask * this.#countWaiting() < WORK_AHEAD_MS) return;
    }
    this.#starting = this.#start();
  }

  async #start(): Promise<Tinypool> {
    const { default: Tinypool } = await import('tinypool');
    const pool = new Tinypool({
      filename: packageFile('dist/src/run/thread.js').href,
      workerData: this.#setup,
      minThreads: this.#workers,
      maxThreads: this.#workers,
      concurrentTasksPerWorker: 1000,
      useAtomics: false,
    });
    // If a thread cannot start or dies, this one does all the work.
    pool.on('error', () => (this.#pool = undefined));
    const ready = pool.run(null).then(
      () => (this.#pool = pool),
      () => undefined,
    );
    if (this.#setup.options.threads !== undefined) await ready;
    return pool;
  }
}
