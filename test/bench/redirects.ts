// What a large plan costs nginx: the time to load its rules, and the time of a request that no rule matches.
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'undici';
import { exportRedirects } from '../../dist/src/index.js';
import { freePort } from '../support/servers.js';
import { nginxConfig } from '../support/nginx-config.js';

const ROWS = 50_000;
const SECONDS_OF_REQUESTS = 3;

async function measure(name: string, root: string, rules: string): Promise<void> {
  const port = await freePort();
  const config = join(root, 'config');
  writeFileSync(join(root, 'rules'), rules);
  writeFileSync(config, nginxConfig(root, port, rules));
  const started = performance.now();
  execFileSync('nginx', ['-t', '-q', '-c', config, '-e', 'stderr']);
  const loading = performance.now() - started;

  const nginx = spawn('nginx', ['-c', config, '-e', 'stderr'], { stdio: 'inherit' });
  await sleep(2 * loading + 300);
  const client = new Client(`http://127.0.0.1:${port}`);
  let requests = 0;
  for (const end = performance.now() + SECONDS_OF_REQUESTS * 1000; performance.now() < end; requests++)
    await (await client.request({ method: 'GET', path: '/new/page?id=7' })).body.dump();
  await client.close();
  nginx.kill();
  console.log(
    `| ${name} | ${(loading / 1000).toFixed(2)} | ${((SECONDS_OF_REQUESTS * 1000) / requests).toFixed(3)} |`,
  );
}

export async function largePlans(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'hreflint-bench-'));
  mkdirSync(join(root, 'www'));
  writeFileSync(join(root, 'www/new.html'), 'A page');
  console.log('\n| Rules | Seconds to load | Milliseconds a request |\n| --- | --- | --- |');
  // The first run warms up the client.
  for (const name of ['None, warming up', 'None']) await measure(name, root, '');
  const plans = { paths: (id) => `/old/item-${id}`, queries: (id) => `/index.php?page=item&id=${id}` };
  for (const [kind, urlOf] of Object.entries(plans)) {
    const plan = join(root, 'plan.txt');
    // Multiplying by a prime shuffles the rows.
    writeFileSync(
      plan,
      Array.from({ length: ROWS }, (_, row) => `${urlOf((row * 7919) % ROWS)} /new/${row}`).join('\n'),
    );
    for (const as of ['nginx', 'nginx-map'] as const)
      await measure(`${ROWS} ${kind}, ${as}`, root, (await exportRedirects(plan, { as })).text);
  }
  rmSync(root, { recursive: true });
}
