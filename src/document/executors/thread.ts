// This is the entry point of a worker thread. It runs the tasks that it receives in a pipeline of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { Pipeline } from '../pipeline.js';
import type { Setup } from '../setup.js';
import type { Order, Reply } from './thread-executor.js';

const pipeline = await Pipeline.create(workerData as Setup);
const send = (reply: Reply): void => parentPort?.postMessage(reply);

parentPort?.on(
  'message',
  ([id, task]: Order) => void pipeline.run(task).then((result) => send([id, result])),
);
send('ready');
