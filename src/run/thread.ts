// The entry of a worker thread: a pipeline of its own, behind the same seam.
import { workerData } from 'node:worker_threads';
import type { PageResult, Task } from '../model/task.js';
import { Pipeline, type Setup } from './pipeline.js';

// Tinypool puts its own data before ours.
const [, setup] = workerData as [unknown, Setup];
const pipeline = await Pipeline.create(setup);

/** Without a task, it only shows that the thread is ready. */
export default function run(task: Task | null): Promise<PageResult> | null {
  return task && pipeline.run(task);
}
