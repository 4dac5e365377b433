import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, audited, folder, links, redirect, server, site, start, urlsWith } from '../support/index.js';
import { testWith } from '../support/programs.js';
import { startRedis } from '../support/redis.js';

const PASSWORD = 'open sesame & more';
const login = { url: '/signin', fields: { user: 'ann', pass: PASSWORD } };
const PRIVATE = Array.from({ length: 30 }, (_, index) => `/private/${index}`);

/** A session ends after `pagesPerSession` private pages. Then those answer with `shutOut`. */
async function club({
  pagesPerSession = Infinity,
  shutOut = redirect('/signin', 302),
  action = '',
  greets = true,
} = {}) {
  const sessions = new Map<string, number>();
  const form = `<form action=/search><input name=q></form><form method=post action="${action}">
    <input type=hidden name=csrf value="a&amp;b"><input name=user><input type=password name=pass><button name=go value=1>Go</button></form>`;
  const served = await server(async (request, response) => {
    const send = (listener) => listener(request, response);
    const id = /sid=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '';
    const isMember = (sessions.get(id) ?? 0) > 0;
    if (request.method === 'POST') {
      const expected = new URLSearchParams({ csrf: 'a&b', user: 'ann', pass: PASSWORD, go: '1' }).toString();
      if ((await text(request)) !== expected || request.headers.cookie !== 'form=1')
        return send(answer(200, {}, form));
      const fresh = `session0secret${sessions.size}`;
      sessions.set(fresh, pagesPerSession);
      return send(answer(303, { location: '/', 'set-cookie': `sid=${fresh}` }));
    }
    if (request.url === '/signin') return send(answer(200, { 'set-cookie': 'form=1' }, form));
    if (request.url === '/')
      return send(
        answer(200, {}, links(...PRIVATE, '/gone', '/boss', ...(isMember && greets ? ['/logout'] : []))),
      );
    if (request.url === '/boss') return send(answer(403));
    if (!PRIVATE.includes(request.url!)) return send(answer(404));
    if (!isMember) return send(shutOut);
    sessions.set(id, sessions.get(id)! - 1);
    send(answer(200, {}, links('/', `https://x.example${request.url}|?s=${id}`)));
  });
  return { ...served, posts: () => served.requests.filter(({ method }) => method === 'POST').length };
}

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

const configured = () => ({
  cwd: folder({
    'crawler.config.yaml': 'login:\n  url: /signin\n  fields:\n    user: ann\n    pass: ${PASSWORD}',
  }),
  env: { PASSWORD },
});

testWith('redis-server')('it works with workers, which never see the password', async () => {
  const [redis, served] = await Promise.all([startRedis(), club({ pagesPerSession: 20 })]);
  onTestFinished(redis.stop);
  const { output } = start(['worker', '--redis', redis.url]);
  await vi.waitUntil(() => output.stderr.includes('Waiting'), 30_000);
  const run = audited(['crawl', served.origin, '--redis', redis.url], configured());
  await vi.waitUntil(() => served.posts() > 0, { timeout: 30_000, interval: 5 });
  const offer = redis.command('get', redis.command('keys', 'hreflint:offer:*'));
  expect([offer.includes('"login"'), offer.includes('sesame')]).toEqual([true, false]);
  expect(urlsWith((await run).report, 'invalid_characters')).toHaveLength(30);
});

testWith('chromium')('it works with --render', async () => {
  const { report } = await audited(
    ['crawl', (await club()).origin, '--render', '--include', '/private/1'],
    configured(),
  );
  expect(urlsWith(report, 'invalid_characters')).toHaveLength(1);
});
