import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { check, crawl, list } from '../../src/index.js';
import { folder, links } from '../support/index.js';
import { findProgram, testWith } from '../support/programs.js';
import { serveFolder } from '../support/servers.js';

const test = testWith('chromium');
let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

async function reportOf(run, options = {}) {
  const file = join(folder(), 'report.html');
  await run({ reports: [file], ...options });
  return file;
}

async function demoReport(options = {}) {
  const demo = await serveFolder('test/sites/demo');
  onTestFinished(demo.close);
  return reportOf((all) => crawl(demo.origin, all), options);
}

async function open(file, hash = '', options = {}) {
  browser ??= chromium.launch({ executablePath: findProgram('chromium') });
  const context = await (
    await browser
  ).newContext({ permissions: ['clipboard-read', 'clipboard-write'], offline: true, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const incidents: string[] = [];
  page.on('request', (request) => request.url().startsWith('file:') || incidents.push(request.url()));
  page.on('pageerror', (error) => incidents.push(error.message));
  page.on('console', (message) => incidents.push(message.text()));
  await page.goto(pathToFileURL(file) + hash);
  return { page, incidents, jobs: page.locator('#jobs article') };
}

test('a footer link is one job that says what to paste, and can be copied and ticked off', async () => {
  const { page, jobs, incidents } = await open(await demoReport());
  expect(await page.locator('h1').innerText()).toBe('12 links need fixing');
  const job = jobs.filter({ hasText: '“Prices”' });
  expect(await job.innerText()).toMatch(
    /Template, for developers[^]*in the footer of Loose-leaf tea[^]*11 more pages[^]*Safe/,
  );
  expect(await job.locator('.before mark').innerText()).toBe('space');
  await job.getByRole('button', { name: 'Copy' }).click();
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe('/files/price%20list.pdf');

  await job.getByLabel('Done').press('Space');
  await page.reload();
  await page.getByLabel('Status').selectOption('done');
  expect(await jobs.allInnerTexts()).toEqual([expect.stringContaining('Prices')]);
  expect(incidents).toEqual([]);
});

test('bars and the search filter the list, the address keeps the view, and the export follows it', async () => {
  const file = await demoReport();
  const { page, jobs } = await open(file);
  await page.locator('[data-bar]', { hasText: 'Major' }).press('Enter');
  expect(await jobs.count()).toBe(5);
  await page.getByLabel('Search').fill('autumn');
  expect(await page.evaluate('location.hash')).toBe('#jobs?q=autumn&severity=major');

  const shared = await open(file, await page.evaluate('location.hash'));
  expect(await shared.jobs.count()).toBe(1);
  const [download] = await Promise.all([
    shared.page.waitForEvent('download'),
    shared.page.getByText('Export CSV').click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\r\n'),
  ).toEqual([expect.stringContaining('Change to'), expect.stringContaining('/blog/autumn.html')]);

  await page.goto(`${pathToFileURL(file)}#pages?q=About`);
  await page.getByRole('link', { name: '2 URLs' }).click();
  expect(await jobs.count()).toBe(2);
});

test('it is readable without JavaScript', async () => {
  const { page, jobs } = await open(await demoReport(), '', { javaScriptEnabled: false });
  expect(await jobs.count()).toBe(17);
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
  for (const view of ['jobs', 'pages', 'rules', 'variants', 'unchecked']) {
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
  const { page, jobs } = await open(file);
  expect(await page.locator('#jobs .cut').allInnerTexts()).toContain(
    '80,000 more occurrences did not fit in this file. The JSON report has all.',
  );
  await page.getByText('Show more').click();
  expect(await jobs.count()).toBe(250);
});
