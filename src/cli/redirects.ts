import type { Command } from 'commander';
import { count } from '../messages/wording.js';
import { CONFIG_OPTION, defineAudit } from './audit-command.js';
import { PACE, SCOPE, STAGING } from './crawl.js';
import { addFlags, TRAFFIC_FLAGS, type Flag } from './flags.js';
import { print, say } from './output.js';
import { exitOnInterrupt } from './signals.js';

const PLAN: Flag[] = [
  { key: 'site', usage: '--site <url>', help: "the site that the plan's paths belong to" },
  {
    key: 'old_column',
    usage: '--old-column <name>',
    help: 'by header or number (default: found by header and contents)',
  },
  { key: 'new_column', usage: '--new-column <name>', help: 'likewise, or none' },
];

const RULES: Flag[] = [
  {
    key: 'as',
    usage: '--as <format>',
    help: 'nginx, nginx-map, apache, caddy, netlify, cloudflare, vercel, wordpress or csv',
  },
  { key: 'renames', usage: '--renames', help: 'from a report: also the new addresses that it advises' },
];

const SCOPE_OF_A_PLAN = ['include', 'exclude', 'follow_unsafe', 'hosts', 'ignore_robots', 'state'];

export function addRedirects(program: Command): void {
  const redirects = program
    .command('redirects')
    .description('prove a redirect plan, or turn it into server rules');

  const verify = redirects
    .command('verify')
    .description('request each old URL, and compare with the plan')
    .argument(
      '<plan>',
      'old and new URLs, or only old ones: CSV, xlsx, text, redirect rules, a sitemap, a log or a JSON report; - for stdin',
    );
  defineAudit(
    verify,
    {
      Plan: PLAN,
      Scope: SCOPE.filter(({ key }) => SCOPE_OF_A_PLAN.includes(key)),
      Pace: PACE,
      Staging: STAGING,
      Traffic: TRAFFIC_FLAGS,
    },
    async () => (await import('../commands/redirects/verify.js')).verifyMode,
  );

  const exporting = redirects
    .command('export')
    .description('write redirect rules for a web server to stdout')
    .argument('<file>', 'a plan of old and new URLs, or a JSON report');
  addFlags(exporting, 'Rules', RULES);
  addFlags(exporting, 'Plan', PLAN);
  exporting.addOption(CONFIG_OPTION).action(async (file: string, parsed: Record<string, unknown>) => {
    const [{ withSettings }, { exportRules }] = await Promise.all([
      import('./settings.js'),
      import('../commands/redirects/export/export.js'),
    ]);
    exitOnInterrupt();
    await withSettings([...RULES, ...PLAN], parsed, async (config) => {
      const { text, rules, columns, hints } = await exportRules(file, config);
      await print([text]);
      say(`Wrote ${count(rules, 'rule')}. ${columns ?? ''}`.trimEnd());
      for (const hint of hints) say(hint, 'hint');
    });
  });
}
