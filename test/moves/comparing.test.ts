import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  answer,
  audited,
  folder,
  hreflint,
  links,
  occurrences,
  pathOf,
  redirect,
  site,
} from '../support/index.js';

const article = (title, words = title) =>
  `<title>${title} | Tea House</title><p>This page tells all that there is to know about ${words}, and much more.</p>`;
const BEFORE = {
  '/': links('/p/1', '/oolong', '/old-offer', '/imprint', '/jobs', '/unlinked'),
  '/p/1': article('Untitled', 'sencha from Uji'),
  '/oolong': article('Oolong'),
  '/old-offer': article('Summer offer'),
  '/imprint': article('Imprint'),
  '/jobs': article('Jobs'),
  '/unlinked': article('History'),
};
const AFTER = {
  '/': links('/shop/sencha', '/shop/wulong', '/legal', '/jobs'),
  '/shop/sencha': article('Untitled', 'sencha from Uji'),
  '/shop/wulong': article('Oolong', 'half-fermented leaves'),
  '/imprint': redirect('/legal'),
  '/legal': article('Imprint'),
  '/jobs': `<meta name="robots" content="noindex">${article('Jobs')}`,
  '/unlinked': article('History'),
};
const changesIn = ({ baseline }) =>
  baseline.page_changes
    .map(({ change, url, to = '' }) => `${change} ${pathOf(url)} ${pathOf(to)}`.trim())
    .sort();
const suggested = (report, code) =>
  occurrences(report, code).map(({ url, suggestion }) => [pathOf(url), suggestion && pathOf(suggestion.url)]);

async function crawled(routes, cwd, name, ...args) {
  const { origin } = await site(routes);
  const { code, stdout } = await hreflint(['crawl', origin, '--report', name, ...args], { cwd });
  return { code, stdout, report: JSON.parse(readFileSync(join(cwd, name), 'utf8')) };
}

test('a broken link and a soft 404 get the page that is surely meant, and no other', async () => {
  const routes = {
    '/': links('/blog/caf%C3%A9-cr%C3%A8me-10/', '/blog/cafe-creme-10/#top', '/blog/cafe-creme-11/'),
    '/blog/caf%C3%A9-cr%C3%A8me-10/': article('Café crème'),
  };
  const soft = { '*': '<title>Sorry</title>We could not find the page that you asked for.' };
  for (const [code, more] of Object.entries({ broken_link: {}, soft_404: soft })) {
    const { report } = await audited(['crawl', (await site({ ...routes, ...more })).origin]);
    expect(suggested(report, code)).toEqual([
      ['/blog/cafe-creme-10/#top', '/blog/caf%C3%A9-cr%C3%A8me-10/#top'],
      ['/blog/cafe-creme-11/', undefined],
    ]);
  }
});

test('check suggests a page for a broken link, and for a dead URL with traffic that no redirect file covers', async () => {
  const cwd = folder({
    'site/index.html': links('/guides/storing-tea/', '/old/how-to-brew-tea/'),
    'site/guides/how-to-brew-tea/index.html': article('Brewing'),
    'site/guides/storing-tea/index.html': article('Storing'),
    'site/_redirects': '/moved/* /guides/:splat',
    'clicks.csv':
      'Page,Clicks\nhttps://a.example/guides/storing_tea.php,9\nhttps://a.example/moved/x/y,5\nhttps://a.example/,3',
  });
  const { report } = await audited(['check', 'site', '--traffic', 'clicks.csv'], { cwd });
  expect(suggested(report, 'broken_link').sort()).toEqual([
    ['/guides/storing_tea.php', '/guides/storing-tea/'],
    ['/old/how-to-brew-tea/', '/guides/how-to-brew-tea/'],
  ]);
  expect(JSON.stringify(report.findings)).not.toContain('.invalid/');
});

test('a comparison lists what became of each page, fails on a move, and exports its rule', async () => {
  const cwd = folder();
  await crawled(BEFORE, cwd, 'old.json');
  const { code, stdout, report } = await crawled(
    AFTER,
    cwd,
    'new.json',
    '--baseline',
    'old.json',
    '--fail-on',
    'minor',
  );
  expect(changesIn(report)).toEqual([
    'added /legal',
    'added /shop/sencha',
    'added /shop/wulong',
    'gone /old-offer',
    'gone /oolong /shop/wulong',
    'gone /p/1 /shop/sencha',
    'noindex /jobs',
    'redirected /imprint /legal',
  ]);
  expect([code, suggested(report, 'page_removed')]).toEqual([1, [['/old-offer', undefined]]]);
  expect(stdout).toContain('Pages: 3 gone, 1 now redirected, 1 now noindex, 3 added.');
  const rules = await hreflint(['redirects', 'export', 'new.json', '--as', 'csv'], { cwd });
  expect(rules.stdout.trim().split(/\s+/).slice(1)).toEqual([
    '/oolong,/shop/wulong,301',
    '/p/1,/shop/sencha,301',
  ]);
});

test('a move stays known until it gets its redirect, and each report carries the runs before it', async () => {
  const cwd = folder();
  const { report: first } = await crawled(BEFORE, cwd, 'r.json');
  first.history = Array.from({ length: 24 }, (_, pages) => ({
    date: '2020-01-01',
    score: 1,
    pages,
    major: 0,
    minor: 0,
    info: 0,
  }));
  writeFileSync(join(cwd, 'r.json'), JSON.stringify(first));
  const args = ['r.json', '--baseline', 'r.json', '--fail-on', 'minor'];
  await crawled(AFTER, cwd, ...args);
  const same = await crawled(AFTER, cwd, ...args);
  expect([same.code, same.report.baseline.known, same.report.baseline.fixed]).toEqual([0, 2, []]);
  const { report } = await crawled({ ...AFTER, '/p/1': redirect('/shop/sencha') }, cwd, ...args);
  expect(report.baseline.fixed).toMatchObject([{ code: 'moved_without_redirect', url: '/p/1' }]);
  expect(report.history).toHaveLength(24);
  expect(report.history.slice(-4).map(({ pages, minor }) => [pages, minor])).toEqual([
    [23, 0],
    [7, 0],
    [6, 2],
    [6, 2],
  ]);
  const { stdout } = await hreflint(['report', 'r.json', '--format', 'html'], { cwd });
  expect(stdout).toContain('25 runs since 2020-01-01');
});

test('a page that fails, or that a limit leaves out, is not gone', async () => {
  const cwd = folder();
  await crawled(BEFORE, cwd, 'old.json');
  const failing = await crawled(
    { ...BEFORE, '/oolong': answer(403) },
    cwd,
    'a.json',
    '--baseline',
    'old.json',
  );
  const cut = await crawled(BEFORE, cwd, 'b.json', '--baseline', 'old.json', '--max-pages', '2');
  expect([changesIn(failing.report), changesIn(cut.report)]).toEqual([['not_reached /oolong'], []]);
});

test('a move outlasts a failure and a redirect to a missing page', async () => {
  const cwd = folder();
  await crawled(BEFORE, cwd, 'r.json');
  const run = (routes) =>
    crawled({ ...AFTER, ...routes }, cwd, 'r.json', '--baseline', 'r.json', '--retries', '0');
  await run({});
  await run({ '/p/1': answer(503) });
  const { code, report } = await run({ '/oolong': redirect('/nope') });
  expect([code, changesIn(report)]).toEqual([0, ['gone /oolong /shop/wulong', 'gone /p/1 /shop/sencha']]);
});

test('pages that now give a “not found” page with the status 200 are gone, not blocked', async () => {
  const cwd = folder();
  await crawled(BEFORE, cwd, 'old.json');
  const routes = {
    '/': links('/shop/oolong'),
    '/shop/oolong': article('Oolong'),
    '*': `<title>Page not found</title>Sorry, there is no such page. ${links('/#nowhere')}`,
  };
  const { report } = await crawled(routes, cwd, 'new.json', '--baseline', 'old.json');
  expect([report.run.untrusted, suggested(report, 'moved_without_redirect')]).toEqual([
    [],
    [['/oolong', '/shop/oolong']],
  ]);
  const { stderr } = await hreflint(['redirects', 'map', 'old.json', '--to', 'new.json'], { cwd });
  expect(stderr).toContain('1 old URL still works');
});

test('check finds a page that was renamed or deleted, though nothing links to it', async () => {
  const cwd = folder({
    'site/index.html': 'Home',
    'site/a/index.html': article('Oolong'),
    'site/b.html': article('Offer'),
  });
  await hreflint(['check', 'site', '--report', 'old.json'], { cwd });
  renameSync(join(cwd, 'site/a'), join(cwd, 'site/c'));
  rmSync(join(cwd, 'site/b.html'));
  const { report } = await audited(['check', 'site', '--baseline', 'old.json'], { cwd });
  expect(changesIn(report)).toEqual(['added /c/', 'gone /a/ /c/', 'gone /b.html']);
  expect(suggested(report, 'moved_without_redirect')).toEqual([['/a/', '/c/']]);
});

test('two saved reports are compared offline, and only a page that was requested is gone', async () => {
  const cwd = folder();
  await crawled({ ...BEFORE, '/': BEFORE['/'] + links('/mended', '/still') }, cwd, 'old.json');
  await crawled({ ...AFTER, '/': AFTER['/'] + links('/oolong', '/still') }, cwd, 'new.json');
  const { code, stdout } = await hreflint(
    ['report', 'new.json', '--baseline', 'old.json', '--format', 'json'],
    { cwd },
  );
  const report = JSON.parse(stdout);
  expect(changesIn(report)).toEqual(
    expect.arrayContaining(['gone /oolong /shop/wulong', 'not_reached /p/1 /shop/sencha']),
  );
  expect(
    report.findings.flatMap(({ code, occurrences }) =>
      occurrences.map(({ url, baseline }) => `${code} ${pathOf(url)} ${baseline}`),
    ),
  ).toEqual(['broken_link /oolong new', 'broken_link /still known', 'moved_without_redirect /oolong new']);
  expect([code, report.baseline.fixed.map(({ url }) => url), report.history.length]).toEqual([
    1,
    ['/mended'],
    1,
  ]);
});

test('a dead URL of a traffic file is fixed only once it was requested again', async () => {
  const cwd = folder({ 'clicks.csv': 'Page,Clicks\n/,3\n/gone,9' });
  const traffic = ['--traffic', join(cwd, 'clicks.csv')];
  const routes = { '/': links('/about'), '/about': article('About') };
  const first = await crawled(routes, cwd, 'old.json', ...traffic);
  expect(first.report.summary.pages_checked).toBe(2);

  const { origin, requests } = await site(routes);
  const { report } = await audited(['crawl', origin, '--baseline', 'old.json'], { cwd });
  expect(report.baseline).toMatchObject({ fixed: [], not_checked: [{ url: '/gone' }] });
  expect(JSON.stringify(requests)).not.toContain('clicks.csv');

  const mended = { ...routes, '/gone': redirect('/about') };
  const last = await crawled(mended, cwd, 'new.json', '--baseline', 'old.json', ...traffic);
  expect(last.report.baseline).toMatchObject({ fixed: [{ url: '/gone' }], not_checked: [] });
});

test('the traffic of a page that moved counts once', async () => {
  const cwd = folder({ 'clicks.csv': 'Page,Clicks\n/oolong,40' });
  await crawled(BEFORE, cwd, 'old.json');
  const args = ['--baseline', 'old.json', '--traffic', 'clicks.csv'];
  const { stdout } = await crawled(AFTER, cwd, 'new.json', ...args);
  expect(stdout).toMatch(/\/oolong.*; traffic 40\n/);
});

test('the report of a run that checked no page is no baseline', async () => {
  const cwd = folder();
  await crawled({ '*': answer(401) }, cwd, 'old.json');
  const { code, stderr } = await hreflint(['crawl', (await site(BEFORE)).origin, '--baseline', 'old.json'], {
    cwd,
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('checked no page')]);
});
