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
  { key: 'hosts', usage: '--host <host>', help: 'treat this host as a part of the site', many: true },
  { key: 'subdomains', usage: '--subdomains', help: 'treat all subdomains as a part of the site' },
  {
    key: 'sitemaps',
    usage: '--sitemap <url>',
    help: 'use this sitemap, and look for no other',
    many: true,
  },
  { key: 'pages', usage: '--pages <file>', help: 'fetch the URLs in this list, and follow no links' },
  {
    key: 'ignore_robots',
    usage: '--ignore-robots',
    help: 'also crawl what robots.txt forbids (only for your own site)',
  },
  {
    key: 'state',
    usage: '--state <file>',
    help: 'save the crawl in this file, so that the same command can continue it',
  },
];

export const PACE: Flag[] = [
  {
    key: 'concurrency',
    usage: '--concurrency <n>',
    help: 'send a host at most this many requests at a time (default: 8)',
  },
  {
    key: 'rate',
    usage: '--rate <n>',
    help: 'send a host at most this many requests a second (default: 10, or no limit for localhost)',
  },
  {
    key: 'timeout',
    usage: '--timeout <seconds>',
    help: 'give up on a request after this time (default: 30)',
  },
  { key: 'retries', usage: '--retries <n>', help: 'repeat a failed request this many times (default: 2)' },
  THREADS,
];

export const ACCESS: Flag[] = [
  {
    key: 'basic_auth',
    usage: '--basic-auth <user:password>',
    help: 'log in to the start URL with basic auth',
  },
  {
    key: 'headers',
    usage: "--header <'Name: value'>",
    help: "send this header to the start URL's origin",
    pair: /^\s*([^:\s]+)\s*:\s*(.*?)\s*$/s,
  },
  {
    key: 'cookie_file',
    usage: '--cookie-file <file>',
    help: 'send the cookies in this cookies.txt, JSON export or list of name=value lines',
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
  help: 'use this browser for --render (default: Chrome, Chromium or Edge)',
};

const MACHINERY: Flag[] = [
  {
    key: 'render',
    usage: '--render',
    help: "run each page's scripts in a browser, and also check the links that they make",
  },
  BROWSER_PATH,
  {
    key: 'redis',
    usage: '--redis <url>',
    help: 'let "hreflint worker" processes fetch and check the pages',
  },
];

export function addCrawl(program: Command): void {
  const command = program
    .command('crawl')
    .description('crawl a live or staging site')
    .argument('[url...]', 'where to start. If it is a folder such as /blog/, the crawl stays in it')
    .addHelpText(
      'after',
      '\nTo log in through a form, set "login" in the config file. "hreflint init" writes an example.',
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
