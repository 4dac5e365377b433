import { availableParallelism } from 'node:os';
import type { Setup } from '../setup.js';
import type { Executor, PageResult, Task } from '../task.js';
import { ThreadExecutor } from './thread-executor.js';

const MOST_THREADS = 4;
// A thread takes about a second to start and warm up. That pays off only when the main thread is busy and has much work
// ahead.
const SAMPLE_MS = 100;
const BUSY_SHARE = 0.7;
const WORK_AHEAD_MS = 3000;
/** One slow sample may come from work that is done only once, such as finding a site's routes. */
const SAMPLES_IN_A_ROW = 3;
/** The first tasks are slow because the code is cold, not because they are large. */
const FEWEST_TASKS = 60;
/**
 * Worker threads get no new task while the main thread is busy, so each must hold several tasks for each of the main
 * thread's.
 */
const TASKS_PER_OWN = 2;

/** Runs tasks in this thread and, once there is more work than it can do, in others as well. */
export class Threads implements Executor {
  readonly #inline: Executor;
  readonly #setup: Setup;
  readonly #workers: number;
  readonly #countWaiting: () => number;
  #tasksSince = 0;
  #busySamples = 0;
  #since = performance.eventLoopUtilization();
  #threads: ThreadExecutor[] = [];
  #openInline = 0;

  constructor(inline: Executor, setup: Setup, countWaiting: () => number) {
    this.#countWaiting = countWaiting;
    this.#inline = inline;
    this.#setup = setup;
    this.#workers = (setup.options.threads ?? Math.min(MOST_THREADS, availableParallelism())) - 1;
  }

  async run(task: Task): Promise<PageResult> {
    const isAskedFor = this.#setup.options.threads !== undefined;
    if (this.#threads.length < this.#workers && (isAskedFor || this.#isOverworked()))
      this.#threads = Array.from({ length: this.#workers }, () => new ThreadExecutor(this.#setup));
    if (isAskedFor) for (const { started } of this.#threads) await started;

    // If the worker threads cannot start, or if they die, the main thread does all the work.
    const thread = this.#leastBusy();
    if (thread && thread.openTasks <= this.#openInline * TASKS_PER_OWN) return thread.run(task);
    this.#openInline++;
    try {
      return await this.#inline.run(task);
    } finally {
      this.#openInline--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#inline, ...this.#threads].map((executor) => executor.close()));
  }

  #leastBusy(): ThreadExecutor | undefined {
    let best: ThreadExecutor | undefined;
    for (const thread of this.#threads)
      if (thread.isReady && thread.openTasks < (best?.openTasks ?? Infinity)) best = thread;
    return best;
  }

  #isOverworked(): boolean {
    const { active, utilization } = performance.eventLoopUtilization(this.#since);
    this.#tasksSince++;
    if (active < SAMPLE_MS) return false;
    const perTask = active / Math.max(this.#tasksSince, FEWEST_TASKS);
    this.#since = performance.eventLoopUtilization();
    this.#tasksSince = 0;
    const isBusy = utilization >= BUSY_SHARE && perTask * this.#countWaiting() >= WORK_AHEAD_MS;
    this.#busySamples = isBusy ? this.#busySamples + 1 : 0;
    return this.#busySamples >= SAMPLES_IN_A_ROW;
  }
}
