import type { Command } from 'commander';
import { UserError } from '../errors.js';
import { defineAudit } from './audit-command.js';
import { LOCATE_IN, SCOPE_FLAGS, THREADS, TRAFFIC_FLAGS, type Flag } from './flags.js';

const SCOPE: Flag[] = [
  { key: 'base_url', usage: '--base-url <url>', help: 'the address at which the folder is published' },
  {
    key: 'source',
    usage: '--source',
    help: "treat HTML and CSS as a site's sources, and leave out its build",
  },
  {
    key: 'changed_since',
    usage: '--changed-since <ref>',
    help: 'report only what was broken since this git commit or branch',
  },
  ...SCOPE_FLAGS,
];

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description("check a built site's folder, or its sources")
    .argument('<path...>', 'a folder; HTML, Markdown, CSS and sitemap files; or a glob in quotes')
    .optionsGroup('Fixing:')
    .option('--fix', 'apply the safe suggestions in place, then report what is left')
    .option('--fix-info', 'like --fix, but also change the URLs that have only advice')
    .option('--dry-run', 'print what --fix would change, and change nothing')
    .optionsGroup('Options:');

  defineAudit(
    command,
    { Scope: SCOPE, Pace: [THREADS], Traffic: TRAFFIC_FLAGS, Sources: [LOCATE_IN] },
    async (paths, config, { fix, fixInfo, dryRun }) => {
      if (dryRun && !fix && !fixInfo)
        throw new UserError('--dry-run shows what --fix would change. Pass both.');
      const settings = { withInfo: fixInfo === true, dryRun: dryRun === true };
      const goesOn = fix || fixInfo ? await (await import('./fix.js')).fix(paths, config, settings) : true;
      return goesOn ? (await import('../commands/check/check.js')).checkMode : undefined;
    },
  );
}
