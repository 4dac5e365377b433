import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { list } from '../../src/index.js';
import { audited, folder, hreflint, occurrences } from '../support/index.js';

const read = (content, options = {}) => list(join(folder({ export: content }), 'export'), options);
const totals = ({ variant_groups }) => variant_groups.map(({ total }) => total);

const A = 'https://www.example.com/caf%C3%A9';
const B = 'https://www.example.com/caf%c3%a9';
const BANNER = '# ----------------------------------------\n# Pages and screens\n# Start date: 20260101\n';

test.each([
  [
    'a GA4 report of several tables',
    `${BANNER}Nth day,Views\n0000,5\n\n${BANNER}Page path and screen class,Views,Active users\n/café,1240,3\n/caf%C3%A9,7,1\n\n${BANNER}Country,Users\nPeru,9\n`,
  ],
  [
    'a GA4 exploration',
    `${BANNER}\nPage path + query string,Event count\n,1247,Grand total\n/café,1240\n/caf%C3%A9,7\n`,
  ],
  [
    'Search Console',
    `Top pages,Clicks,Impressions,CTR,Position\n${A},1240,390870,2.53%,10.38\n${B},7,9,1%,3\n`,
  ],
  [
    'Search Console, localised and saved again',
    `Les pages;Clics;CTR\r\n${A};1.240;2,53%\r\n;;\r\n${B};7;1%\r\n`,
  ],
  [
    'UTF-16 with tabs',
    Buffer.from(`\ufeffKeyword\tURL\tTraffic\r\n"a\nb"\t${A}\t1,240.0\r\nc\t${B}\t7\r\n`, 'utf16le'),
  ],
  [
    'a title, a quoted number and a total',
    `https://www.example.com/\nMy pages\n\nPage,Views\n${A},"1,240"\n${B},7\nTotal,1247\n`,
  ],
  ['gzip', gzipSync(`url|hits\n${A}|1 240\n${B}|7\n`)],
])('%s gives the same group', async (_name, content) => {
  const report = await read(content);
  expect([totals(report), report.list?.unreadable]).toEqual([[1247], 0]);
});

test('a workbook with a title above the header is read, with its row numbers', async () => {
  const workbook = await writeWorkbook([
    ['Report'],
    [],
    ['Page', 'Views'],
    [A, 1240],
    [B, 7],
    ['/a b', 1],
  ]).toBuffer();
  const report = await read(workbook);
  expect([totals(report), occurrences(report, 'invalid_characters')[0].line]).toEqual([[1247], 6]);
});

test("Screaming Frog's exports are read by Address or Destination, and a status is no weight", async () => {
  const internal = await read(
    `\ufeff"Address","Status Code","Title 1 Length","Canonical Link Element 1"\n"${A}","200","12","${A}"\n"${B}","200","12","${A}"\n`,
  );
  const inlinks = await read(
    `Type,Source,Destination,Anchor\nHyperlink,https://www.example.com/,${A},"a, b"\nHyperlink,https://www.example.com/,${B},c\n`,
  );
  expect([internal.list?.column, totals(internal), inlinks.list?.column, totals(inlinks)]).toEqual([
    'Address',
    [2],
    'Destination',
    [2],
  ]);
});

test("GA4's decoded paths raise no finding, and keep their trailing space", async () => {
  const report = await read(
    'Page path and screen class,Views\n/a b/100%,1\n/pricing ,9\n/pricing,2\n/Pricing/,1\n',
  );
  expect([report.findings, report.variant_groups]).toEqual([[], []]);
  expect(report.loose_groups).toMatchObject([
    {
      canonical: '/pricing',
      total: 12,
      variants: [
        { url: '/pricing ', value: 9, differs_by: ['trailing space'] },
        { differs_by: [] },
        { url: '/Pricing/' },
      ],
    },
  ]);
});

test('a plain list keeps its commas, and each row is a line', async () => {
  const report = await read('URL\n/map/@1,2\n\n/a b\n"/c,d"\n/a b\n');
  expect([report.list?.rows, report.findings[0].n]).toEqual([4, 1]);
  expect(occurrences(report, 'invalid_characters')).toMatchObject([{ line: 4, column: 3 }, { line: 6 }]);
});

test('access logs are read, from stdin and gzipped too', async () => {
  const entry = (request) =>
    `192.0.2.7 - - [20/May/2026:21:05:00 +0000] "${request}" 200 3235 "-" "Mozilla/5.0"\n`;
  const log = [
    'GET /caf\\xC3\\xA9 HTTP/1.1',
    'GET /caf%C3%A9 HTTP/2.0',
    '\\x16\\x03',
    'GET /caf%C3%A9 HTTP/1.1',
    'GET /\\x00 HTTP/1.1',
  ]
    .map(entry)
    .join('');
  const { report } = await audited(['list', '-'], { input: gzipSync(log) });
  expect([
    totals(report),
    report.list?.unreadable_rows[0].line,
    occurrences(report, 'invalid_characters')[0].url,
  ]).toEqual([[3], 3, '/\0']);

  const w3c =
    '#Fields: date cs-uri-stem cs-uri-query\n2026-01-01 /p a=%65\n2026-01-01 /p -\n#Fields: cs-uri-query cs-uri-stem\na=e /p\n';
  expect((await read(w3c)).variant_groups).toMatchObject([{ key: '/p?a=e', total: 2 }]);
});

test('a row whose clicks are n/a keeps its URL', async () => {
  const { list: summary } = await list(
    join(folder({ 'a.csv': 'Page,Clicks\n/a,1\n/b,n/a\n/c,#N/A\n/d,4' }), 'a.csv'),
  );
  expect(summary).toMatchObject({ rows: 4, total: 5, unreadable: 0 });
});

test('rows that cannot be read are counted and named', async () => {
  const { list: summary, run } = await read(
    Buffer.from('Page,Views\n/a,1\n(not set),5\n/b,many\n/c,2\n/caf\xe9,3\n', 'latin1'),
  );
  expect([summary?.rows, summary?.unreadable_rows.map(({ line }) => line)]).toEqual([2, [3, 4, 6]]);
  expect(run.hints).toEqual([expect.stringContaining('row 3: “(not set)” is not a URL')]);
});

test.each([
  ['From,Via,n\n/a,/b,1\n', '--column', { column: 'via' }],
  ['Page\tWeight\n/a\t1.240\n', '--decimal', { decimal: 'comma' }],
])('an ambiguous file is refused, naming the flag that settles it', async (content, flag, options) => {
  const metric = flag === '--decimal' ? 'Weight' : undefined;
  await expect(read(content, { metric })).rejects.toThrow(flag);
  expect((await read(content, { ...options, metric })).list?.rows).toBe(1);
});

test.each([
  ['Name,Age\nAnn,4\n', [], 'no column holds URLs'],
  ['', [], 'holds no URL'],
  ['Page;CTR\n/a;10,3 %\n', ['--metric', 'CTR'], 'in row 2, “10,3 %” is not a number'],
  ['Page,Views\n/a,1\n', ['--metric', 'Clicks'], 'no column “Clicks”. Its columns are: Page, Views'],
  [gzipSync('/a\n'.repeat(999)).subarray(0, 20), [], 'damaged or cut short'],
])('a file that cannot be used is exit 2 (%#)', async (content, flags, message) => {
  expect(await hreflint(['list', 'f', ...flags], { cwd: folder({ f: content }) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test('the table is written back whole, with no formula', async () => {
  const output = join(folder(), 'out.csv');
  await read('Page,Views,Note\n/%61?b=1&a=2,3,=1+1\n(other),4,\n', { output });
  expect(readFileSync(output, 'utf8')).toBe(
    "\ufeffPage,Views,Note,normalized,key\r\n/%61?b=1&a=2,3,'=1+1,/a?b=1&a=2,/a?a=2&b=1\r\n(other),4,,,\r\n",
  );
});

test('the written table keeps its separator, can be read again, and never replaces its input', async () => {
  const output = join(folder(), 'out.csv');
  await read('Seite;Klicks\n/a;1.240\n', { output });
  expect(readFileSync(output, 'utf8')).toContain('/a;1.240;/a;/a');
  expect((await list(output)).list?.total).toBe(1240);
  for (const options of [{ output }, { reports: [output] }])
    await expect(list(output, options)).rejects.toThrow('this run also reads it');
});

test("group totals add up to the input's", async () => {
  const row = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.constantFrom('', '/', '#x', '%20'), fc.nat(999));
  const property = fc.asyncProperty(fc.array(row, { maxLength: 30 }), async (rows) => {
    // With two spellings of each page, every group is reported.
    const all = [
      ...rows.map(([page, end, views]) => [`/${page}${end}`, views]),
      ...['/a', '/A', '/b', '/B', '/c', '/C'].map((url) => [url, 1]),
    ];
    const report = await read(`Page,Views\n${all.join('\n')}`, { level: 'loose' });
    const sum = (values) => values.reduce((total, value) => total + value, 0);
    expect(sum(totals(report))).toBe(sum(all.map(([, views]) => views)));
    for (const { total, variants } of report.variant_groups)
      expect(sum(variants.map(({ value }) => value))).toBe(total);
  });
  await fc.assert(property, { seed: 3986, numRuns: 20 });
});
