import type { Command } from 'commander';
import { defineAudit } from './audit-command.js';
import { COLUMN_FLAGS, type Flag } from './flags.js';

const GROUPING: Flag[] = [
  { key: 'level', usage: '--level <name>', help: 'how much to merge: rfc, analytics (default) or loose' },
  {
    key: 'strip_tracking',
    usage: '--strip-tracking',
    help: 'merge URLs that differ only in utm_* and the like',
  },
  {
    key: 'output',
    usage: '--output <file.csv>',
    help: "write the table back, with each URL's normal form and key",
  },
];

export function addList(program: Command): void {
  const command = program
    .command('list')
    .description('lint and group the URLs of a list, an analytics export or an access log, offline')
    .argument('<file>', 'text, CSV, TSV, xlsx or a log, gzipped or not; - for stdin');
  defineAudit(
    command,
    { Columns: COLUMN_FLAGS, Grouping: GROUPING },
    async () => (await import('../commands/list/list.js')).listMode,
  );
}
