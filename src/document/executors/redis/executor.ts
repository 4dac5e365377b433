import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { UserError } from '../../../errors.js';
import { reasonOfError } from '../../../messages/reasons.js';
import { maskPasswords } from '../../../secrets/passwords.js';
import { Stop } from '../../../stop.js';
import { failed } from '../../answer.js';
import type { Setup } from '../../setup.js';
import type { Executor, PageResult, Task } from '../../task.js';
import {
  ALIVE_SECONDS,
  announcementOf,
  CRAWLS,
  HEARTBEAT_MS,
  keysOf,
  messageKeyOf,
  PREFIX,
} from './announcement.js';
import { connect, withinSeconds, type Bull } from './connection.js';
import { seal, unseal, type Sealed } from './seal.js';

interface Waiting {
  task: Task;
  resolve: (result: PageResult) => void;
  reject: (error: Error) => void;
}

/**
 * Hands tasks to workers through a BullMQ queue of its own. It makes no decisions, so the coordinator still controls
 * the request rate.
 */
export class RedisExecutor implements Executor {
  readonly #id = randomUUID();
  readonly #redis: Redis;
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  readonly #eventConnection: Redis;
  readonly #announcement: string;
  readonly #key: Buffer | undefined;
  readonly #patienceMs: number;
  readonly #waiting = new Map<string, Waiting>();
  readonly #heartbeat: NodeJS.Timeout;
  #nextJob = 0;
  #workerSeenAt: number | undefined;
  #refusal: string | null = null;

  private constructor(bull: Bull, redis: Redis, setup: Setup) {
    this.#redis = redis;
    this.#announcement = JSON.stringify(announcementOf(setup));
    this.#key = messageKeyOf(setup.options, setup.origins);
    this.#patienceMs = setup.options.worker_wait * 1000;
    this.#eventConnection = redis.duplicate({ lazyConnect: false }).on('error', () => {});
    this.#queue = new bull.Queue(this.#id, {
      connection: redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 10 * setup.options.concurrency + 1000 } },
    });
    this.#events = new bull.QueueEvents(this.#id, {
      connection: this.#eventConnection,
      prefix: PREFIX,
      lastEventId: '0',
    });
    // Connection errors show as missing heartbeats.
    this.#queue.on('error', () => {});
    this.#events.on('error', () => {});
    this.#events.on('completed', ({ jobId, returnvalue }) =>
      this.#settle(jobId, unseal(returnvalue as Sealed<PageResult>, this.#key)),
    );
    this.#events.on('failed', ({ jobId, failedReason }) =>
      this.#settle(jobId, { answer: failed(reasonOfError(failedReason, 'worker_failed'), true) }),
    );
    // A Redis that has restarted may have lost jobs, so they are submitted again. A job that it still has is not added
    // twice.
    redis.on('ready', () => this.#waiting.forEach(({ task }, jobId) => this.#submit(jobId, task)));
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS);
  }

  /** Waits for the first worker, unless `signal` aborts. */
  static async start(url: string, setup: Setup, signal?: AbortSignal): Promise<RedisExecutor> {
    const { bull, redis } = await connect(url);
    const executor = new RedisExecutor(bull, redis, setup);
    executor.#beat();
    for (
      const end = Date.now() + executor.#patienceMs;
      executor.#workerSeenAt === undefined && !signal?.aborted;
      await sleep(50)
    ) {
      if (Date.now() < end) continue;
      await executor.close();
      if (executor.#refusal)
        throw new UserError(`No worker took the crawl. One refused it: ${executor.#refusal}.`);
      throw new UserError(
        `No worker showed up within ${setup.options.worker_wait} s (worker_wait). Start one with: hreflint worker --redis ${maskPasswords(url)}`,
      );
    }
    return executor;
  }

  run(task: Task): Promise<PageResult> {
    const jobId = `task-${this.#nextJob++}`;
    return new Promise((resolve, reject) => {
      this.#waiting.set(jobId, { task, resolve, reject });
      this.#submit(jobId, task);
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    this.#waiting.clear();
    await withinSeconds(5, this.#removeKeys()).catch(() => {});
    this.#eventConnection.disconnect();
    this.#redis.disconnect();
    await withinSeconds(1, Promise.allSettled([this.#events.close(), this.#queue.close()])).catch(() => {});
  }

  /**
   * Removes the crawl's keys. Workers remove anything that they write afterwards, once they see that the announcement
   * is gone.
   */
  async #removeKeys(): Promise<void> {
    await this.#redis.del(...Object.values(keysOf(this.#id)));
    await this.#redis.srem(CRAWLS, this.#id);
    await this.#queue.obliterate({ force: true });
  }

  #submit(jobId: string, task: Task): void {
    this.#queue
      .add('task', seal(task, this.#key), { jobId, removeOnComplete: true, removeOnFail: true })
      .catch((error: Error) => {
        this.#waiting.get(jobId)?.reject(new Stop('executor', `Redis refused a task: ${error.message}`));
      });
  }

  #settle(jobId: string, result: PageResult): void {
    this.#waiting.get(jobId)?.resolve(result);
    this.#waiting.delete(jobId);
  }

  #beat(): void {
    const keys = keysOf(this.#id);
    if (this.#redis.status === 'ready') {
      Promise.all([
        this.#redis.mget(keys.worker, keys.refusal),
        this.#redis.set(keys.announcement, this.#announcement, 'EX', 6 * ALIVE_SECONDS),
        this.#redis.sadd(CRAWLS, this.#id),
      ]).then(
        ([[worker, refusal = null]]) => {
          if (worker) this.#workerSeenAt = Date.now();
          this.#refusal = refusal;
        },
        () => {},
      );
    }
    if (this.#workerSeenAt === undefined || Date.now() - this.#workerSeenAt < this.#patienceMs) return;
    const stop = new Stop(
      'executor',
      this.#redis.status === 'ready'
        ? 'No worker is left. Start one with "hreflint worker".'
        : 'Redis stopped answering.',
    );
    for (const { reject } of this.#waiting.values()) reject(stop);
  }
}
