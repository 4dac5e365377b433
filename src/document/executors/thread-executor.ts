import { Worker } from 'node:worker_threads';
import { packageFile } from '../../disk/package.js';
import { reasonOfError, type Reason } from '../../messages/reasons.js';
import { failed } from '../answer.js';
import type { Setup } from '../setup.js';
import type { Executor, PageResult, Task } from '../task.js';

export type Order = [id: number, task: Task];
export type Reply = [id: number, result: PageResult] | 'ready';

/** A pipeline in a thread of its own. It takes any number of tasks at once, since most of them wait for a site. */
export class ThreadExecutor implements Executor {
  /** Settles once the thread takes tasks, or has failed to start. */
  readonly started: Promise<void>;
  /** The thread has started and has not yet ended. */
  isReady = false;
  readonly #worker: Worker;
  readonly #open = new Map<number, (result: PageResult) => void>();
  #lastId = 0;

  constructor(setup: Setup) {
    const worker = (this.#worker = new Worker(packageFile('dist/src/document/executors/thread.js'), {
      workerData: setup,
    }));
    let reason: Reason = { code: 'thread_ended' };
    this.started = new Promise((settle) => {
      worker.on('message', (reply: Reply) => {
        if (reply !== 'ready') return this.#answer(...reply);
        this.isReady = true;
        settle();
      });
      worker.on('error', (error) => (reason = reasonOfError(error, 'thread_failed')));
      worker.on('exit', () => {
        this.isReady = false;
        for (const id of this.#open.keys()) this.#answer(id, { answer: failed(reason, true) });
        settle();
      });
    });
  }

  get openTasks(): number {
    return this.#open.size;
  }

  run(task: Task): Promise<PageResult> {
    return new Promise((resolve) => {
      this.#open.set(++this.#lastId, resolve);
      this.#worker.postMessage([this.#lastId, task] satisfies Order);
    });
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #answer(id: number, result: PageResult): void {
    this.#open.get(id)?.(result);
    this.#open.delete(id);
  }
}
