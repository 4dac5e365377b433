import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { answer, audited, folder, hreflint, links, outcomes, pageAt, site, start } from '../support/index.js';
import { serveFolder } from '../support/servers.js';

test('a crawl of the demo site writes both reports, and leaves no state behind', async () => {
  const demo = await serveFolder('test/sites/demo');
  onTestFinished(demo.close);
  const { code, cwd } = await hreflint(['crawl', demo.origin]);
  const report = JSON.parse(readFileSync(join(cwd, 'reports/report.json'), 'utf8'));
  const schema = z.fromJSONSchema(JSON.parse(readFileSync('schemas/report.schema.json', 'utf8')));
  expect(code).toBe(1);
  expect(schema.safeParse(report).error).toBeUndefined();
  expect(readFileSync(join(cwd, 'reports/report.html'), 'utf8')).toContain('/files/price%20list.pdf');
  expect(readdirSync(cwd)).toEqual(['reports']);
  expect(demo.requests[0].headers['user-agent']).toMatch(/^hreflint\/\d/);
  const again = await audited(['crawl', demo.origin]);
  expect({ ...again.report, run: null }).toEqual({ ...report, run: null });
});

test('the terminal shows one block per distinct URL', async () => {
  const footer = '<footer><a href="/price list.pdf">Prices</a></footer>';
  const cwd = folder({ 'a.html': footer, 'b.html': footer, 'price list.pdf': '' });
  expect((await hreflint(['check', '.'], { cwd })).stdout.split('\n\n')[0]).toBe(
    [
      'minor invalid_characters: Character not allowed in a URL',
      '  a.html:1:24, and on 1 more page',
      '  <a href="/price list.pdf">Prices</a>',
      '                 ^ space U+0020',
      '  use /price%20list.pdf',
      '  RFC 3986, 2. Characters: “A URI is composed from a limited set of characters consisting of digits, letters, and a few graphic…”',
    ].join('\n'),
  );
});

test('escape sequences from a site do not reach the terminal', async () => {
  const cwd = folder({ 'a.html': '<a href="#\x1b[2J\u202e">\x1b]0;x\x07\x9b</a>' });
  const { stdout } = await hreflint(['check', '.'], { cwd });
  expect(stdout).toContain('#<U+001B>[2J<U+202E>');
  expect(stdout).not.toMatch(/[\x1b\x07\x9b\u202e]/);
});

test('a closed pipe keeps the exit code and prints no error', async () => {
  const cwd = folder({ 'a.html': links(...Array.from({ length: 3000 }, (_, index) => `#a ${index}`)) });
  const { child, done } = start(['check', '.', '--verbose', '--no-report'], { cwd });
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await done).toMatchObject({ code: 1, stderr: '' });
});

test.each([
  [['check', 'nowhere'], 'There is no file or folder nowhere'],
  [['check', '.', '--report', 'a.html/r.json'], 'Cannot write a.html/r.json: part of the path is a file'],
  [['check', '.', '--report', 'r.doc'], '--report: the name r.doc does not say its format'],
  [['check', '.', '--format', 'jsno'], 'The nearest valid one is "json"'],
  [['check', '.', '--config', 'none.yaml'], 'Cannot read the config file none.yaml'],
  [['crawl', 'ftp://127.0.0.1/'], 'is not an http or https URL'],
  [['crawl'], 'Give a URL'],
  [['crawl', 'http://127.0.0.1/', '--max-pages', 'ten'], '--max-pages: expected a number'],
  [['crawl', '--max-page', '1'], 'Did you mean --max-pages'],
  [['rules', 'bad_percent'], 'unknown code'],
])('%j is exit 2, with a message and no stack trace', async (args, message) => {
  const { code, stderr } = await hreflint(args, { cwd: folder({ 'a.html': '' }) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('an unreachable start URL is exit 3, with reports', async () => {
  const gone = await site({});
  await gone.close();
  const { code, stderr, cwd } = await hreflint(['crawl', gone.origin, '--retries', '0']);
  expect([code, stderr]).toEqual([
    3,
    expect.stringContaining(`Nothing was checked. ${gone.origin}/: the connection was refused`),
  ]);
  expect(readdirSync(join(cwd, 'reports'))).toEqual(['report.html', 'report.json']);
});

test.each([
  [answer(200, { 'content-type': 'application/pdf' }), 'it is not an HTML page but application/pdf'],
  [answer(404), 'answered 404'],
])('a start URL that is no page is exit 3 (%#)', async (route, message) => {
  const { code, stderr } = await hreflint(['crawl', (await site({ '/': route })).origin]);
  expect([code, stderr]).toEqual([3, expect.stringContaining(message)]);
});

test('a folder without documents is exit 3', async () => {
  expect(await hreflint(['check', '.'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Nothing was checked'),
  });
});

test('one bad page or link does not end the run', async () => {
  const { origin } = await site({
    '/': links('/junk', 'http://[', '/ok'),
    '/junk': answer(200, { 'content-encoding': 'gzip' }, Buffer.alloc(99)),
    '/ok': '',
  });
  const { report } = await audited(['crawl', origin]);
  expect(outcomes(report)).toEqual({ '/': 'checked', '/junk': 'failed', '/ok': 'checked' });
  expect(pageAt(report, '/junk').linked_from).toBe(`${origin}/`);
});

test('rules lists the codes, and prints the entry of the reference', async () => {
  expect((await hreflint(['rules'])).stdout).toMatch(/^invalid_characters +minor +C3 Standard/m);
  const { stdout } = await hreflint(['rules', 'bad_percent_encoding']);
  expect(stdout).toMatch(/^## bad_percent_encoding/);
  expect(readFileSync('docs/rules.md', 'utf8')).toContain(stdout);
});

test('a run ends with at most three hints, and --verbose shows all', async () => {
  const ignore = ['a', 'b', 'c', 'd'].map((name) => ({ url: `/${name}`, expires: '2020-01-01' }));
  const cwd = folder({ 'index.html': '', 'crawler.config.yaml': JSON.stringify({ ignore }) });
  const hintsOf = async (...flags) =>
    (await hreflint(['check', '.', '--no-report', ...flags], { cwd })).stderr.match(
      /^hint: .*|.*more hint.*/gm,
    );
  expect(await hintsOf()).toEqual([
    ...Array(3).fill(expect.stringContaining('expired')),
    'Pass --verbose to see 1 more hint.',
  ]);
  expect(await hintsOf('--verbose')).toHaveLength(4);
});
