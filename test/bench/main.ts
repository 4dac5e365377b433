// hreflint beside its peers, on sites that run on loopback. docs/performance.md gives the command and the method.
import { spawn } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { isLoopback } from '../../src/uri/resolve.js';
import { startRedis } from '../support/redis.js';
import { serve } from '../support/servers.js';
import { treeSite } from '../support/tree-site.js';
import { compare, released } from './measure.js';
import { largeMap } from './map.js';
import { CLI, hreflint, PEERS } from './peers.js';
import { largePlans } from './redirects.js';
import { chains, largeDocuments, longQueries } from './shapes.js';

const { values } = parseArgs({
  options: {
    crawl: { type: 'string', multiple: true, default: [] },
    check: { type: 'string', multiple: true, default: [] },
    modules: { type: 'string', default: 'node_modules' },
    released: { type: 'string' },
    startup: { type: 'boolean' },
    scale: { type: 'string' },
    'bad-links': { type: 'string', default: '20' },
    ids: { type: 'string', default: '100' },
    workers: { type: 'boolean' },
    shapes: { type: 'string', default: '' },
    runs: { type: 'string', default: '3' },
  },
});
const SHAPES = {
  chains,
  documents: largeDocuments,
  patterns: longQueries,
  redirects: largePlans,
  map: largeMap,
};
const runs = Number(values.runs);
released.main = values.released && resolve(values.released, 'dist/src/cli/main.js');

/** `job` is a target and its peers: `http://127.0.0.1:8101/=linkinator,wget`. */
async function besidePeers(command: 'crawl' | 'check', job: string): Promise<void> {
  const [given, names = ''] = job.split('=');
  if (command === 'crawl' && !isLoopback(new URL(given).hostname))
    throw new Error('The benchmark crawls loopback only.');
  const target = command === 'check' ? realpathSync(given) : given;
  const peers = await Promise.all(
    names
      .split(',')
      .filter(Boolean)
      .map((name) => PEERS[name](target, resolve(values.modules))),
  );
  await compare(`${command} ${given}`, [hreflint('hreflint', command, target), ...peers], runs);
}

async function atScale(sizes: number[]): Promise<void> {
  const sites = await Promise.all(
    sizes.map((size) => serve(treeSite(size, Number(values['bad-links']), Number(values.ids), true))),
  );
  for (const { requests } of sites) requests.push = () => 0;
  const contenders = sites.map(({ origin }, index) => hreflint(`${sizes[index]} pages`, 'crawl', origin));
  await compare(`generated, ${values['bad-links']} bad links and ${values.ids} ids a page`, contenders, runs);
  await Promise.all(sites.map((site) => site.close()));
}

async function throughWorkers(
  work: string,
  pages: number,
  delay: number,
  workers: number,
  slots: number,
): Promise<void> {
  const tree = treeSite(pages);
  const site = await serve(
    delay > 0 ? (request, response) => void setTimeout(() => tree(request, response), delay) : tree,
  );
  const redis = await startRedis();
  const started = Array.from({ length: workers }, () =>
    spawn(CLI[0], [CLI[1], 'worker', '--redis', redis.url, '--slots', String(slots)], { stdio: 'ignore' }),
  );
  await compare(
    work,
    [
      hreflint(
        `${workers} workers of ${slots} slots`,
        'crawl',
        site.origin,
        '--redis',
        redis.url,
        '--concurrency',
        '64',
      ),
    ],
    runs,
  );
  for (const worker of started) worker.kill('SIGKILL');
  await Promise.all([site.close(), redis.stop()]);
}

console.log(
  '| Work | Tool | Seconds | Times the first | Peak MB | Pages |\n| --- | --- | --- | --- | --- | --- |',
);
for (const job of values.crawl) await besidePeers('crawl', job);
for (const job of values.check) await besidePeers('check', job);
if (values.startup) {
  const node = { name: 'node -e 0', command: [process.execPath, '-e', '0'], pages: () => 0 };
  await compare(
    'start-up',
    [node, hreflint('hreflint url explain', 'url', 'explain', 'https://example.com/a b')],
    21,
  );
}
for (const shape of values.shapes.split(',').filter(Boolean)) await SHAPES[shape](runs);
if (values.scale) await atScale(values.scale.split(',').map(Number));
if (values.workers) {
  for (const workers of [1, 2, 4]) await throughWorkers('server that takes 250 ms', 300, 250, workers, 4);
  await throughWorkers('server that answers at once', 10_000, 0, 2, 32);
}
