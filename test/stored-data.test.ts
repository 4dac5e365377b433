// What users stored with a released version must open in every later one.
import { copyFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Database from 'libsql';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SuccessCache } from '../src/crawl/external/cache.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  outcomes,
  pageAt,
  routed,
  server,
  urlsWith,
} from './support/index.js';

const HOME = links('/a', '/gone', '#a b');

function stateOf(version) {
  const cwd = folder();
  copyFileSync(resolve('test/fixtures', version, 'state.db'), join(cwd, 'state.db'));
  return cwd;
}

/** The file names its origin, port and all, so a proxy on a free port plays that site. */
async function continued(cwd, ...flags) {
  const proxy = await server(routed({ 'http://localhost/a': answer(200, {}, links('/#here', '/#nowhere')) }));
  const { report } = await audited(['crawl', 'http://localhost/', '--state', 'state.db', ...flags], {
    cwd,
    env: { HTTP_PROXY: proxy.origin },
  });
  return { report, requested: proxy.paths() };
}

describe.each([
  { version: 'v1', known: 2, deadFragments: [] },
  { version: 'v2', known: 3, deadFragments: ['#a b', '/#nowhere'] },
  { version: '0.2.0', known: 3, deadFragments: ['#a b', '/#here', '/#nowhere'] },
  { version: '0.3.0', known: 3, deadFragments: ['#a b', '/#here', '/#nowhere'] },
])('of $version', ({ version, known, deadFragments }) => {
  const fixture = (name) => resolve('test/fixtures', version, name);

  test('a report opens whole', async () => {
    const { stdout } = await hreflint(['report', fixture('report.json'), '--format', 'json']);
    expect(JSON.parse(stdout)).toEqual({
      causes: expect.any(Array),
      ...JSON.parse(readFileSync(fixture('report.json'), 'utf8')),
    });
  });

  test.each(['baseline.json', 'report.json'])(
    'a config, and its %s as a baseline, are read',
    async (baseline) => {
      const cwd = folder({ 'index.html': HOME, 'a.html': '' });
      const { code, report } = await audited(
        ['check', '.', '--config', fixture('crawler.config.yaml'), '--baseline', fixture(baseline)],
        { cwd },
      );
      expect([code, report.run.fail_on, report.baseline]).toMatchObject([
        0,
        'info',
        { new: 0, known, new_checks: 3 - known },
      ]);
    },
  );

  test('a state file is continued, and says what it lacks', async () => {
    const { report, requested } = await continued(stateOf(version));
    expect(outcomes(report)).toEqual({ '/': 'checked', '/a': 'checked', '/gone': 'missing' });
    expect(report.summary.by_code).toMatchObject({ broken_link: 1, invalid_characters: 1 });
    expect(requested).not.toContain('http://localhost/');
    expect(urlsWith(report, 'broken_fragment')).toEqual(deadFragments);
    expect(report.run.hints.some((hint) => hint.includes('1 page from hreflint 0.1'))).toBe(version === 'v1');
  });
});

test.each(['0.2.0', '0.3.0'])('a cache of %s is read whole', async (version) => {
  const file = resolve('test/fixtures', version, 'external-cache.json');
  vi.setSystemTime(JSON.parse(readFileSync(file, 'utf8')).successes[0].at);
  onTestFinished(() => void vi.useRealTimers());
  const cache = await SuccessCache.open(file);
  expect(['old', 'new'].map((path) => cache.answerOf(`http://other.test/${path}`))).toMatchObject([
    { status: 301, location: 'http://other.test/new' },
    { status: 200 },
  ]);
});

function changed(cwd, sql) {
  const database = new Database(join(cwd, 'state.db'));
  database.exec(sql);
  database.close();
  return cwd;
}

test('the sentences of a version 1 state file become codes, and read the same', async () => {
  const causes = {
    too_large: 'it is larger than 50 MB (limits.document_mb)',
    other: 'something that only 0.1 said',
  };
  for (const [code, cause] of Object.entries(causes)) {
    const answer = JSON.stringify({ outcome: 'failed', cause });
    const sql = `UPDATE urls SET outcome = 'failed', answer = '${answer}' WHERE url = 'http://localhost/gone'`;
    const { report } = await continued(changed(stateOf('v1'), sql));
    expect(pageAt(report, '/gone')).toMatchObject({ cause_code: code, cause });
  }
});

test('a page that 0.2.0 saved with a label for a secret is requested again', async () => {
  const sql = `UPDATE links SET targets = replace(targets, '/gone', '/gone?k=REDACTED-0.0a12-')`;
  const { report, requested } = await continued(changed(stateOf('0.2.0'), sql));
  expect(requested).toContain('http://localhost/');
  expect(JSON.stringify([report, requested])).not.toContain('REDACTED');
});

test('a state file of 0.2.0 is refused if rules_version leaves out codes that it holds', async () => {
  const sql = `UPDATE verdicts SET verdict = replace(verdict, 'invalid_characters', 'hreflang_no_self')`;
  const config = join(folder({ c: "rules_version: '0.1'" }), 'c');
  await expect(continued(changed(stateOf('0.2.0'), sql), '--config', config)).rejects.toThrow(
    '(rules_version)',
  );
});

test.each([
  ['is refused', 'SELECT 1', ['--max-pages', '5']],
  ['cannot be migrated', `UPDATE verdicts SET verdict = '{'`, []],
])('a version 1 state file that %s is left as it was', async (_name, sql, flags) => {
  const cwd = changed(stateOf('v1'), sql);
  const before = readFileSync(join(cwd, 'state.db'));
  await expect(continued(cwd, ...flags)).rejects.toThrow('It was left as it is');
  expect(readFileSync(join(cwd, 'state.db')).equals(before)).toBe(true);
});
