import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, audited, folder, hreflint, links, server, site, start, urlsWith } from '../support/index.js';
import { testWith } from '../support/programs.js';
import { freePort } from '../support/servers.js';
import { startRedis } from '../support/redis.js';
import { treeSite } from '../support/tree-site.js';

const test = testWith('redis-server');
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });
const content = ({ pages, findings }) => ({ pages, findings });

async function redisServer(port?) {
  const redis = await startRedis(port);
  onTestFinished(redis.stop);
  return redis;
}

async function worker(redis, flags = [], invocation?) {
  const started = start(['worker', '--redis', redis.url, ...flags], invocation);
  await until(() => started.output.stderr.includes('Waiting'));
  return started;
}

async function slowSite(pages) {
  const tree = treeSite(pages);
  const open = { now: 0, most: 0 };
  const served = await server((request, response) => {
    open.most = Math.max(open.most, ++open.now);
    setTimeout(() => (open.now--, tree(request, response)), 40);
  });
  const expected = content(await crawl(served.origin, { threads: 1 }));
  served.requests.length = 0;
  return { ...served, expected, open };
}

test('one site gives the same inline, in threads and through three workers, one of which is killed', async () => {
  const [redis, served] = await Promise.all([redisServer(), slowSite(300)]);
  const workers = await Promise.all([1, 2, 3].map(() => worker(redis, ['--slots', '3'])));
  const run = audited(['crawl', served.origin, '--redis', redis.url]);
  await until(() => served.requests.length > 100);
  workers[0].child.kill('SIGKILL');
  expect(content((await run).report)).toEqual(served.expected);
  expect(served.open.most).toBe(8);
  expect(content(await crawl(served.origin, { threads: 2 }))).toEqual(served.expected);

  await until(() => redis.command('keys', '*') === '');
  workers[1].child.kill('SIGTERM');
  expect((await workers[1].done).code).toBe(0);
});

test('a crawl outlives a restart of Redis, and if Redis stays away --state resumes it', async () => {
  const [first, served] = await Promise.all([redisServer(), slowSite(300)]);
  await worker(first);
  const cwd = folder({ 'crawler.config.yaml': 'worker_wait: 6' });
  const command = ['crawl', served.origin, '--redis', first.url, '--state', join(cwd, 'state.db')];
  const run = audited(command, { cwd });
  await until(() => served.requests.length > 60);
  await first.stop();
  const second = await redisServer(first.port);
  await until(() => served.requests.length > 180);
  await second.stop();
  expect(await run).toMatchObject({ code: 3, stderr: expect.stringContaining('Redis stopped answering') });

  const early = served
    .paths()
    .slice(0, 30)
    .filter((path) => path.startsWith('/p/'));
  served.requests.length = 0;
  await redisServer(first.port);
  expect(content((await audited(command, { cwd })).report)).toEqual(served.expected);
  expect(early.length).toBeGreaterThan(20);
  expect(served.paths().filter((path) => early.includes(path))).toEqual([]);
});

test('two crawls share one Redis, and secrets go neither into it nor to the other site', async () => {
  const redis = await redisServer();
  const KEY = 'hush-hush-1234';
  let stored = '';
  const locked = await server((request, response) => {
    stored += redis
      .command('keys', 'hreflint:offer:*')
      .split('\n')
      .map((key) => redis.command('get', key))
      .join();
    for (const key of redis.command('keys', 'hreflint:*:events').split('\n'))
      stored += redis.command('xrange', key, '-', '+');
    answer(
      request.headers['x-key'] === KEY ? 200 : 401,
      {},
      `<a href="/a?k=${KEY}">a</a>`,
    )(request, response);
  });
  const other = await site({ '/': '' });
  const withKey = () => ({
    cwd: folder({ 'crawler.config.yaml': 'headers:\n  X-Key: ${KEY}' }),
    env: { KEY },
  });
  await worker(redis, [], withKey());
  const runs = await Promise.all([
    hreflint(['crawl', locked.origin, '--redis', redis.url], { ...withKey(), isProcess: true }),
    hreflint(['crawl', other.origin, '--redis', redis.url], { isProcess: true }),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
  expect([stored.includes(locked.origin), stored.includes('returnvalue'), stored.includes(KEY)]).toEqual([
    true,
    true,
    false,
  ]);
  expect(other.requests.filter(({ headers }) => headers['x-key'])).toEqual([]);
});

test('a missing Redis, a missing worker and a worker with other rules are each named', async () => {
  const [redis, served] = await Promise.all([redisServer(), site({ '/': '' })]);
  const fails = async (message) => {
    const cwd = folder({ 'crawler.config.yaml': 'worker_wait: 2' });
    expect(await hreflint(['crawl', served.origin, '--redis', redis.url], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  };
  await fails('Start one with: hreflint worker --redis');
  await worker(redis, [], { cwd: folder({ 'crawler.config.yaml': 'severity: { long_url: off }' }) });
  await fails('its rule set differs');
  await redis.stop();
  await fails('Cannot reach Redis');
  expect(served.requests).toEqual([]);
});

test('fragments are checked through workers', async () => {
  const redis = await redisServer();
  await worker(redis);
  const { origin } = await site({ '/': links('/a#here', '/a#gone', '#nowhere'), '/a': '<p id=here>' });
  const { report } = await audited(['crawl', origin, '--redis', redis.url]);
  expect(urlsWith(report, 'broken_fragment')).toEqual(['/a#gone', '#nowhere']);
});

test('a Redis Cluster is named as the cause', async () => {
  const node = await startRedis(undefined, [
    '--cluster-enabled',
    'yes',
    '--cluster-port',
    String(await freePort()),
    '--dir',
    folder(),
  ]);
  onTestFinished(node.stop);
  const { code, stderr } = await hreflint(['crawl', (await site({ '/': '' })).origin, '--redis', node.url]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('a node of a Redis Cluster')]);
});
