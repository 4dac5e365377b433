// What differs on Windows and macOS, as far as it can be played on Linux.
import { readdirSync, statSync, utimesSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { expect, test } from 'vitest';
import { resumeCommand } from '../src/cli/resume.js';
import { isInside } from '../src/disk/paths.js';
import { browserPaths } from '../src/document/load/browser/chromium.js';
import { audited, folder, hreflint, links, occurrences, site } from './support/index.js';

/** Runs the command with functions of `fs` replaced. */
const withFs = (files, patch) => {
  const cwd = folder({
    ...files,
    'patch.cjs': `const fs = require('fs'), real = { ...fs }; ${patch}; require('module').syncBuiltinESMExports();`,
  });
  return { cwd, env: { NODE_OPTIONS: `--require ${join(cwd, 'patch.cjs')}` } };
};
const BUSY = `throw Object.assign(new Error('busy'), { code: 'EBUSY' })`;

test('a state file that cannot be deleted is emptied, and goes with a later run', async () => {
  const old = `hreflint-${'0'.repeat(36)}.db`;
  const system = withFs(
    { 'site/index.html': '', [old]: '' },
    `fs.rmSync = (path, ...rest) => { if (/\\.db$/.test(path) && !path.includes('0000000')) ${BUSY}; real.rmSync(path, ...rest); }`,
  );
  utimesSync(join(system.cwd, old), 0, 0);
  expect((await hreflint(['crawl', (await site({ '/': '' })).origin], system)).code).toBe(0);
  const left = readdirSync(system.cwd).filter((name) => name.endsWith('.db'));
  expect(left.map((name) => [name === old, statSync(join(system.cwd, name)).size])).toEqual([[false, 0]]);
});

test('a report that a spreadsheet holds open is named', async () => {
  const { code, stderr } = await hreflint(
    ['check', 'site', '--report', 'r.xlsx'],
    withFs({ 'site/index.html': '' }, `fs.renameSync = () => { ${BUSY}; }`),
  );
  expect([code, stderr]).toEqual([
    2,
    expect.stringContaining('Cannot write r.xlsx: another program has it open'),
  ]);
});

test('letter case counts on a disk that ignores it', async () => {
  const system = withFs(
    { 'site/index.html': links('/Docs/a.html', '/docs/A.html', '/docs/a.html'), 'site/docs/a.html': '' },
    `fs.statSync = (path, ...rest) => real.statSync(String(path).replace(/(?<=\\/site\\/).*/, (end) => end.toLowerCase()), ...rest)`,
  );
  const { report } = await audited(['check', 'site'], system);
  expect(occurrences(report, 'broken_link').map(({ url, suggestion }) => [url, suggestion?.url])).toEqual([
    ['/Docs/a.html', '/docs/a.html'],
    ['/docs/A.html', '/docs/a.html'],
  ]);
});

test('files with CRLF give the same positions', async () => {
  const files = {
    'a.html': '<p>\n<a href="/a b">a</a>',
    'b.md': '---\ntitle: b\n---\n# Top\n\n[a](#top) [b](x|y)\n',
    'c.css': 'a {\n b: url("c d.png") }',
    'sitemap.txt': 'https://example.com/\nhttps://example.com/a b\n',
    'crawler.config.yaml': 'severity:\n  broken_link: off\n',
  };
  const findings = async (end) => {
    const cwd = folder(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', end)])),
    );
    return (await audited(['check', '.'], { cwd })).report.findings;
  };
  const [unix, windows] = await Promise.all(['\n', '\r\n'].map(findings));
  expect([windows, unix.length]).toEqual([unix, 4]);
});

test('paths, browsers and the command to continue follow the platform', () => {
  const inSite = (path) => isInside(path, 'C:\\Site', win32);
  expect(
    ['c:\\site\\a.html', 'C:/Site/..a', 'C:\\Site2\\a', 'D:\\Site\\a', 'C:\\Site\\..\\a'].map(inSite),
  ).toEqual([true, true, false, false, false]);
  expect(browserPaths('win32', { PROGRAMFILES: 'C:\\Program Files', PATH: 'C:\\a;C:\\b' })).toEqual(
    expect.arrayContaining([
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
      'C:\\b\\msedge.exe',
    ]),
  );
  expect(browserPaths('darwin', {})[0]).toBe('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
  expect(browserPaths('linux', { PATH: '/bin' })[0]).toBe('/bin/google-chrome');
  expect(resumeCommand(['crawl', 'https://a.example/?a&b'], 'C:\\Temp\\a.db', 'win32')).toBe(
    'hreflint crawl "https://a.example/?a&b" --state C:\\Temp\\a.db',
  );
});
