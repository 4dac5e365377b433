import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { expect } from 'vitest';
import { check, crawl, list, verifyRedirects } from '../../src/index.js';
import { folder, links, site } from '../support/index.js';
import { demoReport, exported, open, reportOf, testWithBrowser } from './browser.js';
import { PLACES } from './places.js';

const test = testWithBrowser();

test('a footer link is one job that says what to paste, and can be copied and ticked off', async () => {
  const { page, jobs, incidents } = await open(await demoReport(), '#jobs');
  expect(await page.locator('h1').innerText()).toBe('12 links need fixing');
  const job = jobs.filter({ hasText: '“Prices”' });
  expect(await job.innerText()).toMatch(
    /template, for developers[^]*in the footer of Loose-leaf tea[^]*one of 9 pages[^]*leads to the same place/,
  );
  expect(await job.locator('.before mark .char').getAttribute('data-name')).toBe('space');
  await job.getByRole('button', { name: 'Copy' }).first().click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe('/files/price%20list.pdf');

  await job.getByLabel('Done').press('Space');
  await page.reload();
  await page.getByLabel('Status', { exact: true }).selectOption('done');
  expect(await jobs.allInnerTexts()).toEqual([expect.stringContaining('Prices')]);
  expect(incidents).toEqual([]);
});

test('bars and the search filter the list, the address keeps the view, and the export follows it', async () => {
  const file = await demoReport();
  const { page, jobs } = await open(file);
  await page.locator('[data-bar]', { hasText: 'Major' }).press('Enter');
  expect(await jobs.count()).toBe(5);
  await page.getByRole('searchbox').fill('autumn');
  expect(await page.evaluate('location.hash')).toBe('#jobs?q=autumn&severity=major');

  const shared = await open(file, await page.evaluate('location.hash'));
  expect(await shared.jobs.count()).toBe(1);
  expect(await exported(shared.page)).toMatchObject([{ URL: expect.stringContaining('autumn') }]);

  await page.goto(`${pathToFileURL(file)}#pages?q=About`);
  await page.getByRole('link', { name: '2 links' }).click();
  expect(await jobs.count()).toBe(2);
});

test('it is readable without JavaScript', async () => {
  const { page } = await open(await demoReport(), '', { javaScriptEnabled: false });
  expect(await page.locator('#jobs article').count()).toBe(17);
  expect(await page.locator('body').innerText()).toMatch(
    /price%20list[^]*Non-ASCII characters[^]*several spellings/,
  );
  expect(await page.locator('button:visible').count()).toBe(0);
});

test.each([
  ['light', 1200],
  ['dark', 360],
])('axe finds no violation in %s at %i px, and nothing overflows', async (colorScheme, width) => {
  const { page } = await open(await demoReport({ exclude: ['/blog/harvest.html'] }), '', {
    colorScheme,
    viewport: { width, height: 800 },
  });
  await page.evaluate(axe.source);
  for (const view of ['causes', 'jobs', 'pages', 'rules', 'variants', 'unchecked']) {
    await page.locator(`[data-view=${view}]`).click();
    await page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))");
    expect(
      await page.evaluate(
        'axe.run().then(({ violations }) => violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`))',
      ),
      view,
    ).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth'), view).toBe(width);
  }
});

test('text from a site stays text', async () => {
  const attack = '</script><img src=x onerror=alert(1)><!--';
  const escaped = attack.replaceAll('<', '&lt;');
  const root = folder({
    'a.html': `<title>${escaped}</title><a href="${attack}\u202e">${escaped}</a>${links('javascript:alert(1)', '=1+1 ')}`,
  });
  const { page, incidents } = await open(
    await reportOf((options) => check(root, options)),
    `#jobs?page=${encodeURIComponent(attack)}`,
  );
  await page.getByText('Clear filters').click();
  const text = await page.locator('#jobs').innerText();
  expect(text).toContain(`“${attack}”`);
  expect(text).toContain('right-to-left override');
  expect(await page.locator('img, a:not([href^="#"], [href^="http"])').count()).toBe(0);
  expect(incidents).toEqual([]);
});

test('a list opens on its variants, with their traffic split', async () => {
  const file = join(folder({ 'ga.csv': 'Page path,Views\n/tea,75\n/Tea/,25\n' }), 'ga.csv');
  const { page } = await open(await reportOf((options) => list(file, options)));
  expect(await page.locator('#variants').innerText()).toMatch(
    /75\s+75%[^]*letter case, trailing slash\s+25\s+25%/,
  );
});

test('100,000 distinct occurrences stay under 15 MB, and the list says what it leaves out', async () => {
  const pages = Array.from({ length: 200 }, (_, page) => [
    `${page}.html`,
    links(...Array.from({ length: 500 }, (_, link) => `https://example.org/${page}/a file ${link}`)),
  ]);
  const file = await reportOf((options) => check(folder(Object.fromEntries(pages)), options));
  expect(statSync(file).size).toBeLessThan(15_000_000);
  const { page, jobs } = await open(file, '#jobs');
  expect(await page.locator('#jobs .cut').allInnerTexts()).toContain(
    '80,000 more occurrences did not fit in this file. The JSON report has all.',
  );
  await page.getByText('Show more').click();
  expect(await jobs.count()).toBe(250);
});

async function placesReport() {
  const { origin } = await site(PLACES);
  return reportOf((options) => crawl(origin, options));
}

test('a card, the pages and the export show the words of the places that pass the filters', async () => {
  const { page, jobs } = await open(await placesReport(), '#jobs');
  await page.getByLabel('Section').selectOption('/blog/');
  await page.getByRole('searchbox').fill('menu');
  expect(await jobs.allInnerTexts()).toEqual([expect.stringMatching(/“iced teas” on Summer/)]);
  expect(await exported(page)).toMatchObject([{ 'Page title': 'Summer', 'Link text': 'iced teas' }]);
  await page.locator('[data-view=pages]').click();
  expect(await page.locator('#pages tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/Summer[^]*iced teas/),
  ]);

  await page.getByText('Clear filters').click();
  await page.getByRole('searchbox').fill('iced teas');
  expect(await page.locator('nav').innerText()).toMatch(/Links 1\s+Pages 1/);
  await page.getByRole('searchbox').fill('grüner');
  expect(await page.locator('#pages').innerText()).toContain('/grüner-tee.html');
  await page.locator('[data-view=variants]').click();
  expect(await page.locator('#variants').innerText()).toContain('Pages has 2');
});

test('content or template is decided per place, and a reason is about the card’s own URL', async () => {
  const { page, jobs } = await open(await placesReport(), '#jobs');
  const card = (text) => jobs.filter({ hasText: text }).first();
  expect(await card('Imprint').locator('.tag').allInnerTexts()).toEqual([
    'Probably template, for developers',
    'Probably content, for editors',
  ]);
  for (const text of ['offer no.', 'byline'])
    expect(await card(text).locator('.tag').allInnerTexts()).toEqual(['Probably content, for editors']);
  await card('/price%20list').locator('summary').click();
  expect(await card('/price%20list').innerText()).toContain('“/price list.pdf” (character space U+0020)');
  await page.getByLabel('For', { exact: true }).selectOption('content');
  expect(await card('/old%20imprint').locator('.where').innerText()).toBe('The link “who we are” on Summer');
  expect(await card('/price%20list').locator('details[open]').count()).toBe(1);
});

test('Back undoes a search, two tabs share their ticks, and paper keeps what is open', async () => {
  const file = await placesReport();
  const { page, jobs } = await open(file, '#jobs?severity=minor');
  await page.getByRole('searchbox').pressSequentially('tea');
  await page.goBack();
  expect(await page.evaluate('location.hash')).toBe('#jobs?severity=minor');

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByLabel('Done').nth(1).check();
  await page.getByLabel('Done').nth(0).check();
  await other.reload();
  expect(await other.getByRole('status').innerText()).toMatch(/2 done; ticks stay in this browser/);

  await jobs.filter({ hasText: '/price%20list' }).locator('summary').click();
  await page.emulateMedia({ media: 'print' });
  await page.evaluate('dispatchEvent(new Event("beforeprint"))');
  expect(await page.locator('main').innerText()).toMatch(
    /Filters: severity minor[^]*About us\s\(\/about\/\)[^]*RFC 3986/,
  );
});

test('axe finds nothing in a comparison or a plan, and no table or label is cut off at 390 px', async () => {
  const { origin } = await site(PLACES);
  const cwd = folder({ 'plan.csv': '/about/,/de/\n/gone,/de/' });
  const baseline = join(cwd, 'before.json');
  await crawl(origin, { reports: [baseline], max_pages: 3 });
  for (const [run, hash] of [
    [(options) => crawl(origin, { ...options, baseline }), '#changes'],
    [(options) => verifyRedirects(join(cwd, 'plan.csv'), { ...options, site: origin }), ''],
  ]) {
    const { page } = await open(await reportOf(run), hash, { viewport: { width: 390, height: 800 } });
    await page.evaluate(axe.source);
    expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual(
      [],
    );
    const overflows = (all) => all.map((element) => element.scrollWidth > element.clientWidth + 1);
    expect(new Set(await page.locator('.view:not([hidden]) .scroll, select').evaluateAll(overflows))).toEqual(
      new Set([false]),
    );
  }
});
