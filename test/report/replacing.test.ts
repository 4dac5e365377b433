import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { answer, folder, hreflint, links, site } from '../support/index.js';

const REPORTS = 'json html csv xlsx md txt sarif xml codequality.json'.split(' ').map((end) => `r.${end}`);
const ALL = REPORTS.flatMap((name) => ['--report', name]);
const read = (cwd, name) => readFileSync(join(cwd, name));

test.each([
  ['reports/report.html', '<!doctype html><title>Coverage</title>', []],
  ['reports/report.json', '{"tool":{"name":"other"}}', []],
  ['README.md', '# Tea', ['--report', 'README.md']],
  ['notes.txt', 'Checked the pages.', ['--report', 'notes.txt']],
  ['plan.csv', 'Old URL,New URL\n/a,/b', ['--report', 'plan.csv']],
  [
    'plan.xlsx',
    zipSync({ 'xl/sharedStrings.xml': Buffer.from('<t>Old URL</t>') }),
    ['--report', 'plan.xlsx'],
  ],
  ['sitemap.xml', '<urlset/>', ['--report', 'sitemap.xml']],
  ['config.json', '{"retries":0}', ['--config', 'config.json', '--report', 'config.json']],
])("%s is not hreflint's, and is kept", async (name, content, flags) => {
  const served = await site({ '/': '' });
  const cwd = folder({ [name]: content });
  const { code, stderr } = await hreflint(['crawl', served.origin, ...flags], { cwd });
  expect([code, served.requests, stderr]).toEqual([2, [], expect.stringContaining(`Cannot write ${name}`)]);
  expect(read(cwd, name)).toEqual(Buffer.from(content));
});

test('each command replaces its own earlier outputs, with or without findings', async () => {
  const { origin } = await site({ '/': links('/gone'), '/clean/': '' });
  const cwd = folder({ 'urls.list': '/a b\n/c', 'plan.list': '/old -> /', 'r.json': '' });
  const runs = [
    ['crawl', origin],
    ['crawl', `${origin}/clean/`],
    ['list', 'urls.list', '--output', 'table.csv'],
    ['list', 'urls.list', '--output', 'table.csv'],
    ['redirects', 'verify', 'plan.list', '--site', origin],
    ['crawl', origin],
  ];
  for (const run of runs)
    expect((await hreflint([...run, ...ALL], { cwd })).stderr).toContain('Wrote r.json');
  writeFileSync(join(cwd, 'mine.csv'), 'url\n/a');
  expect((await hreflint(['list', 'urls.list', '--output', 'mine.csv'], { cwd })).code).toBe(2);
  expect((await hreflint(['report', 'r.json', '--report', 'mine.csv'], { cwd })).code).toBe(2);
});

test("a baseline is replaced neither by a report nor by another command's baseline", async () => {
  const { origin } = await site({ '/': links('/gone') });
  const cwd = folder({ 'site/index.html': '' });
  const update = ['--baseline', 'b.json', '--update-baseline'];
  expect((await hreflint(['crawl', origin, ...update, '--report', 'b.json'], { cwd })).code).toBe(2);
  await hreflint(['crawl', origin, ...update], { cwd });
  const written = read(cwd, 'b.json');
  expect(
    (await hreflint(['crawl', origin, '--baseline', 'b.json', '--report', 'b.json'], { cwd })).code,
  ).toBe(2);
  expect(await hreflint(['check', 'site', ...update], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('the baseline of "hreflint crawl"'),
  });
  expect(read(cwd, 'b.json')).toEqual(written);
});

test.each([
  ['a wrong password', answer(401)],
  ['a site that is down', (request) => request.socket.destroy()],
])('after %s, the last real reports are kept, however often it happens', async (_name, failure) => {
  const routes = { '/': links('/gone') };
  const { origin } = await site(routes);
  const cwd = folder();
  const run = () => hreflint(['crawl', origin, '--retries', '0', ...ALL], { cwd });
  const previous = REPORTS.map((name) => name.replace(/\w+$/, 'previous.$&'));
  for (const link of ['/gone', '/lost']) {
    routes['/'] = links(link);
    await run();
    const real = REPORTS.map((name) => read(cwd, name));
    expect(existsSync(join(cwd, previous[0]))).toBe(link === '/lost');
    routes['/'] = failure;
    await run();
    expect(await run()).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('kept as r.previous.json'),
    });
    expect(previous.map((name) => read(cwd, name))).toEqual(real);
    expect(JSON.parse(read(cwd, 'r.json')).summary.pages_checked).toBe(0);
  }
});

test('a run that checked nothing leaves the report in place if its other name is taken, and says so', async () => {
  const routes = { '/': links('/gone') };
  const { origin } = await site(routes);
  const cwd = folder({ 'r.previous.json': 'my notes' });
  const run = () => hreflint(['crawl', origin, '--retries', '0', '--report', 'r.json'], { cwd });
  await run();
  const real = read(cwd, 'r.json');
  routes['/'] = answer(503);
  expect((await run()).stderr).toContain('kept as r.json');
  expect([read(cwd, 'r.json'), String(read(cwd, 'r.previous.json'))]).toEqual([real, 'my notes']);
});
