import type { Redis } from 'ioredis';
import { importPeer, messageOf, UserError } from '../../../errors.js';
import { maskPasswords } from '../../../secrets/passwords.js';

export type Bull = typeof import('bullmq');

/** Connects to Redis. If Redis goes down later, commands wait and continue when it is back. */
export async function connect(url: string): Promise<{ bull: Bull; redis: Redis }> {
  const [bull, { Redis }] = await importPeer('--redis', 'bullmq ioredis', () =>
    Promise.all([import('bullmq'), import('ioredis')]),
  );
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => 500,
    disconnectTimeout: 100,
  });
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    await withinSeconds(10, redis.connect());
  } catch (error) {
    redis.disconnect();
    throw new UserError(
      `Cannot reach Redis at ${maskPasswords(url)}: ${messageOf(cause ?? error) || 'the connection was refused'}. Start it (redis-server), or check the URL.`,
    );
  }
  // A server that refuses the INFO command is assumed not to be a cluster.
  if (/^cluster_enabled:1/m.test(await withinSeconds(10, redis.info('cluster')).catch(() => ''))) {
    redis.disconnect();
    throw new UserError(
      `${maskPasswords(url)} is a node of a Redis Cluster, which hreflint cannot use. Name a standalone Redis.`,
    );
  }
  return { bull, redis };
}

export function withinSeconds<Result>(seconds: number, work: Promise<Result>): Promise<Result> {
  let timer: NodeJS.Timeout;
  const deadline = new Promise<never>(
    (_resolve, reject) =>
      (timer = setTimeout(() => reject(new Error(`no answer within ${seconds} s`)), seconds * 1000)),
  );
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}
