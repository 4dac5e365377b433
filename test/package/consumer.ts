// Compiled and run by scripts/try-package.sh, in a project that has only the installed package.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { crawl, lintUrl, UserError, type Report } from 'hreflint';
import { testRule } from 'hreflint/rule';
import plugin from './plugin.js';

const site = createServer((_request, response) =>
  response.setHeader('content-type', 'text/html').end('<a href="https://staging.example.com/a b">'),
);
await once(site.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;

function hreflint(...args: string[]): Promise<string> {
  return new Promise((settle) =>
    execFile('node_modules/.bin/hreflint', args, (error, stdout, stderr) =>
      settle(`exit ${error?.code ?? 0}\n${stdout}${stderr}`),
    ),
  );
}

testRule(plugin);
const report: Report = await crawl(url, { plugins: ['./plugin.js'], threads: 2 });
assert.deepEqual(report.summary.by_code, { invalid_characters: 1, staging_link: 1 });
assert.equal(lintUrl('/a b').suggestion?.url, '/a%20b');
// @ts-expect-error The option's type is known.
await assert.rejects(crawl(url, { max_pages: 'many' }), UserError);

assert.match(await hreflint('init'), /^exit 0/);
assert.match(await hreflint('crawl', url), /^exit 1\nminor invalid_characters/);
assert.match(readFileSync('reports/report.html', 'utf8'), /1 link needs fixing/);
assert.match(await hreflint('crawl', url, '--render'), /^exit 2.*npm install playwright-core/s);
assert.match(
  await hreflint('crawl', url, '--redis', url.replace('http', 'redis')),
  /^exit 2.*npm install bullmq ioredis/s,
);
site.close();
