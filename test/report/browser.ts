import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { crawl } from '../../src/index.js';
import { folder } from '../support/index.js';
import { findProgram, testWith } from '../support/programs.js';
import { serveFolder } from '../support/servers.js';

let browser: Promise<Browser> | undefined;

/** Returns `test` for a file that uses the browser, and closes the browser after that file. */
export function testWithBrowser() {
  afterAll(async () => {
    await (await browser)?.close();
    browser = undefined;
  });
  return testWith('chromium');
}

export async function reportOf(run, options = {}) {
  const file = join(folder(), 'report.html');
  await run({ reports: [file], ...options });
  return file;
}

export async function demoReport(options = {}) {
  const demo = await serveFolder('test/sites/demo');
  onTestFinished(demo.close);
  return reportOf((all) => crawl(demo.origin, all), options);
}

export async function open(file, hash = '', options = {}) {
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
  return { page, incidents, jobs: page.locator('.view:not([hidden]) article') };
}

/** Clicks "Export CSV", and returns the file's rows as objects. */
export async function exported(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export CSV' }).click(),
  ]);
  return parse(readFileSync(await download.path()), { columns: true, bom: true }) as Record<string, string>[];
}
