// Files as other programs write them. The values are made up.
import { join } from 'node:path';
import { strToU8, unzipSync, Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { list } from '../../src/index.js';
import { folder, urlsWith } from '../support/index.js';

const read = (content, options = {}) => list(join(folder({ export: content }), 'export'), options);
const U = 'https://www.example.com/pricing/';

test.each([
  [`URL,UR,Traffic,Traffic value,Referring domains,Top keyword: Volume\n${U},5,801,160.24,6,1000`, 'Traffic'],
  [
    `Keyword,Volume,KD,CPC,Paid traffic,Organic traffic,Current position,Current URL\ntea,1000,12,0.40,0,801,3,${U}`,
    'Organic traffic',
  ],
  ['I,slug,views,revenue\n0,/pricing/,801,92.81', 'views'],
  [`Page,Impressions,Views per user,Clicks\n${U},9000,1.5,801`, 'Clicks'],
  [`Sivu,A,B,C,D\n${U},801,9000,2.5%,3`, 'A'],
  [`URL,Clicks\n${U},８０１\n${U}a,#REF!`, 'Clicks'],
  [`URL,User ID,Hits\n${U},17,801`, 'Hits'],
  [`Page,Bounced sessions,PAGEVIEWS\n${U},17,801`, 'PAGEVIEWS'],
])('the weight is what counts visits (%#)', async (content, metric) => {
  expect((await read(content)).list).toMatchObject({ metric, total: 801 });
});

test.each([
  [`URL,Views\n${U},1`, { column: '13' }, 'it has no column “13”'],
  [`URL,Views\n${U},1`, { metric: '13' }, 'it has no column “13”'],
  ['a,b\n1,2\n/,', { column: '13' }, 'it has no column “13”'],
  ['a\tb\n1\t2', { column: '13' }, /no column holds|holds no URL/],
])('an unclear column is refused (%#)', async (content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message);
});

test.each([
  [`Address,Status Code,Sentence Count,Clicks\n${U},200,41,`, '“Sentence Count”'],
  [`Keyword,Volume,URL\ntea,1000,${U}`, '“Volume”'],
  ['/a,800', '2'],
])(
  'without a known header each row counts once, and the candidates are named (%#)',
  async (content, names) => {
    const { list: summary, run } = await read(content);
    expect([summary!.metric, summary!.total]).toEqual([undefined, 1]);
    expect(run.hints).toEqual([expect.stringContaining(`one of ${names}, pass it to --metric`)]);
  },
);

test('a sitemap is a list of its loc values', async () => {
  const report = await read(
    `<?xml version="1.0"?>\n<urlset>\n<url><loc>${U}?a=1&amp;b=2</loc></url>\n<url><loc>${U}a b</loc></url></urlset>`,
  );
  expect([
    report.list!.rows,
    report.findings.map(({ code, occurrences: [{ line }] }) => `${code} ${line}`),
  ]).toEqual([2, ['invalid_characters 4']]);
});

test('of Matomo’s tables, the first with URLs is used', async () => {
  const table = (title, hits) => `${title}\nlabel,nb_visits\n/a,${hits}\n/b,1\n\n`;
  const report = await read(
    `Visits Summary\nnb_visits,nb_actions\n40,90\n\n${table('Page URLs', 30)}${table('Entry pages', 20)}`,
  );
  expect([report.list!.total, report.list!.unreadable, report.run.hints]).toEqual([
    31,
    0,
    [expect.stringContaining('“Visits Summary”'), expect.stringContaining('“Entry pages”, at row 10')],
  ]);
});

test.each([
  '# ----\n# Pages\n#\n# Start date: 20260101\n#\nPage path and screen class,Views\n/a b,5\n/c,2',
  'Page path and screen class,Views\n(path),(count)\n/a b,5\n/c,2',
  'Page path and screen class;Views\n;count\n/a b;5\n/c;2',
])('a bare banner line or a row of units changes nothing (%#)', async (content) => {
  const { list, run, findings } = await read(content);
  expect([list, run.hints, findings]).toMatchObject([
    { metric: 'Views', total: 7, decoded: true, unreadable: 0 },
    [],
    [],
  ]);
});

test('Search Console’s zip gives its pages', async () => {
  const files = {
    'Queries.csv': 'Top queries,Clicks\ntea,5\nhttps://www.example.com/,2\ngreen,1\nblack,1',
    'Filters.csv': `Filter,Value\nPage,${U}`,
    'Seiten.csv': `Top pages,Clicks\n${U},801`,
  };
  const report = await read(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))),
  );
  expect([report.list!.total, report.run.hints]).toEqual([
    801,
    [expect.stringContaining('Seiten.csv was read')],
  ]);
});

test('a workbook that was written as a stream is read', async () => {
  const rows = [
    ['URL', 'Views'],
    [U, 801],
  ].map((row) => row.map((value) => ({ value })));
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_error, chunk) => chunks.push(chunk));
  for (const [name, bytes] of Object.entries(unzipSync(await writeWorkbook(rows).toBuffer()))) {
    const entry = new ZipDeflate(name);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  expect((await read(Buffer.concat(chunks))).list!.total).toBe(801);
});

// Each has one valid request, and one with a `|` in its query.
const both = (line, valid = '/gem%C3%BCse', faulty = '/s?q=a|b') => [valid, faulty].map(line).join('\n');
const parted = (target, separator) => `${target}?-`.split('?', 2).join(separator);
test.each([
  [
    'CloudFront',
    `#Version: 1.0\n#Fields: date x-edge-location cs-method cs-uri-stem cs-uri-query sc-status\n${both((target) => `2026-05-20\tFRA2\tGET\t${parted(target, '\t')}\t200`, '/gem%25C3%25BCse', '/s?q=a%7Cb')}`,
  ],
  [
    'IIS',
    `#Software: Microsoft Internet Information Services 10.0\n#Fields: cs-method cs-uri-stem cs-uri-query sc-status\n${both((target) => `GET ${parted(target, ' ')} 200`, '/gemüse+50%[1].pdf')}`,
  ],
  [
    'quoted W3C',
    `#Fields: cs-method cs-uri cs(User-Agent) sc-status\n${both((target) => `GET "${target}" "Mozilla/5.0 (X11; ""Linux"")" 200`)}`,
  ],
  [
    'load balancer',
    both(
      (target) =>
        `https 2026-05-20T21:05:00Z app/web 192.0.2.7:2817 10.0.0.1:80 0.001 0.002 0.000 200 200 34 366 "GET https://www.example.com:443${target} HTTP/1.1" "curl/8" - -`,
    ),
  ],
  [
    'S3',
    both(
      (target) =>
        `79a5 site [20/May/2026:21:05:00 +0000] 192.0.2.7 - 3E57 WEBSITE.GET.OBJECT key "GET ${target} HTTP/1.1" 200 - 113`,
    ),
  ],
  [
    'Caddy',
    both((uri) =>
      JSON.stringify({
        level: 'info',
        request: { method: 'GET', uri, headers: { Referer: ['/a b'] } },
        status: 200,
      }),
    ),
  ],
  [
    'Traefik',
    both((RequestPath) => JSON.stringify({ RequestMethod: 'GET', RequestPath, DownstreamStatus: 200 })),
  ],
  [
    'nginx JSON',
    both((target) => JSON.stringify({ request: `GET ${target} HTTP/2.0`, uri: '/a b', status: '200' })),
  ],
])('a %s log gives the requests as they were sent', async (_name, content) => {
  const report = await read(content);
  expect([report.list!.rows, report.summary.by_code]).toEqual([2, { invalid_characters: 1 }]);
  expect(urlsWith(report, 'invalid_characters')).toEqual([expect.stringMatching(/\/s\?q=a\|b$/)]);
});
