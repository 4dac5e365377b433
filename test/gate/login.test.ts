import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, links, redirect, site, urlsWith } from '../support/index.js';
import { club, login } from './club.js';

test('a noindex page whose logout link has a way back is no wall', async () => {
  const member = `<meta name=robots content=noindex>${links('/', '/signin?action=logout&redirect_to=%2Freply')}`;
  const { origin } = await site({ '/': links('/reply'), '/reply': member });
  const { summary } = await crawl(origin, { headers: { cookie: 'sid=1' } });
  expect([summary.pages_checked, summary.pages_failed]).toEqual([2, 0]);
});

test('a login that fails leaves no crawl to continue', async () => {
  const { run } = await crawl((await club()).origin, {
    login: { ...login, fields: { user: 'ann', pass: 'wrong' } },
  });
  expect([run.exit_code, run.state]).toEqual([3, undefined]);
});

test.each([true, false])(
  'the form is sent once, with its hidden fields, and private pages are audited (%#)',
  async (greets) => {
    const served = await club({ greets });
    const report = await crawl(served.origin, { login });
    expect([urlsWith(report, 'invalid_characters').length, served.posts(), report.run.exit_code]).toEqual([
      30, 1, 1,
    ]);
    expect(JSON.stringify(report)).not.toMatch(/sesame|session0secret/);
    expect(served.paths()).not.toContain('/logout');
  },
);

test.each([
  { shutOut: redirect('/signin', 302), greets: true },
  { shutOut: redirect('/signin', 302), greets: false },
  { shutOut: answer(401), greets: false },
  { shutOut: answer(403), greets: true },
])('a session that ends is renewed (%#)', async (settings) => {
  const served = await club({ pagesPerSession: 12, ...settings });
  const report = await crawl(served.origin, { login });
  expect([urlsWith(report, 'invalid_characters').length, served.posts()]).toEqual([30, 3]);
});

test('pages that were hidden behind a 404 when the session had ended are asked for again', async () => {
  const report = await crawl((await club({ pagesPerSession: 20, shutOut: answer(404) })).origin, {
    login,
    exclude: ['/boss'],
  });
  expect([urlsWith(report, 'invalid_characters').length, urlsWith(report, 'broken_link')]).toEqual([
    30,
    ['/gone'],
  ]);
});

test.each([
  [{ ...login, fields: { user: 'ann', pass: 'wrong' } }, 'showed the form again'],
  [{ ...login, fields: { name: 'ann' } }, 'has no form with the fields name. It has: q, user, pass, go'],
  [{ ...login, url: '/nowhere' }, 'answered 404'],
])('a login that fails is exit 3, with the cause (%#)', async (wrong, cause) => {
  const { run } = await crawl((await club()).origin, { login: wrong });
  expect([run.exit_code, run.untrusted]).toEqual([3, [expect.stringContaining(cause)]]);
});

test('the password goes to the start origin only', async () => {
  const other = await site({});
  const { origin } = await club({ action: `${other.origin}/signin` });
  expect((await crawl(origin, { login })).run.untrusted).toEqual([
    expect.stringContaining('not posted to the start origin'),
  ]);
  await expect(crawl(origin, { login: { ...login, url: `${other.origin}/signin` } })).rejects.toThrow(
    "start URL's origin",
  );
  expect(other.requests).toEqual([]);
});

test('a missing page stays a broken link when the session is renewed after the page limit', async () => {
  const report = await crawl((await club({ pagesPerSession: 12 })).origin, { login, max_pages: 20 });
  expect(urlsWith(report, 'broken_link')).toEqual(['/gone']);
});
