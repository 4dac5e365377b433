// A large sitemap is read in parts, and a long verdict is stored in pieces. Neither may show.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSitemap } from '../../src/document/extract/sitemap.js';
import { check, crawl } from '../../src/index.js';
import { folder, links, occurrences, site, urlsWith } from '../support/index.js';

const range = (length) => [...Array(length).keys()];

function entry(index, code = 'de') {
  const alternate = (language, path) =>
    `<xhtml:link hreflang="${language}" href="https://example.com/${path}"/>`;
  return `<url>${alternate(code, `de/${index}`)}<loc>https://example.com/en/${index}</loc>${alternate('en', `en/${index}`)}</url>`;
}

test('the parts of a sitemap hold each link once, and no entry is cut in two', () => {
  const { links: first, more } = readSitemap(`<urlset>${range(4000).map((index) => entry(index))}</urlset>`)!;
  const parts = [first, ...more!];
  expect(parts.map(({ length }) => length)).toEqual([5001, 5001, 1998]);
  expect(new Set(parts.flat().map(({ written }) => written.start)).size).toBe(12_000);
  for (const part of parts) {
    const own = new Set(part);
    expect(part.filter((link) => link.role === 'hreflang' && !own.has(link.entry!))).toEqual([]);
  }
});

test('a fault in any part of a sitemap is found at its line', async () => {
  const entries = range(3500).map((index) => entry(index, index === 3400 ? 'jp' : 'de'));
  const root = folder({ 'sitemap.xml': `<urlset>${entries.join('\n')}</urlset>` });
  const report = await check(root, {
    base_url: 'https://example.com/',
    exclude: ['/en/*', '/de/*{1..9}', '/de/*{1..9}0'],
  });
  expect(occurrences(report, 'invalid_hreflang_code')).toMatchObject([{ line: 3401 }]);
  expect(occurrences(report, 'broken_link').map(({ line }) => line)).toEqual(
    range(35).map((index) => 100 * index + 1),
  );
  expect(report.summary.urls_checked).toBe(10_500);
});

test('a crawl follows the last part of a sitemap, and points at its dead entry', async () => {
  const lines = [...range(5200).map((index) => `ORIGIN/old/${index}`), 'ORIGIN/last', 'ORIGIN/gone'];
  const served = await site({ '/': links('/'), '/last': links('/'), '/map.txt': lines.join('\n') });
  const report = await crawl(served.origin, { sitemaps: ['/map.txt'], exclude: ['/old/*'] });
  expect(served.paths()).toContain('/last');
  expect(occurrences(report, 'broken_link')).toMatchObject([{ line: 5202, url: `${served.origin}/gone` }]);
});

test('thousands of faults on one page are all reported, in order and each with its own note', async () => {
  const faulty = range(4500).map(
    (index) => `https://other.example/${index}${index % 1000 === 999 ? '|' : ' '}a`,
  );
  const dead = range(2100).map((index) => `#gone${index}`);
  const habit = range(2100).map((index) => `/?${index}%c3%a9`);
  const { origin } = await site({ '/': links('/', ...faulty, ...dead, ...habit) });
  const file = join(folder(), 'report.json');
  const report = await crawl(origin, { reports: [file], exclude: ['/?*'] });
  expect(occurrences(report, 'invalid_characters').map(({ url, note }) => [url, note])).toEqual(
    faulty.map((url) => [url, url.includes('|') ? '| U+007C' : 'space U+0020']),
  );
  expect(urlsWith(report, 'broken_fragment')).toEqual(dead);
  expect(report.run.hints.join()).toContain('lowercase_hex in 2,100 URLs');
  expect(readFileSync(file, 'utf8')).toContain(JSON.stringify(report.findings[0]));
  expect(JSON.parse(readFileSync(file, 'utf8')).findings).toHaveLength(report.findings.length);
});
