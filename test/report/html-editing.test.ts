// The HTML report as a content editor uses it.
import { join } from 'node:path';
import { expect } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, folder, links, site } from '../support/index.js';
import { demoReport, open, reportOf, testWithBrowser } from './browser.js';
import { PLACES } from './places.js';

const test = testWithBrowser();

async function crawled(routes, options = {}) {
  const { origin } = await site(routes);
  return reportOf((all) => crawl(origin, all), { retries: 0, ...options });
}

test('each card leads with the problem that explains the others, and says what to do in its case', async () => {
  const traffic = join(folder({ 't.csv': 'Page,Clicks\n/lost,9' }), 't.csv');
  const home = links('http://', '/error', '/?p=7&preview=true', '/Men%C3%BC.pdf', '/caf%c3%a9');
  const routes = { '/': home, '/error': answer(500), '/Menu%CC%88.pdf': 'PDF', '/caf%c3%a9': 'Café' };
  const { jobs } = await open(await crawled(routes, { traffic }), '#jobs');
  const card = (text) => jobs.filter({ has: jobs.page().locator('.before', { hasText: text }) });
  const todo = (text) => card(text).locator('.todo').innerText();
  expect(await todo('not a valid host')).toMatch(/^The address was never filled in/);
  expect(await todo('/error')).toBe('The page it leads to is broken; tell a developer or remove the link.');
  expect(await todo('/lost')).toBe('People still arrive here; ask for a redirect.');
  expect(await card('preview').locator('h3').innerText()).toBe('Link to an editing or preview screen');
  expect(await card('Men%C3').innerText()).toContain('its accents are stored in another way');
  expect(await card('caf%c3').innerText()).toContain('for developers');
});

test('what a client reads first has no flag, code or class, and the details keep them', async () => {
  const { page } = await open(await demoReport({ max_pages: 6 }));
  expect(await page.locator('h1').innerText()).toMatch(/^Only \d+ of \d+ pages were checked$/);
  for (const view of ['causes', 'jobs', 'rules']) {
    await page.locator(`[data-view=${view}]`).click();
    const text = await page.locator('.hero, .charts, .view:not([hidden]) article').allInnerTexts();
    expect(text.join(), view).not.toMatch(/--[a-z]|invalid_characters|C3 Standard|standards-compliant/);
  }
  expect(await page.locator('#rules').textContent()).toMatch(/standards-compliant[^]*C3 Standard/);
});

test('unrelated links with one kind of mistake each have their own Copy and Done', async () => {
  const home = `${links('/a b.pdf', 'tel:+49 221 1234')}<img src="/c d.jpg">`;
  const { jobs } = await open(
    await crawled({
      '/': home,
      '/a%20b.pdf': 'PDF',
      '/c%20d.jpg': answer(200, { 'content-type': 'image/jpeg' }),
    }),
  );
  const card = jobs.filter({ hasText: 'Character not allowed' });
  expect([await card.getByText('Copy').count(), await card.getByLabel('Done').count()]).toEqual([3, 3]);
  await card.getByLabel('Done').first().check();
  expect(await card.locator(':checked').count()).toBe(1);
});

test('a tick covers only the places that its card showed', async () => {
  const { page, jobs } = await open(await crawled(PLACES), '#jobs?q=imprint&severity=minor&audience=content');
  await jobs.getByLabel('Done').check();
  await page.getByLabel('For', { exact: true }).selectOption('');
  expect(await jobs.getByLabel('Done').isChecked()).toBe(false);
  await page.getByLabel('Status', { exact: true }).selectOption('done');
  expect(await jobs.locator('.where').innerText()).toBe('The link “who we are” on Summer');
});

test('a ticked card stays in a list of open ones, keeps the focus, and can be unticked', async () => {
  const { page, jobs } = await open(await crawled(PLACES), '#jobs?status=open');
  const [before, box] = [await jobs.count(), jobs.first().getByLabel('Done')];
  await box.dblclick();
  expect(await page.locator('.job :checked').count()).toBe(0);
  await box.press('Space');
  expect([await jobs.count(), await page.locator('.job :checked:focus').count()]).toEqual([before, 1]);
  await page.locator('[data-view=jobs]').click();
  expect(await jobs.count()).toBe(before - 1);
});

test('copying a faulty URL gives the URL, and copying a quotation gives its source too', async () => {
  const { page, jobs } = await open(await demoReport(), '#jobs?q=Prices');
  await jobs.locator('.before code').selectText();
  await page.keyboard.press('ControlOrMeta+C');
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe('/files/price list.pdf');
  await jobs.locator('summary').click();
  await jobs.locator('blockquote button').first().click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toMatch(
    /^“A URI is .*” \(RFC 3986.*: https:.*\)$/,
  );
});
