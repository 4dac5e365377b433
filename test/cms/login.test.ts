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

const withExpiredCookies = (path) =>
  crawl(WIKI.origin + path, { headers: { cookie: 'wiki_session=expired' }, max_pages: 100 });

test('expired cookies at a private start page are exit 3', async () => {
  const { run } = await withExpiredCookies('/wiki/Intern:Start');
  expect([run.exit_code, run.untrusted.join()]).toEqual([3, expect.stringContaining('a login form instead')]);
});

test('behind a public start page, a link to the login is only a block signal', async () => {
  const { run, pages } = await withExpiredCookies('/');
  const locked = pages.filter(({ url, outcome }) => url.includes('title=Intern:') && outcome === 'checked');
  expect(run.untrusted).toEqual([]);
  expect(locked.map(({ resembles }) => resembles)).toContain('login_prompt');
});
