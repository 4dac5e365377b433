import type { Command } from 'commander';
import { defineAudit } from './audit-command.js';
import { SCOPE_FLAGS, TRAFFIC_FLAGS, type Flag } from './flags.js';

const SCOPE: Flag[] = [
  { key: 'base_url', usage: '--base-url <url>', help: 'the address at which the folder is published' },
  ...SCOPE_FLAGS,
];

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description("check a built site's folder, or files, offline")
    .argument('<path...>', 'a folder, or HTML, CSS and sitemap files');
  defineAudit(
    command,
    { Scope: SCOPE, Traffic: TRAFFIC_FLAGS },
    async () => (await import('../run/check.js')).checkMode,
  );
}
