// The HTML report as an auditor uses it.
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { check, crawl, list, verifyRedirects } from '../../src/index.js';
import { folder, hreflint, links, redirect, site } from '../support/index.js';
import { exported, open, reportOf, testWithBrowser } from './browser.js';
import { PLACES } from './places.js';

const test = testWithBrowser();

const POSTS = Array.from({ length: 12 }, (_, index) => `/blog/2026/post-${index}/`);
const SITE = {
  '/': `<link rel=alternate hreflang=de href="ORIGIN/de/">${links('/old', '/hidden', '/copy', '/logout', '/gr%C3%BCn', 'https://other.example/', ...POSTS)}`,
  '/old': redirect('/about'),
  '/about': '<title>About</title>About us',
  '/hidden': '<meta name=robots content=noindex>Hidden',
  '/copy': '<link rel=canonical href="ORIGIN/about">Copy',
  '/sitemap.xml': 'ORIGIN/\nORIGIN/about',
  ...Object.fromEntries(POSTS.map((path) => [path, `<title>Title ${path}</title>${links('/about')}`])),
};

async function crawled(routes, options = {}) {
  const { origin } = await site(routes);
  return reportOf((all) => crawl(origin, all), options);
}

const firstCells = (page) => page.locator('#pages tbody td:first-child > div > a').allInnerTexts();

test('pages are filtered and sorted by each column, and open to the pages that link to them', async () => {
  const traffic = join(folder({ 't.csv': 'Page,Clicks\n/hidden,500\n/about,7' }), 't.csv');
  const { page, incidents } = await open(await crawled(SITE, { traffic }), '#pages');
  for (const [label, value, wanted] of [
    ['HTTP status', '301', '/old'],
    ['Indexability', 'Noindex', '/hidden'],
    ['Canonical', 'Another page', '/copy'],
    ['Inlinks', '10 to 99', 'About'],
    ['Traffic', '100 to 999', '/hidden'],
  ]) {
    await page.getByLabel(label, { exact: true }).selectOption(value);
    expect(await firstCells(page), label).toEqual([wanted]);
    await page.getByText('Clear filters').click();
  }
  await page.getByLabel('In sitemap').selectOption('Yes');
  await page.getByLabel('Depth').selectOption('0');
  expect(await firstCells(page)).toEqual(['/']);
  await page.getByText('Clear filters').click();
  await page.getByRole('link', { name: 'Inlinks' }).click();
  const first = page.locator('#pages tbody tr').first();
  await first.getByText('Linked from 13 pages').click();
  expect([await first.locator('li').count(), await first.innerText()]).toEqual([
    10,
    expect.stringContaining('the first 10'),
  ]);
  const sections = await page.getByLabel('Section').locator('option').allTextContents();
  expect(sections.map((text) => text.replaceAll('\u00a0', ' '))).toEqual(['All', '/blog/', '   2026/']);
  expect(incidents).toEqual([]);
});

test('a dead hreflang target belongs to two topics, and the search takes any order and spelling', async () => {
  const { page, jobs } = await open(await crawled(SITE), '#jobs');
  await page.getByLabel('Topic').selectOption('hreflang');
  expect(await jobs.filter({ hasText: 'does not exist' }).count()).toBe(1);
  await page.getByLabel('Topic').selectOption('broken-links');
  expect(await jobs.count()).toBe(2);
  for (const query of ['404 grün', 'GRU\u0308N exist', '/gr%25c3%25bcn/']) {
    await page.getByRole('searchbox').fill(query);
    expect(await jobs.count(), query).toBe(1);
  }
});

test('what was not checked has one line for each reason, and checks that did not run are not passed', async () => {
  const { page, jobs } = await open(await crawled(SITE, { exclude: ['/blog/**'] }), '#unchecked');
  expect(await jobs.locator('header').allInnerTexts()).toEqual([
    expect.stringMatching(/12 URLs: They were excluded\s+Change --exclude/),
    expect.stringMatching(/1 URL: Opening them might change the site/),
    expect.stringMatching(/1 URL: They lead to other sites[^]*--external/),
  ]);
  await jobs.first().locator('summary').click();
  expect(await jobs.first().locator('tbody tr:visible').count()).toBe(12);
  expect(
    await page
      .locator('.toolbar :is(input, select):visible')
      .evaluateAll((all) => all.map(({ name }) => name)),
  ).toEqual(['q']);
  await page.locator('[data-view=rules]').click();
  const group = (text) =>
    page.locator('#rules details.card', { hasText: text }).locator('summary').innerText();
  expect(await group('broken_external_link')).toMatch(/did not run.*--external/);
  expect(await group('redirect_loop')).toMatch(/ran and found nothing/);
});

test('the verdict and its colour follow the worst finding, however high the score', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`${index}.html`, index ? 'Fine' : links('/gone')]),
  );
  const { page } = await open(await reportOf((options) => check(folder(files), options)));
  expect(await page.locator('.gauge.major strong').innerText()).toBe('99.2');
  expect(await page.locator('.hero .badge').innerText()).toBe('Major problems');
});

async function comparison() {
  const baseline = join(folder(), 'before.json');
  await crawl((await site(PLACES)).origin, { reports: [baseline] });
  const mended = Object.entries(PLACES).map(([path, text]) => [
    path,
    text.replaceAll('"/old imprint"', '"/old%20imprint"'),
  ]);
  return crawled(Object.fromEntries(mended), { baseline });
}

test('a fixed link is shown as it was written, with all its pages, and follows the filters', async () => {
  const { page } = await open(await comparison(), '#changes');
  const fixed = page.getByRole('region', { name: 'Table: Fixed' });
  expect(await fixed.locator('code').textContent()).toBe('/old imprint');
  expect(await fixed.innerText()).toContain('and 13 more pages');
  expect(await page.locator('#changes .coverage').innerText()).toMatch(/score before[^]*score after/);
  await page.getByLabel('Section').selectOption('/blog/2026/');
  expect(await fixed.innerText()).toContain('and 7 more pages');
  await page.getByLabel('Severity').selectOption('major');
  expect(await fixed.count()).toBe(0);
});

test('every tab of every kind of report exports its list, with a column “To do”', async () => {
  const cwd = folder({
    'plan.csv': '/about,/about-us\n/old,/about',
    'ga.csv': 'Page,Views\n/tea,5\n/Tea,2\n/a b,1',
  });
  const { origin, host } = await site(SITE).then((served) => ({
    ...served,
    host: new URL(served.origin).host,
  }));
  const plan = await reportOf((options) =>
    verifyRedirects(join(cwd, 'plan.csv'), { ...options, site: origin }),
  );
  const table = await reportOf((options) => list(join(cwd, 'ga.csv'), options));
  for (const file of [await crawled(SITE), await comparison(), table, plan]) {
    const { page } = await open(file);
    for (const tab of await page
      .locator('nav a:not([data-count="0"])')
      .evaluateAll((all) => all.map(({ dataset }) => dataset.view))) {
      await page.locator(`[data-view=${tab}]`).click();
      expect(Object.keys((await exported(page))[0]), tab).toContain('To do');
    }
  }
  const { page } = await open(plan, '#redirects?result=faulty');
  expect(await page.locator('h1').innerText()).toBe(`1 redirect needs fixing on ${host}`);
  expect(await exported(page)).toMatchObject([
    { 'To do': 'Make /about redirect straight to /about-us, with the status 301.' },
  ]);
});

test('Back returns to the same rows and the same place', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 120 }, (_, index) => [`${index}.html`, links(`/gone-${index}x`)]),
  );
  const { page } = await open(await reportOf((options) => check(folder(files), options)), '#pages');
  await page.getByText('Show more').click();
  const link = page.locator('#pages [data-count]').nth(100);
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate('scrollY');
  await link.click();
  await page.goBack();
  await expect.poll(() => page.evaluate('scrollY')).toBe(top);
});

test.each(['v1', '0.2.0'])('each tab of a report that %s saved can be opened', async (version) => {
  const cwd = folder();
  await hreflint(['report', resolve(`test/fixtures/${version}/report.json`), '--report', 'r.html'], { cwd });
  const { page, incidents } = await open(join(cwd, 'r.html'));
  expect(await page.locator('#causes .todo').count()).toBeGreaterThan(0);
  for (const view of ['jobs', 'pages', 'variants', 'unchecked', 'rules'])
    await page.locator(`[data-view=${view}]`).click();
  expect([await page.locator('#rules').innerText(), incidents]).toEqual([
    expect.stringContaining('does not say which'),
    [],
  ]);
});
