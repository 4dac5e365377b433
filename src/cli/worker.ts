import type { Command } from 'commander';
import { CONFIG_OPTION } from './audit-command.js';
import { ACCESS, BROWSER_PATH } from './crawl.js';
import { addFlags, type Flag } from './flags.js';
import { say } from './output.js';
import { interruptSignal } from './signals.js';

const WORK: Flag[] = [
  { key: 'redis', usage: '--redis <url>', help: 'the Redis that crawls use' },
  { key: 'slots', usage: '--slots <n>', help: 'work on this many pages at a time (default: 8)' },
  BROWSER_PATH,
];

export function addWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('fetch and check pages for the crawls that run with --redis');
  addFlags(command, 'Work', WORK);
  addFlags(command, "Staging (the same as the crawl's)", ACCESS);
  command.addOption(CONFIG_OPTION).action(async (parsed: Record<string, unknown>) => {
    const [{ withSettings }, { work }] = await Promise.all([
      import('./settings.js'),
      import('../document/executors/redis/worker.js'),
    ]);
    await withSettings([...WORK, ...ACCESS], parsed, (config) => work(config, interruptSignal(), say));
  });
}
