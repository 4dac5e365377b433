import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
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
  expect(rules).toBe(1);
  expect(hints).toEqual([
    expect.stringContaining('names no new URL (row 3)'),
    expect.stringContaining('a pattern, not one URL (row 4)'),
    expect.stringContaining('cannot tell the old URL from the new (row 2)'),
  ]);
});

const PLAIN = '/ok,/fine,301';

test.each([
  [
    '_redirects',
    '/ok /fine\n/app /index.html 200\n/x /y 302 Language=de\n/team/:name /people/:name\n/s id=:id /p/:id\n/* /404.html 404',
    [2, 3, 4, 5, 6],
  ],
  [
    'patterns',
    'old,new\n/ok,/fine\n/a/{slug},/b\n/a/(.*),/b/$1\n^/c$,/d\n/e/*,/f\n/g,/h/:splat\n/*.php,/',
    [3, 4, 5, 6, 7, 8],
  ],
  ['fragments', '/ok,/fine\n/#!/about,/about\n/docs#install,/install', [2, 3]],
  [
    'notes',
    'From,To\n/ok,/fine\n"/a\n/b",/c\n/d,/e (ask Ann)\n/f,/g/ check this\n/h,/i or /j\n/k,/l TODO\n/m,/n - done',
    [3, 5, 6, 7, 8, 9],
  ],
  ['odd statuses', 'From,To,Type\n/ok,/fine,Permanent\n/a,/b,200\n/c,/d,303\n/e,/f,soon', [3, 4, 5]],
  [
    'an nginx map',
    '# moved in 2020;\nmap $uri $new {\n  default "";\n  "/ok" /fine;\n  ~^/blog/(.*)$ /news/$1;\n}',
    [5],
  ],
  ['the rows of an nginx map', '# moved in 2020;\n/ok /fine;\n~*^/a /b;', [3]],
  [
    '.htaccess',
    '<IfModule mod_rewrite.c>\nRewriteEngine On\nRewriteCond %{HTTPS} off\nRewriteRule ^(.*)$ https://a.example/$1 [R=301,L]\n</IfModule>\nRedirect permanent "/ok" /fine\nRedirectMatch ^/a /b\nErrorDocument 404 /404.html\n<If "%{HTTP_HOST} == \'a\'">\nRedirect 301 /c /d\n</If>',
    [4, 7, 10],
  ],
  [
    'an nginx config',
    'location = /ok { return 301 /fine; }\nrewrite ^/a(.*) /b$1 permanent;\nlocation /c {\n  return 301 /d;\n}',
    [2, 4],
  ],
  [
    'a location on several lines',
    'server {\n  server_name a.example;\n  location = /ok {\n    return 301 /fine;\n  }\n  location = /b {\n    if ($c) { return 301 /d; }\n  }\n}',
    [7],
  ],
  [
    'Caddy blocks that limit a rule',
    'a.example {\nredir /ok /fine permanent\nhandle_path /docs/* {\nredir / /intro 301\n}\nhandle @m {\nredir /x /y\n}\n}',
    [4, 7],
  ],
  [
    'maps that are no redirects',
    'map $uri $new {\n/ok /fine;\n}\nmap $uri $r {\n/a /index.php?a;\n}\nmap $uri $backend {\n/api http://127.0.0.1:3000;\n}\nrewrite ^ $r last;',
    [5, 8, 10],
  ],
  ['words between the URLs', '/ok to /fine\n/new <- /old\n/a becomes /b', [2, 3]],
  ['two URLs in a cell', 'Old\tNew\n/ok\t/fine\n/a\t/b|/c\n/d\t/e;/f', [3, 4]],
  [
    'decisions',
    'Old,New,Status\n/ok,/fine,Not started\n/a,/b,Rejected\n/c,/d,Do not redirect\n/e,/f,Keep',
    [3, 4, 5],
  ],
  ['few known statuses', 'Old,New,Redirect Type\n/ok,/fine,301\n/a,/b,for now\n/c,/d,ask', [3, 4]],
  ['the export of Yoast SEO', 'Origin,Target,Type,Format\nok,fine,301,plain\na/(.*),b,301,regex', [3]],
  [
    'the export of Rank Math',
    'id,source,matching,destination,type,category,status,ignore\n1,ok,exact,/fine,301,,active,\n2,a,start,/b,301,,active,',
    [3],
  ],
  [
    'vercel.json',
    JSON.stringify({
      redirects: [
        { source: '/ok', destination: '/fine', statusCode: 301 },
        { source: '/a/:path*', destination: '/b' },
        { source: '/c', destination: '/d', has: [{ type: 'cookie', key: 'a' }] },
      ],
    }),
    [2, 3],
  ],
  [
    'netlify.toml',
    '[[redirects]]\nfrom = "/ok"\nto = "/fine"\n[[redirects]]\nfrom = "/a"\nto = "/b"\nconditions = { Language = ["de"] }',
    [2],
  ],
  ['headers that put the new URL first', 'URL,Previous URL\n/fine,/ok', []],
  ['a current and a legacy URL', 'Current URL,Legacy URL\n/fine,/ok', []],
  ['the statuses that the old URLs have today', 'Old,Status Code,New\n/ok,404,/fine', []],
])('of a plan with %s, only what is wholly understood becomes a rule', async (_name, plan, leftOut) => {
  const result = await exported(plan);
  const named = result.hints.join().match(/(?<=row )\d+/g) ?? [];
  expect([rowsOf(result), named.map(Number).sort((a, b) => a - b)]).toEqual([[PLAIN], leftOut]);
});

test.each([
  ['/a /b 302\n/c /d 307!\n/e -> /f 308\n/g 410'],
  ['Redirect /a /b\nRedirect 307 /c /d\nRedirect 308 /e /f\nRedirect gone /g'],
  ['Old,New,Type\n/a,/b,Temporary (302)\n/c,/d,307 - Temporary\n/e,/f,308\n/g,,Gone'],
  ['Old;New;Status\n/a;/b;3.02E+02\n/c;/d;307,00\n/e;/f;308.0\n/g;;410'],
  ['Code;Old;New\n302 Found;/a;/b\n307;/c;/d\n308;/e;/f\n410;/g;'],
  [
    'source,target,regex,code,type,hits,title,status\n/a,/b,0,302,url,1,,active\n/c,/d,0,307,url,301,,active\n/e,/f,0,308,url,0,,active\n/g,,0,410,error,0,,active\n/h,/i,1,301,url,0,,active\n/j,/k,0,301,url,0,,disabled',
  ],
])('statuses are kept: %j', async (plan) => {
  expect(rowsOf(await exported(plan))).toEqual(['/a,/b,302', '/c,/d,307', '/e,/f,308', '/g,,410']);
});

test('in a config with several sites, each rule keeps its host, and a map has the status that it is sent with', async () => {
  const server = (host, path) => `server {\nserver_name ${host};\nlocation = ${path} { return 301 /b; }\n}\n`;
  expect(rowsOf(await exported(server('old.example', '/') + server('new.example', '/a')))).toEqual([
    'https://old.example/,/b,301',
    'https://new.example/a,/b,301',
  ]);
  expect(rowsOf(await exported('map $uri $r {\n/a /b;\n}\nif ($r) { return 302 $r; }'))).toEqual([
    '/a,/b,302',
  ]);
});

test('a row that leads to a URL that the plan calls gone is left out, and a bare % is encoded', async () => {
  const result = await exported('/a,/gone,301\n/gone,,410\n/100%,/b,301');
  expect([rowsOf(result), result.hints]).toEqual([
    ['/gone,,410', '/100%25,/b,301'],
    [expect.stringContaining('its new URL is gone (row 1)')],
  ]);
});

test('a file whose meaning is unclear is refused with the cause', async () => {
  await expect(exported('Seite,Adresse\n/a,/b')).rejects.toThrow('--old-column');
  await expect(exported('New  Old\n/a /b')).rejects.toThrow('names the new URL first');
  await expect(exported(Buffer.from('old,new\n/a,/b\n/grün,/c', 'latin1'))).rejects.toThrow('not UTF-8');
  expect((await exported('Seite,Adresse\n/a,/b', { old_column: 'adresse' })).columns).toBe(
    'Old URLs are from “Adresse”, new ones from “Seite”.',
  );
});

test('a hidden sheet is not read', async () => {
  const sheetOf = (sheet, ...cells) => ({ sheet, data: [cells.map((value) => ({ value }))] });
  const parts = unzipSync(
    await writeWorkbook([sheetOf('Plan', '/ok', '/fine'), sheetOf('Old & stale', '/a', '/b')]).toBuffer(),
  );
  parts['xl/workbook.xml'] = strToU8(
    strFromU8(parts['xl/workbook.xml']).replace('sheetId="2"', 'sheetId="2" state="hidden"'),
  );
  const result = await exported(zipSync(parts));
  expect([rowsOf(result), result.hints]).toEqual([
    [PLAIN],
    [expect.stringContaining('“Old & stale” is hidden')],
  ]);
});

test('nginx gets its locations in its own order, and a large plan is pointed to the map', async () => {
  const { text } = await exported('/b /x\n/a-b /x\n/a/b /x', { as: 'nginx' });
  expect(text.match(/(?<=location = ")[^"]+/g)).toEqual(['/a/b', '/a-b', '/b']);
  const large = Array.from({ length: 1001 }, (_, index) => `/a?id=${index} /b`).join('\n');
  expect((await exported(large, { as: 'nginx' })).hints).toEqual([expect.stringContaining('--as nginx-map')]);
});

test('paths that move to another host need to know their own', async () => {
  await expect(exported('/a https://new.example/a')).rejects.toThrow('--site');
  const { text } = await exported('/a https://new.example/a', { as: 'netlify', site: 'old.example' });
  expect(text).toContain('\nhttps://old.example/a https://new.example/a 301!');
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
