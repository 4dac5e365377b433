// What users stored with a released version must open in every later one.
import { copyFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { audited, folder, hreflint, links, outcomes, routed, server } from './support/index.js';

const fixture = (name) => resolve('test/fixtures/v1', name);
const HOME = links('/a', '/gone', '#a b');

test('a version 1 report opens whole', async () => {
  const { stdout } = await hreflint(['report', fixture('report.json'), '--format', 'json']);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(readFileSync(fixture('report.json'), 'utf8')));
});

test.each(['baseline.json', 'report.json'])(
  'a version 1 config, and its %s as a baseline, are read',
  async (baseline) => {
    const cwd = folder({ 'index.html': HOME, 'a.html': '' });
    const { code, report } = await audited(
      ['check', '.', '--config', fixture('crawler.config.yaml'), '--baseline', fixture(baseline)],
      { cwd },
    );
    expect([code, report.run.fail_on, report.baseline]).toMatchObject([0, 'info', { new: 0, known: 2 }]);
  },
);

test('a version 1 state file is continued', async () => {
  const cwd = folder();
  copyFileSync(fixture('state.db'), join(cwd, 'state.db'));
  // The file names its origin, port and all, so a proxy on a free port plays that site.
  const proxy = await server(
    routed({
      'http://localhost/a': (_request, response) =>
        void response.writeHead(200, { 'content-type': 'text/html' }).end(),
    }),
  );
  const { report } = await audited(['crawl', 'http://localhost/', '--state', 'state.db'], {
    cwd,
    env: { HTTP_PROXY: proxy.origin },
  });
  expect(outcomes(report)).toEqual({ '/': 'checked', '/a': 'checked', '/gone': 'missing' });
  expect(report.summary.by_code).toMatchObject({ broken_link: 1, invalid_characters: 1 });
  expect(proxy.paths()).not.toContain('http://localhost/');
});
