import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import readWorkbook from 'read-excel-file/node';
import writeWorkbook from 'write-excel-file/node';
import { expect, test } from 'vitest';
import { crawl, check, verifyRedirects } from '../../src/index.js';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  pathOf,
  redirect,
  routed,
  server,
  site,
} from '../support/index.js';

const ROUTES = {
  '/': links('/new', '/never'),
  '/new': links('/never', '/a b'),
  '/other': links('/'),
  '/hidden': '<meta name=robots content=noindex>' + links('/'),
  '/good': redirect('/new'),
  '/wrong': redirect('/other'),
  '/temporary': redirect('/new', 302),
  '/chain': redirect('/good'),
  '/loop': redirect('/loop2'),
  '/loop2': redirect('/loop'),
  '/dead': redirect('/nothing'),
  '/home1': redirect('/'),
  '/home2': redirect('/'),
  '/to-hidden': redirect('/hidden'),
  '/away': redirect('https://elsewhere.example/'),
};

const verified = (plan, options, name = 'plan.csv') =>
  verifyRedirects(join(folder({ [name]: plan }), name), { retries: 0, ...options });
const codesByRow = ({ redirects }) =>
  Object.fromEntries(
    redirects.map(({ from, problems, verdict }) => [
      pathOf(from),
      problems.map(({ code }) => code).join() || verdict,
    ]),
  );

test('each row gets its hops, its end and its codes, and no link is followed', async () => {
  const served = await site(ROUTES);
  const expected = {
    '/good': 'passed',
    '/wrong': 'redirect_wrong_target',
    '/temporary': 'redirect_temporary',
    '/chain': 'redirect_chain',
    '/loop': 'redirect_loop',
    '/dead': 'broken_link',
    '/forgotten': 'redirect_missing',
    '/other': 'redirect_missing',
    '/new': 'passed',
    '/away': 'redirect_wrong_target',
  };
  const report = await verified(
    Object.keys(expected)
      .map((from) => `${from},/new`)
      .join('\n'),
    { site: served.origin },
  );
  expect(codesByRow(report)).toEqual(expected);
  expect(report.redirects![3]).toMatchObject({
    line: 4,
    expected: `${served.origin}/new`,
    hops: [
      { status: 301, location: `${served.origin}/good` },
      { status: 301, location: `${served.origin}/new` },
    ],
    final: `${served.origin}/new`,
    status: 200,
  });
  expect([report.run.exit_code, report.summary.score]).toEqual([1, 30]);
  expect(report.findings.find(({ code }) => code === 'redirect_loop')).toMatchObject({
    file: expect.stringMatching(/plan.csv$/),
    occurrences: [{ line: 5 }],
  });
  expect(served.paths()).not.toContain('/never');
});

test('with one column, each URL must end somewhere sensible', async () => {
  const { origin } = await site(ROUTES);
  const sitemap = `<urlset>${['/wrong', '/other', '/home1', '/home2', '/to-hidden', '/gone', '/away'].map((path) => `<url><loc>${origin}${path}</loc></url>`).join('\n')}</urlset>`;
  const report = await verified(sitemap, { site: origin }, 'old.xml');
  expect(codesByRow(report)).toEqual({
    '/wrong': 'passed',
    '/other': 'passed',
    '/home1': 'redirect_to_home',
    '/home2': 'redirect_to_home',
    '/to-hidden': 'unsuitable_redirect_target',
    '/gone': 'redirect_missing',
    '/away': 'unchecked',
  });
  expect(report.run.untrusted).toEqual([
    expect.stringContaining('row 7: it leads to a host that the plan does not name'),
  ]);
});

const cell = (value) => ({ value });
test.each([
  ['a header', 'Old URL,New URL\n/good,/new\n/wrong,/new'],
  ['the new column first', 'NEW;Status;OLD\r\n/new;301;/good\r\n;;\r\n/new;301;/wrong\r\n'],
  ['a title, in German', '\ufeffWeiterleitungen 2027;\n;\nAlte URL;Neue URL\n/good;/new\n/wrong;/new'],
  ['a part for each section', 'Shop,\nold,new\n/good,/new\n\nBlog,\nTo,From\n/new,/wrong'],
  ['headers in Turkish', 'eski\tyeni\n/good\t/new\n/wrong\t/new'],
  ['no header, and a status', '/good,/new,301\n\n/wrong, /new ,301'],
  ['aligned with tabs', '/good\t\t/new\n/wrong\t/new'],
  ['arrows', 'Moves\n/good -> /new\n/wrong→/new'],
  ['_redirects', '# moves\n/good   /new  301!\n/wrong /new'],
  ['Apache', 'Redirect 301 /good /new\nRedirectPermanent /wrong /new'],
  [
    'a workbook',
    [
      ['From', 'To'],
      ['/good', '/new'],
      ['/wrong', '/new'],
    ],
  ],
])('a plan with %s reads the same', async (_layout, plan) => {
  const bytes = Array.isArray(plan) ? await writeWorkbook(plan.map((row) => row.map(cell))).toBuffer() : plan;
  const report = await verified(bytes, { site: (await site(ROUTES)).origin });
  expect(codesByRow(report)).toEqual({ '/good': 'passed', '/wrong': 'redirect_wrong_target' });
  expect([report.plan!.unreadable, report.plan!.metric]).toEqual([0, undefined]);
});

test('a new URL that another row moves again may be passed over, as exported rules do', async () => {
  const report = await verified('/good,/temporary\n/wrong,/temporary\n/temporary,/new', {
    site: (await site(ROUTES)).origin,
  });
  expect(codesByRow(report)).toMatchObject({ '/good': 'passed', '/wrong': 'redirect_wrong_target' });
});

test('two rows that swap their URLs do not excuse each other', async () => {
  const report = await verified('/new,/other\n/other,/new', { site: (await site(ROUTES)).origin });
  expect(codesByRow(report)).toEqual({ '/new': 'redirect_missing', '/other': 'redirect_missing' });
});

test('a row whose traffic is no number is verified all the same', async () => {
  const report = await verified('Old,New,Clicks\n/good,/new,7\n/new,/new,3\n/wrong,/new,n/a', {
    site: (await site(ROUTES)).origin,
  });
  expect([codesByRow(report)['/wrong'], report.plan!.unreadable]).toEqual(['redirect_wrong_target', 0]);
});

test('unclear columns are refused, and unreadable rows are not a pass', async () => {
  const options = { site: (await site(ROUTES)).origin };
  const plan = 'a,b,c\n/good,/other,/new';
  await expect(verified(plan, options)).rejects.toThrow('the columns “a”, “b”, “c” hold URLs');
  expect((await verified(plan, { ...options, old_column: 'a', new_column: '3' })).run.exit_code).toBe(0);
  const { run } = await verified('old,new\n/good,/new\n/chain,/new\n/wrong,TBD', options);
  expect([run.exit_code, run.untrusted]).toEqual([3, [expect.stringContaining('row 4: its new URL, “TBD”')]]);
});

test('hosts of the plan are requested without secrets, with robots.txt and the guard against acting links', async () => {
  const [current, old] = [
    await site(ROUTES),
    await server(
      routed({
        '/robots.txt': 'User-agent: *\nDisallow: /private',
        '*': (request, response) => redirect(`${current.origin}/new`)(request, response),
      }),
    ),
  ];
  const plan = ['/a', '/private', '/post?action=delete']
    .map((path) => `${old.origin}${path},/new`)
    .join('\n');
  const report = await verified(plan, { site: current.origin, headers: { 'X-Key': 'sesame-1234' } });
  expect(codesByRow(report)).toEqual({
    '/a': 'passed',
    '/private': 'unchecked',
    '/post?action=delete': 'unchecked',
  });
  expect(old.requests.map(({ url, headers }) => [url, headers['x-key']])).toEqual([
    ['/robots.txt', undefined],
    ['/a', undefined],
  ]);
});

test('a plan for a public site leads to no private address, and --map-origin tries one on staging', async () => {
  const inner = await site({ '*': 'private' });
  const proxy = await server(
    routed({
      'http://staging.example/': answer(200, {}, links('/')),
      'http://staging.example/a': redirect('https://www.example.com/'),
      'http://staging.example/b': redirect('http://www.example.com/'),
    }),
  );
  const cwd = folder({
    'plan.txt': `${inner.origin}/x\nhttps://www.example.com/a https://www.example.com/\n/b /`,
  });
  const { report } = await audited(
    [
      'redirects',
      'verify',
      'plan.txt',
      '--site',
      'http://staging.example',
      '--map-origin',
      'https://www.example.com=http://staging.example',
      '--rate',
      '100',
    ],
    { cwd, env: { HTTP_PROXY: proxy.origin } },
  );
  expect(codesByRow(report)).toEqual({ '/x': 'unchecked', '/a': 'passed', '/b': 'insecure_redirect' });
  expect([inner.requests, proxy.paths().filter((url) => url.includes('127.0.0.1'))]).toEqual([[], []]);
});

test('the terminal and the spreadsheets have one line per row, heaviest first, and a baseline holds', async () => {
  const { origin } = await site(ROUTES);
  const cwd = folder({ 'plan.csv': 'old,new,Clicks\n/good,/new,5\n/wrong,/new,"1,200"\n/dead,/new,70' });
  const run = (...flags) =>
    hreflint(['redirects', 'verify', 'plan.csv', '--site', origin, ...flags], { cwd });
  const { stdout } = await run(
    '--report',
    'r.xlsx',
    '--report',
    'r.csv',
    '--report',
    'r.html',
    '--update-baseline',
  );
  const order = ['/wrong', '/dead', '/good'];
  expect(stdout.match(/(?<=row \d +[\d,]+ )\S+/g)).toEqual(order);
  const [heading, heaviest] = stdout.slice(stdout.search(/^result +in plan +traffic /m)).split('\n');
  expect(heading.indexOf('old URL')).toBe(heaviest.indexOf('/wrong'));
  const [{ data }] = await readWorkbook(join(cwd, 'r.xlsx'));
  expect(data.slice(1).map((row) => pathOf(row[2]))).toEqual(order);
  expect(readFileSync(join(cwd, 'r.csv'), 'utf8').trim().split('\n')).toHaveLength(4);
  expect(readFileSync(join(cwd, 'r.html'), 'utf8')).toContain('2 redirects need fixing');
  expect((await run('--baseline', 'hreflint-baseline.json', '--no-report')).code).toBe(0);
});

test('an interrupted run is not trusted, and goes on where it was', async () => {
  const stop = new AbortController();
  const served = await site({
    ...ROUTES,
    '*': (request, response) => {
      if (request.url === '/old/50') stop.abort();
      (request.url!.startsWith('/old/') ? redirect('/new') : answer(404))(request, response);
    },
  });
  const plan = Array.from({ length: 100 }, (_, index) => `/old/${index},/new`).join('\n');
  const options = { site: served.origin, state: join(folder(), 'state.db') };
  expect((await verified(plan, { ...options, signal: stop.signal })).run).toMatchObject({
    exit_code: 3,
    state: options.state,
  });
  await expect(verified('/another,/new', options)).rejects.toThrow('unfinished');
  served.requests.length = 0;
  expect((await verified(plan, options)).plan).toMatchObject({ rows: 100, passed: 100 });
  expect(served.paths()).not.toContain('/old/0');
});

test('the status of a plan is expected', async () => {
  const { origin } = await site({ ...ROUTES, '/gone': answer(410), '/kept': redirect('/new', 308) });
  const rowOf = async (row) =>
    Object.values(codesByRow(await verified(`old,new,status\n${row}`, { site: origin })))[0];
  const expected = {
    '/temporary,/new,302': 'passed',
    '/kept,/new,301': 'passed',
    '/gone,,410': 'passed',
    '/temporary,/new,301': 'redirect_temporary',
    '/good,/new,302': 'redirect_wrong_status',
    '/good,/new,308': 'redirect_wrong_status',
    '/temporary,/new,307': 'redirect_wrong_status',
    '/new,,410': 'redirect_wrong_status',
    '/nothing,,410': 'redirect_wrong_status',
  };
  for (const [row, verdict] of Object.entries(expected)) expect(await rowOf(row), row).toBe(verdict);
});

const refresh = (content) =>
  `<meta name=robots content=noindex><meta http-equiv=refresh content="${content}">`;

test('an instant refresh is a redirect, and a fragment or a query that is passed on is judged', async () => {
  const { origin } = await site({
    ...ROUTES,
    '/alias': refresh('0; url=ORIGIN/new'),
    '/header': answer(200, { refresh: '0;url=/new' }, 'Moved'),
    '/delayed': refresh('5; url=/new'),
    '/noscript': `<noscript>${refresh('0; url=/new')}</noscript>`,
    '/section': redirect('/new#shipping'),
    '/other-section': redirect('/new#returns'),
    '/item?id=1': redirect('/new?id=1'),
    '/new?id=1': ROUTES['/new'],
    '/item?id=2': redirect('/new?id=1'),
  });
  const rows = {
    '/alias /new': 'passed',
    '/header /new': 'passed',
    '/delayed /new': 'redirect_missing',
    '/noscript /new': 'redirect_missing',
    '/section /new#shipping': 'passed',
    '/other-section /new#shipping': 'redirect_wrong_target',
    '/good /new#shipping': 'redirect_wrong_target',
    '/item?id=1 /new': 'passed',
    '/item?id=2 /new': 'redirect_wrong_target',
  };
  const report = await verified(Object.keys(rows).join('\n'), { site: origin });
  expect(Object.values(codesByRow(report))).toEqual(Object.values(rows));
});

test('a root that refreshes to a language does not make the site look like staging', async () => {
  const pages = { '/': refresh('0; url=/en/'), '/en/': links('/old/#part'), '/old/': refresh('0;/en/') };
  const report = await crawl((await site(pages)).origin);
  expect([report.run.hints, Object.keys(report.summary.by_code), report.run.exit_code]).toEqual([
    [],
    ['redirected_link'],
    0,
  ]);
  const built = folder(
    Object.fromEntries(Object.entries(pages).map(([path, html]) => [`${path}index.html`, html])),
  );
  expect((await check(built)).run.hints).toEqual([]);
});

test.each([
  ['an app', '<div id=app></div><script src=/app.js></script>'],
  ['one page', `<title>Shop</title><p>Welcome to our little shop</p>${links('/')}`],
  ['nothing', ''],
])('a site that answers every address with %s proves nothing', async (_name, page) => {
  const { origin } = await site({ '/good': redirect('/new'), '/robots.txt': answer(404), '*': page });
  const report = await verified('old,new\n/a,\n/b,/b\n/c,/new\n/good,/new', { site: origin });
  expect(codesByRow(report)).toEqual({
    '/a': 'unchecked',
    '/b': 'unchecked',
    '/c': 'redirect_missing',
    '/good': 'passed',
  });
});

test('an earlier report gives the old URLs, which are requested from the new site', async () => {
  const before = await site({ '/': links('/good', '/lost', '/broken'), '/good': 'Good', '/lost': 'Lost' });
  const file = join(folder(), 'before.json');
  await crawl(before.origin, { reports: [file] });
  const report = await verifyRedirects(file, { site: (await site(ROUTES)).origin });
  expect(codesByRow(report)).toEqual({ '/': 'passed', '/good': 'passed', '/lost': 'redirect_missing' });
});
