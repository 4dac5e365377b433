import { expect, test } from 'vitest';
import { audited, pathOf } from '../support/index.js';
import { requestsTo, WIKI, WORDPRESS } from './sites.js';

async function crawled(cms) {
  const earlier = requestsTo(cms).length;
  const { report } = await audited(['crawl', cms.origin]);
  const faults = report.findings.filter(({ severity }) => severity !== 'info');
  return { report, faults, requests: requestsTo(cms).length - earlier };
}

test('WordPress ends soon, with the faults that were planted in it', async () => {
  const { report, requests } = await crawled(WORDPRESS);
  expect(requests).toBeLessThan(750);
  const codes = `invalid_characters missing_scheme malformed_scheme unparsable_url stray_punctuation double_encoding invisible_character
    local_address broken_link broken_fragment failing_link editor_link dotless_host pasted_twice wrapped_link invalid_email_address
    empty_link tracking_parameter redirected_link redirect_loop relative_hreflang`;
  expect(Object.keys(report.summary.by_code)).toEqual(expect.arrayContaining(codes.split(/\s+/)));
});

test('the wiki ends soon, and only links that someone can mend are broken', async () => {
  const { faults, requests } = await crawled(WIKI);
  expect(requests).toBeLessThan(1000);
  const broken = faults
    .filter(({ code }) => code === 'broken_link')
    .flatMap(({ occurrences }) => occurrences.map(({ url }) => pathOf(url)));
  expect([...new Set(broken)].sort()).toEqual([
    '/favicon.ico',
    '/w/index.php?title=Fehlende_Seite&action=edit&redlink=1',
    '/wiki/Gelöscht',
    '/wiki/Kaffeewiki:About',
    '/wiki/Kaffeewiki:General_disclaimer',
    '/wiki/Kaffeewiki:Privacy_policy',
  ]);
});
