import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportRedirects } from '../../src/index.js';
import { answer, folder, hreflint, links, site } from '../support/index.js';

const exported = (plan, options = {}) =>
  exportRedirects(join(folder({ 'plan.txt': plan }), 'plan.txt'), { as: 'csv', ...options });
const rowsOf = ({ text }) => text.trim().split('\n').slice(1);

test('chains are flattened, with the query and the fragment that a browser would keep', async () => {
  const result = await exported(
    '/a /b#top\n/b /c\n/c https://new.example/d\n/q /c?x=1\n/caf%c3%a9 /z\n/y /café',
  );
  expect(rowsOf(result)).toEqual([
    '/a,https://new.example/d#top,301',
    '/b,https://new.example/d,301',
    '/c,https://new.example/d,301',
    '/q,https://new.example/d?x=1,301',
    '/caf%c3%a9,/z,301',
    '/y,/z,301',
  ]);
});

test('a chain of 20,000 rows is flattened', async () => {
  const result = await exported(
    Array.from({ length: 20_000 }, (_, index) => `/${index} /${index + 1}`).join('\n'),
  );
  expect(new Set(rowsOf(result).map((row) => row.split(',')[1]))).toEqual(new Set(['/20000']));
});

test('loops and two targets for one URL are refused, with their rows', async () => {
  const cwd = folder({
    'plan.csv': 'from,to\n/in,/a\n/a,/b\n/b,/a?x=1\n/café,/c\n/caf%C3%A9,/d\n/same,/e\n/same,/e',
  });
  const { code, stdout, stderr } = await hreflint(['redirects', 'export', 'plan.csv', '--as', 'nginx'], {
    cwd,
  });
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain('two new ones: row 5, row 6. Redirects go round in a circle: row 3, row 4.');
});

test('a row that would redirect to itself, or names no new URL, is left out and named', async () => {
  const { hints, rules } = await exported('/a /b\n/caf%c3%a9 /caf%C3%A9\n/gone\n/blog/* /news/');
  expect(rules).toBe(2);
  expect(hints).toEqual([
    expect.stringContaining('names no new URL (row 3)'),
    expect.stringContaining('not as a wildcard (row 4)'),
    expect.stringContaining('cannot tell the old URL from the new (row 2)'),
  ]);
});

test('paths that move to another host need to know their own', async () => {
  await expect(exported('/a https://new.example/a')).rejects.toThrow('--site');
  const { text } = await exported('/a https://new.example/a', { as: 'netlify', site: 'old.example' });
  expect(text).toContain('\nhttps://old.example/a https://new.example/a 301!');
});

test('Netlify gets encoded paths with no splat or placeholder, and queries as fields', async () => {
  const result = await exported(
    '/grün tee*/:id -> /tea\n/store?id=5&a=b -> /p/5\n/x -> /x/\n/y?print -> /z',
    { as: 'netlify' },
  );
  expect(rowsOf(result)).toEqual(['/store id=5 a=b /p/5 301!', '/gr%C3%BCn%20tee%2A/%3Aid /tea 301!']);
  expect(result.hints).toEqual([expect.stringContaining('(row 4)'), expect.stringContaining('(row 3)')]);
});

test('a report gives its proved replacements and duplicates, and its renames on request', async () => {
  const same = answer(200, {}, '<title>Tea</title>tea');
  const { origin } = await site({
    '/': links('/Team', '/team', '/gone', '/tea', '/tea', '/tea/', '/price)', '/green_tea#top'),
    '/team': links('/tea'),
    '/price': 'Prices',
    '/tea': same,
    '/tea/': same,
    '/green_tea': 'Green',
  });
  const cwd = folder();
  await hreflint(['crawl', origin, '--report', 'r.json'], { cwd });
  const rows = async (renames) =>
    rowsOf(await exportRedirects(join(cwd, 'r.json'), { as: 'csv', renames })).sort();
  expect(await rows(false)).toEqual(['/Team,/team,301', '/price),/price,301', '/tea/,/tea,301']);
  expect(await rows(true)).toContain('/green_tea,/green-tea,301');
});
