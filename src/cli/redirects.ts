import type { Command } from 'commander';
import { count, number } from '../messages/wording.js';
import { CONFIG_OPTION, defineAudit } from './audit-command.js';
import { PACE, SCOPE, STAGING } from './crawl.js';
import { addFlags, TRAFFIC_FLAGS, valuesOf, type Flag } from './flags.js';
import { print, say } from './output.js';
import { exitOnInterrupt } from './signals.js';

const PLAN: Flag[] = [
  { key: 'site', usage: '--site <url>', help: "the site that the plan's paths belong to" },
  {
    key: 'old_column',
    usage: '--old-column <name>',
    help: 'read the old URLs from the column with this header or number',
  },
  {
    key: 'new_column',
    usage: '--new-column <name>',
    help: 'read the new URLs from the column with this header or number, or "none" if there are only old URLs',
  },
];

const RULES: Flag[] = [
  {
    key: 'as',
    usage: '--as <format>',
    help: 'nginx, nginx-map, apache, caddy, netlify, cloudflare, vercel, wordpress or csv',
  },
  {
    key: 'renames',
    usage: '--renames',
    help: 'for a JSON report, also redirect the pages that it advises you to rename',
  },
];

const SCOPE_OF_A_PLAN = ['include', 'exclude', 'follow_unsafe', 'hosts', 'ignore_robots', 'state'];

const SIDES: Flag[] = [
  { key: 'to', usage: '--to <file>', help: "the new site's pages: a JSON report, a sitemap or a list" },
  {
    key: 'reports',
    usage: '--report <file>',
    help: 'write the plan to a new .xlsx or .csv file, and not to stdout',
    many: true,
  },
];

function addMap(redirects: Command): void {
  const command = redirects
    .command('map')
    .description('find the new URL of each old page, and write a plan as CSV to stdout')
    .argument(
      '<old>',
      "the old site's pages: a JSON report, a sitemap, or a list that may have titles and traffic",
    );
  addFlags(command, 'Plan', SIDES);
  addFlags(command, 'Traffic', TRAFFIC_FLAGS);
  command.addOption(CONFIG_OPTION).action(async (file: string, parsed: Record<string, unknown>) => {
    const [{ withSettings }, { csvOf, mapRedirects }, { batched }] = await Promise.all([
      import('./settings.js'),
      import('../commands/redirects/map/map.js'),
      import('../report/formats/registry.js'),
    ]);
    exitOnInterrupt();
    // The reports that a config file names are those of a crawl.
    const reports = [valuesOf(SIDES, parsed)['reports'] ?? []].flat();
    await withSettings([...SIDES, ...TRAFFIC_FLAGS], parsed, async (config) => {
      const { rows, kept, hints } = await mapRedirects(file, { ...config, reports });
      if (reports.length === 0) await print(batched(csvOf(rows)));
      const total = (wanted: string): string =>
        number(rows.filter(({ confidence }) => confidence === wanted).length);
      say(
        `Wrote ${count(rows.length, 'row')}: ${total('high')} high, ${total('review')} to review, ${total('none')} without a match. ${count(kept, 'old URL')} still ${kept === 1 ? 'works' : 'work'}.`,
      );
      // These say which rows were left out, so all of them are shown.
      for (const notice of hints) say(notice);
    });
  });
}

export function addRedirects(program: Command): void {
  const redirects = program
    .command('redirects')
    .description('draft a redirect plan, turn it into server rules, or verify it');
  addMap(redirects);

  const verify = redirects
    .command('verify')
    .description('request each old URL, and check that it ends where the plan says')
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
      for (const notice of hints) say(notice);
    });
  });
}
