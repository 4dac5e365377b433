import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import pLimit, { type LimitFunction } from 'p-limit';
import { loadRuleSet } from '../../../config/load-rules.js';
import type { Options } from '../../../config/options.js';
import { validateOptions, withoutExpired } from '../../../config/validate.js';
import { messageOf, UserError } from '../../../errors.js';
import { Site } from '../../../uri/site.js';
import { Pipeline } from '../../pipeline.js';
import type { Setup } from '../../setup.js';
import type { PageResult, Task } from '../../task.js';
import {
  accept,
  ALIVE_SECONDS,
  CRAWLS,
  HEARTBEAT_MS,
  keysOf,
  messageKeyOf,
  PREFIX,
  type Announcement,
} from './announcement.js';
import { connect, withinSeconds, type Bull } from './connection.js';
import { seal, unseal, type Sealed } from './seal.js';

// These two intervals decide how soon the task of a killed worker goes to another worker.
const LOCK_MS = 5000;
const STALLED_CHECK_MS = 1000;

interface Serving {
  worker: Worker;
  pipeline: Pipeline;
}

/**
 * Checks a task that came through Redis. It may only request the crawl's own site or a robots.txt, and credentials
 * are sent only to the crawl's start origins.
 */
function vetted(task: Task, { site, origins }: Setup): Task {
  if (task.source !== 'http' || (task.expect !== 'robots' && !new Site(site).owns(new URL(task.url))))
    throw new Error('the task is not for a URL of the site');
  const { origin } = new URL(task.url);
  return {
    ...task,
    authorized:
      task.authorized &&
      origins.some((start) => origin === start || origin === start.replace(/^http:/, 'https:')),
  };
}

/** Serves every crawl that is offered on one Redis. */
class CrawlWorker {
  readonly #bull: Bull;
  readonly #redis: Redis;
  readonly #options: Options;
  readonly #log: (message: string) => void;
  readonly #slots: LimitFunction;
  /** Maps each known crawl to the worker and pipeline that serve it, or to the reason why it was refused. */
  readonly #crawls = new Map<string, Serving | string>();
  /**
   * The ended crawls whose keys may remain in Redis. When two workers clear the same queue at once, one of them
   * fails.
   */
  readonly #toClear = new Set<string>();

  constructor(bull: Bull, redis: Redis, options: Options, log: (message: string) => void) {
    this.#bull = bull;
    this.#redis = redis;
    this.#options = options;
    this.#log = log;
    this.#slots = pLimit(options.slots);
  }

  async poll(): Promise<void> {
    for (const id of new Set([
      ...(await this.#redis.smembers(CRAWLS)),
      ...this.#crawls.keys(),
      ...this.#toClear,
    ])) {
      const keys = keysOf(id);
      const announcement = await this.#redis.get(keys.announcement);
      if (announcement === null) {
        await this.#leave(id);
        continue;
      }
      const crawl = this.#crawls.get(id) ?? (await this.#join(id, announcement));
      this.#crawls.set(id, crawl);
      await this.#redis.set(
        ...(typeof crawl === 'string' ? ([keys.refusal, crawl] as const) : ([keys.worker, 'alive'] as const)),
        'EX',
        ALIVE_SECONDS,
      );
    }
  }

  /** Tasks that are under way are finished first. */
  async close(): Promise<void> {
    await Promise.all(Array.from(this.#crawls.values(), (crawl) => this.#stopServing(crawl, false)));
    this.#redis.disconnect();
  }

  async #join(id: string, announcement: string): Promise<Serving | string> {
    try {
      const setup = accept(JSON.parse(announcement) as Announcement, withoutExpired(this.#options).options);
      const pipeline = await Pipeline.create(setup);
      const key = messageKeyOf(setup.options, setup.origins);
      const run = async (task: Sealed<Task>): Promise<Sealed<PageResult>> =>
        seal(await pipeline.run(vetted(unseal(task, key), setup)), key);
      const settings = {
        connection: this.#redis,
        prefix: PREFIX,
        concurrency: this.#options.slots,
        lockDuration: LOCK_MS,
        stalledInterval: STALLED_CHECK_MS,
        maxStalledCount: 3,
      };
      const worker = new this.#bull.Worker<Sealed<Task>, Sealed<PageResult>>(
        id,
        ({ data }) => this.#slots(() => run(data)),
        settings,
      );
      // Errors are ignored, because the worker reconnects by itself and the coordinator reports a Redis that stays
      // down.
      worker.on('error', () => {});
      this.#log(`Joined the crawl of ${setup.origins.join(', ')}`);
      return { worker, pipeline };
    } catch (error) {
      const reason = messageOf(error).replace(/\.$/, '');
      this.#log(`Refused a crawl: ${reason}.`);
      return reason;
    }
  }

  /**
   * Leaves a crawl whose announcement is gone, and removes its keys. The crawl has ended or its coordinator has died,
   * unless Redis has only just restarted and lost its keys.
   */
  async #leave(id: string): Promise<void> {
    await this.#stopServing(this.#crawls.get(id), true);
    this.#crawls.delete(id);
    this.#toClear.add(id);
    if (await this.#redis.exists(keysOf(id).announcement)) return;
    const uptime = Number(/uptime_in_seconds:(\d+)/.exec(await this.#redis.info('server'))?.[1]);
    if (
      uptime < ALIVE_SECONDS &&
      (await sleep(3 * HEARTBEAT_MS).then(() => this.#redis.exists(keysOf(id).announcement)))
    )
      return;
    const queue = new this.#bull.Queue(id, { connection: this.#redis, prefix: PREFIX }).on('error', () => {});
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await Promise.all([this.#redis.del(keysOf(id).worker, keysOf(id).refusal), this.#redis.srem(CRAWLS, id)]);
    this.#toClear.delete(id);
  }

  async #stopServing(crawl: Serving | string | undefined, atOnce: boolean): Promise<void> {
    if (typeof crawl !== 'object') return;
    const mustNotWait = atOnce || this.#redis.status !== 'ready';
    await withinSeconds(mustNotWait ? 2 : 60, crawl.worker.close(mustNotWait)).catch(() => {});
    await crawl.pipeline.close();
  }
}

/** Works until `signal` aborts. */
export async function work(
  config: unknown,
  signal: AbortSignal,
  log: (message: string) => void,
): Promise<void> {
  const options = validateOptions(config);
  if (options.redis === undefined)
    throw new UserError(
      'Name the Redis that the crawls use, such as: hreflint worker --redis redis://localhost:6379',
    );
  await loadRuleSet(options);
  const { bull, redis } = await connect(options.redis);
  const worker = new CrawlWorker(bull, redis, options, log);
  log('Waiting for crawls');
  const pollUntilStopped = async (): Promise<void> => {
    while (!signal.aborted) {
      await worker.poll().catch((error: unknown) => signal.aborted || log(`Redis: ${messageOf(error)}`));
      await sleep(HEARTBEAT_MS, undefined, { signal }).catch(() => {});
    }
  };
  const polling = pollUntilStopped();
  if (!signal.aborted) await once(signal, 'abort');
  // While Redis is down, a poll blocks. That must not keep the worker from exiting.
  await withinSeconds(5, polling).catch(() => {});
  await worker.close();
}
