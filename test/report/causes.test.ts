import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { load } from 'cheerio';
import fc from 'fast-check';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { builtInRules } from '../../rules/index.js';
import { check, crawl, list } from '../../src/index.js';
import { Catalogue } from '../../src/report/html/catalogue.js';
import { html } from '../../src/report/html/markup.js';
import { stateOf } from '../../src/report/html/state.js';
import { Ticks } from '../../src/report/html/ticks.js';
import { charts } from '../../src/report/html/views/charts.js';
import { overview } from '../../src/report/html/views/overview.js';
import { drawView, tabLinks, viewsOf } from '../../src/report/html/views/tabs.js';
import {
  answer,
  folder,
  hreflint,
  links,
  occurrences,
  pageAt,
  pathOf,
  redirect,
  site,
} from '../support/index.js';
import { PLACES } from './places.js';

const dataOf = (file) => JSON.parse(load(readFileSync(file, 'utf8'))('#data').text());
const textOf = (file) => load(readFileSync(file, 'utf8'))('main').text().replace(/\s+/g, ' ');

test('jobs that one edit mends are one cause, by their evidence', async () => {
  const { causes } = await crawl((await site(PLACES)).origin);
  expect(
    causes!
      .filter(({ links }) => links > 1)
      .map(({ evidence, links, pages, title }) => [evidence, links, pages, title.split(': ')[1]]),
  ).toEqual([
    ['relative', 2, 2, 'the same link “contact.html”, in several folders'],
    ['folder', 2, 1, 'nothing was found in “/gone/”'],
    ['habit', 3, 16, 'space U+0020'],
    ['template', 10, 10, 'each page’s canonical tag is “file:///build/{page}.html”'],
  ]);
  expect(
    causes!
      .filter(({ links, severity }) => links === 1 && severity !== 'info')
      .map(({ jobs }) => jobs[0].url)
      .sort(),
  ).toEqual(['/a|b', '/nowhere', '/offer']);
});

test('every format names a shared cause, and annotations have it once', async () => {
  const cwd = folder();
  await hreflint(['crawl', (await site(PLACES)).origin, '--report', 'r.json'], { cwd });
  const formats = ['text', 'html', 'csv', 'markdown', 'github', 'gitlab', 'junit', 'sarif'];
  const files = formats.map((format) => hreflint(['report', 'r.json', '--format', format], { cwd }));
  const outputs = (await Promise.all(files)).map(({ stdout }) => stdout);
  for (const [index, format] of formats.entries())
    expect(outputs[index], format).toContain('nothing was found in “/gone/”');
  expect(outputs[formats.indexOf('github')].match(/local_address/g)).toHaveLength(1);
});

async function compared() {
  const cwd = folder();
  const routes = { ...PLACES, '/de/': links('contact.html', '/mended a|b', '/private') };
  const { origin } = await site(routes);
  await crawl(origin, { reports: [join(cwd, 'before.json')] });
  routes['/de/'] = links('contact.html', '/new one', '/private');
  await crawl(origin, {
    baseline: join(cwd, 'before.json'),
    exclude: ['/private'],
    reports: ['r.html', 'r.xlsx', 'r.txt'].map((name) => join(cwd, name)),
  });
  return (name) => join(cwd, name);
}

test('every count equals the length of the list that it opens', async () => {
  const catalogue = new Catalogue(dataOf((await compared())('r.html')));
  catalogue.ticks = new Ticks(catalogue.data.issues[0].id);
  catalogue.refresh();
  const views = viewsOf(catalogue.data);
  const markup = (content) => load(html`${content}`.text);
  const sometimes = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
  const states = fc.record({
    view: fc.constantFrom(...views),
    q: sometimes('tea', 'grüner', 'post1', 'broken'),
    severity: sometimes('major', 'minor'),
    section: sometimes('/blog/', '/blog/2026/', '/de/'),
    audience: sometimes('content', 'template'),
    topic: sometimes('encoding', 'broken-links'),
    depth: sometimes('1'),
    status: sometimes('known', 'open', 'new'),
    code: sometimes('broken_link', 'invalid_characters'),
  });
  const lengths = new Map();
  fc.assert(
    fc.property(states, (state) => {
      const $ = markup([
        overview(catalogue),
        charts(catalogue, state),
        tabLinks(catalogue, state),
        drawView(catalogue, state, Infinity),
      ]);
      for (const link of $('[data-count]').toArray()) {
        const { href, 'data-count': total } = link.attribs;
        if (!lengths.has(href))
          lengths.set(
            href,
            html`${drawView(catalogue, stateOf(href, views), Infinity)}`.text.split('data-item').length - 1,
          );
        expect(lengths.get(href), href).toBe(Number(total));
      }
    }),
    { seed: 20, numRuns: 60, examples: views.map((view) => [{ view }]) },
  );
  expect([...lengths.values()].filter((length) => length > 1).length).toBeGreaterThan(50);
});

test('a comparison counts links, and shows the earlier date and score', async () => {
  const file = await compared();
  const today = new Date().toISOString().slice(0, 10);
  const sentence = `Links since the baseline of ${today}: 1 new, 22 known, 1 fixed, 1 not checked this time.`;
  expect(readFileSync(file('r.txt'), 'utf8')).toContain(sentence);
  expect(textOf(file('r.html'))).toMatch(
    /[\d.]+ score before \([\d-]+, before.json\).*New: 1 link.*Fixed: 1 link.*Left: 22 links/,
  );
  const sheets = Object.fromEntries(
    (await readWorkbook(file('r.xlsx'))).map(({ sheet, data }) => [sheet, data]),
  );
  expect(Object.keys(sheets).join()).toBe(
    'Causes,Jobs,Occurrences,Pages,Redirects,Variants,Not checked,Fixed,Page changes,About',
  );
  expect(sheets.Pages.find((row) => row[1] === 'Green')).toEqual([
    expect.stringMatching(/\/grüner-tee.html$/),
    'Green',
    'html',
    'checked',
    200,
    null,
    'no',
    null,
    1,
    1,
    null,
    65,
  ]);
  expect(sheets.Fixed.slice(1).map(([url, , , result]) => [url, result])).toEqual([
    ['/mended a|b', 'Fixed'],
    ['/private', 'Not checked this time'],
  ]);
});

test('a partial run says so in its headline, and how to get the rest', async () => {
  const file = join(folder(), 'r.html');
  await crawl((await site(PLACES)).origin, { max_pages: 2, reports: [file] });
  expect(textOf(file)).toMatch(
    /Only 2 of \d+ pages were checked At least \d+ links need fixing.*Raise --max-pages/,
  );
});

test('a decoded export has no score, leads with its split traffic, and keeps the heaviest plain spelling', async () => {
  const cwd = folder({
    'ga.csv':
      'Page path,Views\n/Tea?utm_source=a#x,9000\n/tea?utm_source=a,3\n/a?x=1&y=2,5\n/a?y=2&x=1,6\n/A?x=1&y=2,1\n/b,7',
  });
  const report = await list(join(cwd, 'ga.csv'), { reports: [join(cwd, 'r.html')] });
  expect(report.summary.score).toBeNull();
  expect(textOf(join(cwd, 'r.html'))).toContain('9,015 of 9,022 Views are on 2 pages that are split');
  expect(dataOf(join(cwd, 'r.html')).groups.map(({ canonical }) => canonical)).toEqual([
    '/Tea',
    '/a?y=2&x=1',
  ]);
});

test('traffic adds up over files, goes to the canonical page, and finds a dead URL that nothing links to', async () => {
  const tea = answer(200, {}, `<title>Tea</title>${links('/gone')}`);
  const served = await site({
    '/': links('/Tea', '/Tea', '/tea', '/copy', '/small'),
    '/Tea': tea,
    '/tea': tea,
    '/copy': '<link rel=canonical href=/tea>' + links('/'),
    '/moved': redirect('/tea'),
  });
  const cwd = folder({
    'a.csv':
      'Page,Views\nhttps://example.com/tea,900\nhttps://example.com/Tea,3\nhttps://example.com/lost?utm_source=x,4200\nhttps://other.example/x,9',
    'b.csv': 'Page,Views\n/copy,10\n/moved,87\n/small,2000\n/light,1\n/cart/add?id=1&action=delete,5000',
  });
  const traffic = ['a.csv', 'b.csv'].map((name) => join(cwd, name));
  const report = await crawl(served.origin, { traffic, limits: { traffic_urls: 2 } });
  expect(['/tea', '/Tea', '/copy'].map((path) => pageAt(report, path).traffic)).toEqual([1000, 0, 0]);
  expect(report.variant_groups[0].variants.map(({ url, traffic }) => [pathOf(url), traffic]).sort()).toEqual([
    ['/Tea', 3],
    ['/tea', 900],
  ]);
  expect(report.causes!.slice(0, 3).map(({ jobs, traffic }) => [pathOf(jobs[0].url), traffic])).toEqual([
    ['/lost', 4200],
    ['/small', 2000],
    ['/gone', 1000],
  ]);
  expect(served.paths().filter((path) => /light|cart|^\/x/.test(path))).toEqual([]);
  expect(report.run.hints).toEqual([expect.stringContaining('only the 2 most visited')]);

  await crawl(served.origin, { reports: [join(cwd, 'r.json')] });
  const { stdout } = await hreflint(['report', 'r.json', '--traffic', 'a.csv', '--traffic', 'b.csv'], {
    cwd,
  });
  expect(stdout).toMatch(/traffic 2,000\n.*\/small/);
});

test('what a client is handed has no folder of the author', async () => {
  const root = folder({ 'site/index.html': links('/a b') });
  const reports = ['r.html', 'r.csv'].map((name) => join(root, name));
  await check(join(root, 'site'), { reports });
  for (const file of reports)
    expect([
      readFileSync(file, 'utf8').includes(root),
      readFileSync(file, 'utf8').includes('site/index.html'),
    ]).toEqual([false, true]);
});

test('a report of 0.1 renders with causes and reasons', async () => {
  const cwd = folder();
  await hreflint(
    ['report', resolve('test/fixtures/v1/report.json'), '--report', 'r.html', '--report', 'r.xlsx'],
    { cwd },
  );
  expect(textOf(join(cwd, 'r.html'))).toMatch(
    /2 links need fixing.*Fix first 2.*for example “#a b” \(character space U\+0020\)/,
  );
});

test('a relative link is blamed only if its file exists in another folder', async () => {
  const pages = {
    'a/index.html': links('opening-hours.html'),
    'b/c/index.html': links('../opening-hours.html'),
  };
  const fixOf = async (files) => (await check(folder({ ...pages, ...files }))).causes![0].fix;
  expect(await fixOf({})).toMatch(/^Point the link/);
  expect(await fixOf({ 'opening-hours.html': 'Open' })).toMatch(/^A relative link leads elsewhere/);
});

test('the terminal lists every major link above the minor ones, and a first baseline has nothing new', async () => {
  const cwd = folder({
    'site/index.html': links('/one', '/two', '/three', '/four', 'https://example.org/a b'),
  });
  const { stdout } = await hreflint(['check', 'site', '--baseline', 'b.json', '--update-baseline'], { cwd });
  expect(stdout).toMatch(
    /1 more major link[^]*minor invalid_characters[^]*first baseline. It accepts 5 links/,
  );
  expect(stdout).not.toMatch(/\bnew\b/);
});

test('a baseline file remembers how a fixed link was written', async () => {
  const cwd = folder({ 'site/index.html': links('/a b.html'), 'site/a b.html': 'Text' });
  await hreflint(['check', 'site', '--baseline', 'b.json', '--update-baseline'], { cwd });
  writeFileSync(join(cwd, 'site/index.html'), links('/a%20b.html'));
  const { baseline } = await check(join(cwd, 'site'), { baseline: join(cwd, 'b.json') });
  expect(baseline!.fixed).toMatchObject([{ url: '/a%20b.html', written: '/a b.html' }]);
});

test('a spelling has the same traffic in a list and on a site', async () => {
  const cwd = folder({
    'site/index.html': links('/caf%c3%a9/', '/caf%C3%A9/', '/gone%c3%a9', '/gone%C3%A9'),
    'site/café/index.html': 'Café',
    't.csv':
      'Page,Views\n/caf%c3%a9/,1\n/caf%C3%A9/,10\n/café/,100\n/caf%C3%A9/#x,1000\n/gone%c3%a9,2\n/gone%C3%A9,20',
  });
  const traffic = join(cwd, 't.csv');
  const listed = new Map(
    (await list(traffic)).variant_groups.flatMap(({ variants }) =>
      variants.map(({ url, value }) => [url, value]),
    ),
  );
  const report = await check(join(cwd, 'site'), { traffic });
  const shown = [...report.variant_groups[0].variants, ...occurrences(report, 'broken_link')];
  expect(shown).toHaveLength(4);
  for (const { url, traffic: own } of shown) expect(own, url).toBe(listed.get(url));
});

test('every built-in code has an instruction for editors, with no flag or code in it', () => {
  for (const [code, { forEditors }] of builtInRules.flatMap(({ codes }) => Object.entries(codes)))
    expect(forEditors, code).toMatch(/^(?!.*(?:--|\b(?:RFC|301|404|hreflang)\b))[A-Z].*\.$/);
});

test('a link that is known as written is not fixed by a run that did not request its target', async () => {
  const baseline = join(folder(), 'before.json');
  const { origin } = await site({ '/': links('www.example.org', '/a'), '/a': 'Text' });
  await crawl(origin, { reports: [baseline] });
  expect((await crawl(origin, { baseline, max_pages: 1 })).baseline).toMatchObject({
    fixed: [],
    not_checked: [{ code: 'broken_link' }],
  });
});

test('a page keeps its traffic if its canonical is dead, and a page that failed is no clean result', async () => {
  const cwd = folder({ 't.csv': 'Page,Views\n/,45' });
  const { origin } = await site({ '/': '<link rel=canonical href="ORIGIN/gone">Home' });
  expect(pageAt(await crawl(origin, { traffic: join(cwd, 't.csv') }), '/').traffic).toBe(45);
  const failing = await site({ '/': links('/x'), '/x': answer(502) });
  await crawl(failing.origin, { retries: 0, max_failed_percent: 60, reports: [join(cwd, 'r.html')] });
  expect(textOf(join(cwd, 'r.html'))).toMatch(
    /Incomplete.*1 page could not be opened.*1 URL: The server answered 502/,
  );
});
