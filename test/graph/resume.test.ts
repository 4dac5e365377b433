import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { expect, test, vi } from 'vitest';
import { crawl } from '../../src/index.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  linksWithin,
  pathOf,
  server,
  site,
  start,
} from '../support/index.js';
import { treeSite } from '../support/tree-site.js';

const content = ({ pages, findings, summary }) => ({ pages, findings, summary });
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 2 });
const delayed = (listener, milliseconds) => (request, response) =>
  void setTimeout(() => listener(request, response), milliseconds);

test('after kill -9, the same command ends with the same result without starting over', async () => {
  const served = await server(delayed(treeSite(300), 40));
  const unbroken = await crawl(served.origin, { concurrency: 50 });
  const total = served.requests.splice(0).length;
  const command = ['crawl', served.origin, '--state', join(folder(), 'state.db'), '--concurrency', '4'];
  for (const moment of [1, 70, 160, 270]) {
    const { child, done } = start(command);
    await until(() => served.requests.length >= moment);
    child.kill('SIGKILL');
    await done;
  }
  expect(content((await audited(command)).report)).toEqual(content(unbroken));
  expect(served.paths().filter((path) => path === '/p/1').length).toBeLessThan(3);
  expect(served.requests.length).toBeLessThan(total * 1.6);
});

test('Ctrl-C writes partial reports, exits 3 and prints a command that resumes', async () => {
  let isStalled = true;
  const served = await site({
    '/': links('/slow', '#a b'),
    '/slow': (request, response) => isStalled || answer(200)(request, response),
  });
  const { child, done } = start(['crawl', served.origin, '--header', 'X-Key: hush-hush']);
  await until(() => served.paths().includes('/slow'));
  child.kill('SIGINT');
  const { code, stderr, cwd } = await done;
  const partial = JSON.parse(readFileSync(join(cwd, 'reports/report.json'), 'utf8'));
  expect([code, partial.run.stopped_by, partial.summary]).toMatchObject([
    3,
    'interrupt',
    { pages_checked: 1, pages_skipped: 1 },
  ]);
  expect(stderr).toContain(
    `To continue: hreflint crawl ${served.origin} --header 'X-Key: ***' --state ${partial.run.state}`,
  );

  isStalled = false;
  const { report } = await audited(['crawl', served.origin, '--state', partial.run.state]);
  expect([report.summary.pages_checked, served.paths().filter((path) => path === '/').length]).toEqual([
    2, 1,
  ]);
});

test('a finished state file is crawled afresh', async () => {
  const routes = { '/': linksWithin('#a b') };
  const { origin } = await site(routes);
  const state = join(folder(), 'state.db');
  expect((await crawl(origin, { state })).findings).toHaveLength(1);
  routes['/'] = '';
  expect((await crawl(origin, { state })).findings).toEqual([]);
});

test('a state file that is foreign, newer or damaged is refused and left untouched', async () => {
  const { origin } = await server(treeSite(50));
  const state = join(folder(), 'state.db');
  await crawl(origin, { state, limits: { pages: 30 } });
  const refuses = async (cause, ...args) => {
    const before = readFileSync(state);
    expect(await hreflint(['crawl', ...args, '--state', state])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(readFileSync(state).equals(before)).toBe(true);
  };
  await refuses('another site', (await site({})).origin);
  await refuses(
    'another rule set',
    origin,
    '--config',
    join(folder({ c: 'severity: {long_url: off}' }), 'c'),
  );
  await refuses('(rules_version)', origin, '--config', join(folder({ c: "rules_version: '0.1'" }), 'c'));
  const sound = readFileSync(state);
  new Database(state).exec('PRAGMA user_version = 99');
  await refuses('a newer hreflint', origin);
  writeFileSync(state, sound.fill(0x55, 16_384 * 3, 16_384 * 5));
  await refuses('is damaged', origin);
  writeFileSync(state, 'My notes, which are no database.');
  await refuses('not a state file', origin);
});

test('a state file in use is refused', async () => {
  const served = await site({ '/': () => {} });
  const command = ['crawl', served.origin, '--state', join(folder(), 'state.db')];
  start(command);
  await until(() => served.requests.length > 0);
  expect(await hreflint(command)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('in use by another run'),
  });
});

test('a site that goes down stops the crawl, which later continues', async () => {
  const healthy = treeSite(120);
  let answers = 40;
  const served = await server((request, response) =>
    answers-- > 0 ? healthy(request, response) : request.socket.destroy(),
  );
  const options = { state: join(folder(), 'state.db'), retries: 0 };
  expect((await crawl(served.origin, options)).run).toMatchObject({
    exit_code: 3,
    stopped_by: 'site_unavailable',
  });
  answers = Infinity;
  expect(content(await crawl(served.origin, options))).toEqual(content(await crawl(served.origin)));
});

test('when a fifth of the requests fail, the findings are the same or the page is named', async () => {
  const healthy = treeSite(80);
  const tries = new Map();
  let isFlaky = false;
  const served = await server((request, response) => {
    const attempt = tries.set(request.url, (tries.get(request.url) ?? 0) + 1).get(request.url);
    const luck =
      [...`${attempt}${request.url}`].reduce(
        (hash, character) => (hash * 131 + character.charCodeAt(0)) % 10_007,
        7,
      ) % 15;
    if (!isFlaky || luck > 2) return healthy(request, response);
    if (luck === 0) request.socket.destroy();
    else if (luck === 1) answer(503)(request, response);
  });
  const expected = await crawl(served.origin);
  isFlaky = true;
  const report = await crawl(served.origin, { timeout: 1 });
  const failed = report.pages.filter(({ outcome }) => outcome === 'failed').map(({ url }) => pathOf(url));
  expect([...tries.values()].filter((count) => count > 2).length).toBeGreaterThan(8);
  expect(report.findings).toEqual(expected.findings.filter(({ page }) => !failed.includes(pathOf(page))));
});
