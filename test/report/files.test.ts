import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { folder, hreflint } from '../support/index.js';

const PAGE = '<a href="=cmd|x">@SUM(1)</a><a href="b">+1\x01</a><a href="b/">-x</a>';
const reports = (...names) => names.flatMap((name) => ['--report', name]);

test('spreadsheets hold no formulas, and the workbook has frozen headers and filters', async () => {
  const { cwd } = await hreflint(['check', '.', ...reports('r.csv', 'r.xlsx')], {
    cwd: folder({ 'a.html': PAGE, 'b/index.html': '' }),
  });
  const rows = parse(readFileSync(join(cwd, 'r.csv')), { bom: true, columns: true });
  expect(rows).toContainEqual(
    expect.objectContaining({ URL: "'=cmd|x", 'Change to': "'=cmd%7Cx", 'Link text': "'@SUM(1)", Line: '1' }),
  );
  expect(rows.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);

  const sheets = await readWorkbook(join(cwd, 'r.xlsx'));
  expect(sheets.map(({ sheet, data }) => [sheet, data.length])).toEqual([
    ['Causes', 3],
    ['Jobs', 3],
    ['Occurrences', 4],
    ['Pages', 4],
    ['Redirects', 1],
    ['Variants', 3],
    ['Not checked', 1],
    ['About', 10],
  ]);
  expect(sheets[1].data[1]).toContain('=cmd|x');
  expect(sheets[0].data[1]).toEqual(
    expect.arrayContaining([expect.stringContaining('(| U+007C)'), '@SUM(1)', 'a.html']),
  );
  const xml = strFromU8(unzipSync(readFileSync(join(cwd, 'r.xlsx')))['xl/worksheets/sheet2.xml']);
  expect([/state="frozen"/.test(xml), /<autoFilter ref="A1:R3"/.test(xml), /<f[ >]/.test(xml)]).toEqual([
    true,
    true,
    false,
  ]);
});

test('a saved report renders as the run did, even when it was saved again as indented UTF-16', async () => {
  const { cwd, stdout } = await hreflint(['check', '.', ...reports('r.json', 'r.html', 'r.csv')], {
    cwd: folder({ 'a.html': PAGE }),
  });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  writeFileSync(
    join(cwd, 'saved.json'),
    `\ufeff${JSON.stringify(JSON.parse(read('r.json')), null, 4)}\r\n`,
    'utf16le',
  );
  expect(
    await hreflint(['report', 'saved.json', ...reports('2.json', '2.html', '2.csv')], { cwd }),
  ).toMatchObject({ code: 0, stdout });
  for (const type of ['json', 'html', 'csv']) expect(read(`2.${type}`)).toBe(read(`r.${type}`));
});

test.each([
  [() => '{"name":"package","pages":[1]}', 'it is not a JSON report of hreflint'],
  [() => '<!doctype html>', 'it is not valid JSON'],
  [(json) => json.slice(0, -30), 'cut short'],
  [(json) => json.replace('"schema_version": 1', '"schema_version": 2'), 'from a newer hreflint'],
  [(json) => json.replaceAll('"severity":"major"', '"severity":7'), 'it is damaged: findings.severity'],
])('report names why a file cannot be read (%#)', async (spoil, message) => {
  const { cwd, stdout } = await hreflint(['check', '.', '--format', 'json', '--no-report'], {
    cwd: folder({ 'a.html': PAGE }),
  });
  writeFileSync(join(cwd, 'r.json'), spoil(stdout));
  expect(await hreflint(['report', 'r.json'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test('a URL that looks like an escape of Excel’s stays as it is', async () => {
  const { cwd } = await hreflint(['check', '.', '--report', 'r.xlsx'], {
    cwd: folder({ 'a.html': '<a href="/My_x0020_List">a</a>' }),
  });
  const xml = Object.values(unzipSync(readFileSync(join(cwd, 'r.xlsx'))))
    .map((part) => strFromU8(part))
    .join();
  expect(new Set(xml.match(/My_\w+List/g))).toEqual(new Set(['My_x005F_x0020_List']));
});
