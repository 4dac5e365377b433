import type { Command } from 'commander';
import { defineAudit } from './audit-command.js';
import { COLUMN_FLAGS, type Flag } from './flags.js';

const GROUPING: Flag[] = [
  {
    key: 'level',
    usage: '--level <name>',
    help: 'which spellings count as one page: rfc, analytics (default) or loose',
  },
  {
    key: 'strip_tracking',
    usage: '--strip-tracking',
    help: 'merge URLs that differ only in tracking parameters such as utm_source',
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
    .description(
      'check the URLs of a list, an analytics export or a log, and group the spellings of each page',
    )
    .argument('<file>', 'a text file, CSV, TSV, xlsx, sitemap or log, or - for standard input');
  defineAudit(
    command,
    { Columns: COLUMN_FLAGS, Grouping: GROUPING },
    async () => (await import('../commands/list/list.js')).listMode,
  );
}
