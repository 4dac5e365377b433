import { expect, onTestFinished, vi } from 'vitest';
import { audited, start, urlsWith } from '../support/index.js';
import { testWith } from '../support/programs.js';
import { startRedis } from '../support/redis.js';
import { club, configured } from './club.js';

testWith('redis-server')('a login works with workers, which never see the password', async () => {
  const [redis, served] = await Promise.all([startRedis(), club({ pagesPerSession: 20 })]);
  onTestFinished(redis.stop);
  const { output } = start(['worker', '--redis', redis.url]);
  await vi.waitUntil(() => output.stderr.includes('Waiting'), 30_000);
  const run = audited(['crawl', served.origin, '--redis', redis.url], configured());
  await vi.waitUntil(() => served.posts() > 0, { timeout: 30_000, interval: 5 });
  const offer = redis.command('get', redis.command('keys', 'hreflint:offer:*'));
  expect([offer.includes('"login"'), offer.includes('sesame')]).toEqual([true, false]);
  expect(urlsWith((await run).report, 'invalid_characters')).toHaveLength(30);
});

testWith('chromium')('a login works with --render', async () => {
  const { report } = await audited(
    ['crawl', (await club()).origin, '--render', '--include', '/private/1'],
    configured(),
  );
  expect(urlsWith(report, 'invalid_characters')).toHaveLength(1);
});
