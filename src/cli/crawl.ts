import type { Command } from 'commander';
import { defineAudit } from './audit-command.js';
import { LOCATE_IN, SCOPE_FLAGS, THREADS, TRAFFIC_FLAGS, type Flag } from './flags.js';

export const SCOPE: Flag[] = [
  { key: 'max_pages', usage: '--max-pages <n>', help: 'check at most this many HTML pages' },
  { key: 'max_depth', usage: '--max-depth <n>', help: 'follow at most this many links from a start URL' },
  ...SCOPE_FLAGS,
  {
    key: 'follow',
    usage: '--follow <glob>',
    help: 'request every URL that matches, even in a crawler trap',
    many: true,
  },
  {
    key: 'follow_unsafe',
    usage: '--follow-unsafe <glob>',
    help: 'request URLs that match although they may change the site',
    many: true,
  },
  { key: 'hosts', usage: '--host <host>', help: 'another host that belongs to the site', many: true },
  { key: 'subdomains', usage: '--subdomains', help: "the site's subdomains belong to it" },
  {
    key: 'sitemaps',
    usage: '--sitemap <url>',
    help: 'use this sitemap in place of looking for one',
    many: true,
  },
  { key: 'pages', usage: '--pages <file>', help: 'fetch the URLs in this list, and follow no links' },
  {
    key: 'ignore_robots',
    usage: '--ignore-robots',
    help: 'crawl what robots.txt forbids; for your own site',
  },
  {
    key: 'state',
    usage: '--state <file>',
    help: 'keep the crawl in this file, and continue it if it is unfinished',
  },
];

export const PACE: Flag[] = [
  { key: 'concurrency', usage: '--concurrency <n>', help: 'requests at a time per host (default: 8)' },
  {
    key: 'rate',
    usage: '--rate <n>',
    help: 'requests a second per host (default: 10; no limit on loopback)',
  },
  { key: 'timeout', usage: '--timeout <seconds>', help: 'for a whole request (default: 30)' },
  { key: 'retries', usage: '--retries <n>', help: 'after a failure that may pass (default: 2)' },
  THREADS,
];

export const ACCESS: Flag[] = [
  { key: 'basic_auth', usage: '--basic-auth <user:password>', help: 'sent to the start origin only' },
  {
    key: 'headers',
    usage: "--header <'Name: value'>",
    help: 'sent to the start origin only',
    pair: /^\s*([^:\s]+)\s*:\s*(.*?)\s*$/s,
  },
  {
    key: 'cookie_file',
    usage: '--cookie-file <file>',
    help: 'cookies.txt, a JSON export, or name=value lines',
  },
  { key: 'ca_file', usage: '--ca-file <file>', help: 'also trust this PEM certificate' },
  { key: 'insecure', usage: '--insecure', help: 'accept any TLS certificate' },
];

export const STAGING: Flag[] = [
  ...ACCESS,
  {
    key: 'map_origin',
    usage: '--map-origin <production=staging>',
    help: 'fetch production URLs from staging',
    pair: /^([^=]+)=(.+)$/,
  },
];

export const BROWSER_PATH: Flag = {
  key: 'browser_path',
  usage: '--browser-path <file>',
  help: 'default: the first Chrome, Chromium or Edge that starts',
};

const MACHINERY: Flag[] = [
  {
    key: 'render',
    usage: '--render',
    help: "run each page's scripts in a browser, and lint the links they make too",
  },
  BROWSER_PATH,
  {
    key: 'redis',
    usage: '--redis <url>',
    help: 'let "hreflint worker" processes do the fetching and linting',
  },
];

export function addCrawl(program: Command): void {
  const command = program
    .command('crawl')
    .description('crawl a live or staging site')
    .argument('[url...]', 'where to start; a folder such as /blog/ limits the crawl')
    .addHelpText(
      'after',
      '\nA login form is filled in by the key "login" of the config file; see "hreflint init".',
    );
  defineAudit(
    command,
    {
      Scope: SCOPE,
      Pace: PACE,
      Staging: STAGING,
      Traffic: TRAFFIC_FLAGS,
      Sources: [LOCATE_IN],
      'Rendering and workers': MACHINERY,
    },
    async () => (await import('../commands/crawl.js')).crawlMode,
  );
}
