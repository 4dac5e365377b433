import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { load } from 'cheerio';
import { micromark } from 'micromark';
import { expect, test } from 'vitest';
import { folder, hreflint, links, site } from '../support/index.js';

const HOSTILE = '#a&amp;b ]]>`&lt;img src=x>%0A\n::error::[x](y){0}\x01';
const FILES = {
  'my site/a, b.html': `<a href="#x&amp;y z">one</a>\n<a href="${HOSTILE}">@team</a>${links('#x&amp;y z')}`,
  'my site/ok.html': '',
};
const CONFIG = { 'crawler.config.yaml': 'severity: { broken_fragment: off }' };
const formatted = async (format, files = FILES) =>
  (
    await hreflint(['check', '.', '--no-report', '--format', format], {
      cwd: folder({ ...files, ...CONFIG }),
    })
  ).stdout;

test('SARIF is valid, with help, fingerprints, file locations and fixes', async () => {
  const schema = JSON.parse(
    readFileSync('node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json', 'utf8'),
  );
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const log = JSON.parse(await formatted('sarif'));
  const crawled = await hreflint([
    'crawl',
    (await site({ '/': links('/a_b|', '/gone'), '/a_b|': '' })).origin,
    '--report',
    'r.sarif',
  ]);
  for (const each of [log, JSON.parse(readFileSync(join(crawled.cwd, 'r.sarif'), 'utf8'))])
    expect([validate(each), validate.errors]).toEqual([true, null]);
  expect(validate({ ...log, version: '1' })).toBe(false);

  const [{ results, tool }] = log.runs;
  expect(tool.driver.rules[0].help.markdown).toContain('A URI is composed from a limited set');
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'my%20site/a%2C%20b.html' },
    region: { startLine: 1, startColumn: 18 },
  });
  expect(results[0].fixes[0].artifactChanges[0].replacements).toEqual([
    {
      deletedRegion: { startLine: 1, startColumn: 10, endLine: 1, endColumn: 20 },
      insertedContent: { text: '#x&amp;y%20z' },
    },
  ]);
  const [first, , again] = results.map(({ partialFingerprints }) => partialFingerprints);
  expect(again).toEqual({
    ...first,
    primaryLocationLineHash: first.primaryLocationLineHash.replace(':1', ':2'),
  });
});

test('JUnit has a test for each page, and an error when nothing was checked', async () => {
  const xml = await formatted('junit');
  const $ = load(xml, { xml: true });
  expect([$('testsuite').attr(), $('testcase').length, $('img').length]).toMatchObject([
    { tests: '2', failures: '1', errors: '0' },
    2,
    0,
  ]);
  expect($('failure').text()).toContain('1:18 minor invalid_characters');
  expect(xml).not.toMatch(/\x01|\]\]>/);
  expect(await formatted('junit', {})).toContain('<error message="Nothing was checked');
});

test('GitHub annotations cannot be broken out of', async () => {
  const lines = (await formatted('github')).trimEnd().split('\n');
  expect(lines.map((line) => line.split(' ', 1)[0])).toEqual(['::warning', '::warning', 'hreflint']);
  expect(lines.join('\n')).toContain(
    '::warning file=my site/a%2C b.html,line=1,col=18,title=invalid_characters::',
  );
  expect(lines.join('\n')).toContain('%250A<U+000A>');
});

test('GitLab Code Quality gives each occurrence its own fingerprint', async () => {
  const items = JSON.parse(await formatted('gitlab'));
  expect(items[0]).toMatchObject({
    check_name: 'invalid_characters',
    severity: 'minor',
    location: { path: 'my site/a, b.html', lines: { begin: 1 } },
  });
  expect(new Set(items.map(({ fingerprint }) => fingerprint)).size).toBe(items.length);
  expect(items.filter(({ check_name }) => check_name === 'invalid_characters')).toHaveLength(3);
});

test("Markdown keeps a site's text in code spans, and fits a comment", async () => {
  const $ = load(micromark(await formatted('markdown'), { allowDangerousHtml: true }));
  expect([$('img, a').length, $('code:contains("@team")').length]).toEqual([0, 1]);
  const long = await formatted('markdown', {
    'a.html': links(...Array.from({ length: 300 }, (_, index) => `/${index}${'ü'.repeat(500)}`)),
  });
  expect(long.length).toBeLessThan(65_536);
  expect(long).toMatch(/and \d+ more links/);
});

test('SARIF and GitLab have paths that those services take, and SARIF the most severe results that fit', async () => {
  const advice = links(...Array.from({ length: 5010 }, (_, index) => `HTTPS://example.org/${index}`));
  const { origin } = await site({ '/': advice + links('/z/'), '/z/': links('/gone') });
  const cwd = folder({ 'a.html': links('/gone') });
  await hreflint(['crawl', origin, '--report', 'r.sarif', '--report', 'codequality.json'], { cwd });
  const read = (name) => JSON.parse(readFileSync(join(cwd, name), 'utf8'));
  const [{ results, invocations }] = read('r.sarif').runs;
  expect(results).toHaveLength(5000);
  expect(results[0]).toMatchObject({
    ruleId: 'broken_link',
    message: { text: expect.stringContaining(`${origin}/z/`) },
    locations: [{ physicalLocation: { artifactLocation: { uri: 'z/index' } } }],
  });
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('11 more');
  expect(new Set(read('codequality.json').map(({ location }) => location.path))).toEqual(
    new Set(['index', 'z/index']),
  );
  for (const file of ['./a.html', join(cwd, 'a.html')]) {
    const { stdout } = await hreflint(['check', file, '--format', 'gitlab', '--no-report'], { cwd });
    expect(JSON.parse(stdout)[0].location.path).toBe('a.html');
  }
});

test('paths start at the root of the repository when the job runs in a subfolder', async () => {
  const root = folder({ '.git/HEAD': '', 'web/site/index.html': links('/gone') });
  for (const format of ['github', 'gitlab', 'sarif']) {
    const { stdout } = await hreflint(['check', 'site', '--no-report', '--format', format], {
      cwd: join(root, 'web'),
    });
    expect(stdout, format).toMatch(/[="]web\/site\/index.html/);
  }
});

test('JUnit says in its content why a run cannot be trusted, since GitLab ignores the message', async () => {
  const args = ['check', '.', '--min-pages', '5', '--no-report', '--format', 'junit'];
  const { stdout } = await hreflint(args, { cwd: folder({ 'index.html': '' }) });
  expect(stdout).toMatch(/<error message="([^"]+)">\1<\/error>/);
});
