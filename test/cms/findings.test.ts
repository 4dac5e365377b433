import { expect, test } from 'vitest';
import { audited, pathOf, urlsWith } from '../support/index.js';
import { requestsTo, WIKI, WORDPRESS } from './sites.js';

async function crawled(cms) {
  const earlier = requestsTo(cms).length;
  const { report } = await audited(['crawl', cms.origin]);
  const faults = report.findings.filter(({ severity }) => severity !== 'info');
  return { report, faults, requests: requestsTo(cms).length - earlier };
}

test('WordPress ends soon, with the faults that were planted in it', async () => {
  const { report, requests } = await crawled(WORDPRESS);
  expect(requests).toBeLessThan(1000);
  const codes = `invalid_characters missing_scheme malformed_scheme unparsable_url stray_punctuation double_encoding invisible_character
    local_address broken_link broken_fragment failing_link editor_link dotless_host pasted_twice wrapped_link invalid_email_address
    empty_link tracking_parameter redirected_link redirect_loop relative_hreflang link_to_non_canonical redirect_chain`;
  expect(Object.keys(report.summary.by_code)).toEqual(expect.arrayContaining(codes.split(/\s+/)));

  const pagesWith = (code) =>
    report.findings.filter((finding) => finding.code === code).map(({ page }) => pathOf(page));
  const named = (code) => urlsWith(report, code).map(pathOf).sort();
  expect(pagesWith('unsuitable_canonical')).toEqual([
    '/canonical-chain/',
    '/canonical-to-302/',
    '/canonical-to-noindex/',
    '/canonical-to-redirect/',
  ]);
  expect(['invalid_hreflang_code', 'hreflang_no_return', 'unsuitable_hreflang'].map(named)).toEqual([
    ['/uk/'],
    ['/ja/'],
    ['/ja', '/uk/'],
  ]);
  expect(named('unsuitable_sitemap_url').filter((path) => !path.startsWith('/canonical-'))).toEqual([
    '/non-canonical/',
    '/sitemap-redirected',
    '/uk/',
  ]);
  expect([pagesWith('orphan_page'), pagesWith('missing_from_sitemap')]).toEqual([
    ['/nicht-gefunden/', '/orphan/', '/sample-page/'],
    ['/not-in-sitemap/', '/sitemap-missing/'],
  ]);
});

test('each row of a plan for WordPress gets the code that was planted', async () => {
  const expected = {
    '/alt/gut/': '',
    ...Object.fromEntries(
      ['falsch', 'startseite', 'noindex', 'soft-404'].map((name) => [
        `/alt/${name}/`,
        'redirect_wrong_target',
      ]),
    ),
    '/alt/temporaer/': 'redirect_temporary',
    '/alt/kette/': 'redirect_chain',
    '/alt/schleife/': 'redirect_loop',
    '/alt/tot/': 'broken_link',
    '/alt/vergessen/': 'redirect_missing',
    '/kontakt/': 'redirect_missing',
  };
  const input = Object.keys(expected)
    .map((from) => `${from},/shop/`)
    .join('\n');
  const { report } = await audited(['redirects', 'verify', '-', '--site', WORDPRESS.origin], { input });
  expect(
    Object.fromEntries(
      report.redirects!.map(({ from, problems }) => [pathOf(from), problems.map(({ code }) => code).join()]),
    ),
  ).toEqual(expected);
});

test('the wiki ends soon, and only links that someone can mend are broken', async () => {
  const { faults, requests } = await crawled(WIKI);
  expect(requests).toBeLessThan(2000);
  const broken = faults
    .filter(({ code }) => code === 'broken_link')
    .flatMap(({ occurrences }) => occurrences.map(({ url }) => pathOf(url)));
  expect([...new Set(broken)].sort()).toEqual([
    '/favicon.ico',
    '/w/COPYING',
    '/w/index.php?title=Fehlende_Seite&action=edit&redlink=1',
    '/w/rest.php',
    '/wiki/$1',
    '/wiki/Gelöscht',
    '/wiki/Help:Group_rights',
    '/wiki/Kaffeewiki:About',
    '/wiki/Kaffeewiki:General_disclaimer',
    '/wiki/Kaffeewiki:Privacy_policy',
  ]);
});
