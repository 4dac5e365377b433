import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from './servers.js';

/** A Redis of our own on loopback, which keeps nothing when it stops. */
export async function startRedis(wantedPort?: number, settings: string[] = []) {
  const port = wantedPort ?? (await freePort());
  const server = spawn('redis-server', [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
    ...settings,
  ]);
  const exited = once(server, 'exit');
  await new Promise<void>((resolve, reject) => {
    server.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve());
    exited.then(() => reject(new Error('redis-server did not start')), reject);
  });
  return {
    port,
    url: `redis://127.0.0.1:${port}`,
    command: (...words: string[]) =>
      execFileSync('redis-cli', ['-p', String(port), ...words], { encoding: 'utf8' }).trim(),
    async stop() {
      server.kill('SIGKILL');
      await exited;
    },
  };
}
