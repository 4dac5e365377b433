import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { pathOf } from '../support/index.js';
import { requestsTo, WIKI, WORDPRESS } from './sites.js';

test.each([
  { cms: WORDPRESS, page: '/intern/' },
  { cms: WIKI, page: '/wiki/Intern:Dienstplan' },
])('login audits the private pages of $cms.name, and changes nothing', async ({ cms, page }) => {
  const [content, earlier] = [cms.content(), requestsTo(cms).length];
  const { findings, run } = await crawl(cms.origin + cms.secret.path, {
    login: cms.login,
    max_depth: 2,
    include: ['/intern/**', '/wiki/Intern:*', '/w/images/**'],
  });
  expect(run.untrusted).toEqual([]);
  expect(
    findings.filter(({ code }) => code === 'broken_link').map((finding) => pathOf(finding.page)),
  ).toContain(page);
  expect(
    requestsTo(cms)
      .slice(earlier)
      .filter((request) => request.startsWith('POST')),
  ).toHaveLength(1);
  expect(cms.content()).toBe(content);
});

test.each(['/wiki/Intern:Start', '/'])("expired cookies at the wiki's %s are exit 3", async (path) => {
  const { run } = await crawl(WIKI.origin + path, {
    headers: { cookie: 'wiki_session=expired' },
    max_pages: 100,
  });
  expect([run.exit_code, run.untrusted.join()]).toEqual([3, expect.stringContaining('asks to log in')]);
});
