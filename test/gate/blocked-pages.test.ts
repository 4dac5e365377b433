import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import {
  answer,
  folder,
  links,
  outcomes,
  redirect,
  routed,
  server,
  site,
  type Routes,
} from '../support/index.js';
import { prose } from '../support/prose.js';
import { LOGIN, STAND_INS } from './stand-ins.js';

const NUMBERS = Array.from({ length: 100 }, (_, index) => index);
const pageOf = (index) => `<title>Page ${index}</title>${links('/', `https://x.example/${index}|a`)}`;

/** 100 pages with a fault each. `wall` stands in for the first `walled` of them. */
async function staging() {
  const state = { wall: STAND_INS.empty, walled: 0 };
  const routes: Routes = { '/': links(...NUMBERS.map((index) => `/p${index}`)), '/login': LOGIN };
  for (const index of NUMBERS)
    routes[`/p${index}`] = (request, response) =>
      (index < state.walled ? state.wall : answer(200, {}, pageOf(index)))(request, response);
  const { origin } = await server((request, response) =>
    routed(routes)(Object.assign(request, { url: request.url!.split('?')[0] }), response),
  );
  return { origin, state, baseline: join(folder(), 'baseline.json') };
}

describe.each(Object.entries(STAND_INS))('with %s in place of pages', (_name, wall) => {
  test('nothing is fixed or new, the baseline keeps them, and many are exit 3', async () => {
    const { origin, state, baseline } = await staging();
    await crawl(origin, { baseline, update_baseline: true });
    const written = readFileSync(baseline, 'utf8');

    Object.assign(state, { wall, walled: 40 });
    const { run, summary, baseline: compared } = await crawl(origin, { baseline, update_baseline: true });
    expect([run.exit_code, summary.pages_checked, summary.pages_failed]).toEqual([3, 61, 40]);
    expect(run.untrusted.join()).toMatch(/40 of 101 pages failed.*(?:it is blocked|a bot challenge)/);
    expect([compared!.fixed, compared!.new]).toEqual([[], 0]);

    state.walled = 3;
    expect(readFileSync(baseline, 'utf8')).toBe(written);
    const few = await crawl(origin, { baseline, update_baseline: true });
    expect([few.run.exit_code, few.baseline!.fixed, few.baseline!.not_checked.length]).toEqual([0, [], 3]);
  });
});

test.each(['a login form', 'empty', 'a redirect to a login', 'a JSON error', 'a scripted challenge'])(
  'a version 1 baseline tells %s too',
  async (name) => {
    const { origin, state, baseline } = await staging();
    const findings = NUMBERS.map((index) => ({
      code: 'invalid_characters',
      url: `https://x.example/${index}|a`,
      pages: [`/p${index}`],
    }));
    writeFileSync(baseline, JSON.stringify({ baseline_version: 1, pages_checked: 101, findings }));
    Object.assign(state, { wall: STAND_INS[name], walled: 40 });
    expect(await crawl(origin, { baseline })).toMatchObject({
      run: { exit_code: 3 },
      baseline: { fixed: [], known: 60 },
    });
  },
);

test('a link that leads to a login is normal, unless the crawl has credentials', async () => {
  const { origin, state, baseline } = await staging();
  Object.assign(state, { wall: STAND_INS['a redirect to a login'], walled: 40 });
  expect((await crawl(origin)).run.untrusted).toEqual([]);
  expect((await crawl(origin, { headers: { cookie: 'expired=1' } })).run.exit_code).toBe(3);
  await crawl(origin, { baseline, update_baseline: true });
  expect((await crawl(origin, { baseline })).run.exit_code).toBe(0);
});

test.each(['a 202 challenge', 'a marked challenge', 'a scripted challenge'])(
  'a site that is all %s is exit 3',
  async (name) => {
    const { origin } = await site({ '/robots.txt': answer(404), '*': STAND_INS[name] });
    expect((await crawl(origin)).run.exit_code).toBe(3);
  },
);

test('expired cookies are exit 3 where the site only asks to log in', async () => {
  const { origin } = await server((request, response) => {
    const route = {
      '/private': STAND_INS['an invitation to log in'],
      '/login': answer(200, {}, LOGIN),
      '/': answer(200, {}, links('/private')),
    };
    (route[request.url!.split('?')[0]] ?? answer(404))(request, response);
  });
  const { run } = await crawl(`${origin}/private`, { headers: { cookie: 'expired=1' } });
  expect([run.exit_code, run.untrusted.join()]).toEqual([3, expect.stringContaining('a login form')]);
  expect((await crawl(origin)).run.untrusted).toEqual([]);
});

test('a crawl that is continued with fresh credentials tries its 401s and walls again', async () => {
  const abort = new AbortController();
  const locked = (wall) => (request, response) =>
    (request.headers.cookie === 'key=fresh' ? answer(200, {}, links('/')) : wall)(request, response);
  const { origin } = await site({
    '/': links('/a', '/b', '/c'),
    '/a': locked(answer(401)),
    '/b': locked(redirect('/login', 302)),
    '/c': links('/d'),
    '/login': LOGIN.replace(/<a .*/, ''),
    '/d': (request, response) => (abort.signal.aborted ? answer(200)(request, response) : abort.abort()),
  });
  const state = join(folder(), 'state.db');
  await crawl(origin, { state, signal: abort.signal });
  const report = await crawl(origin, { state, headers: { cookie: 'key=fresh' } });
  expect(outcomes(report)).toMatchObject({ '/a': 'checked', '/b': 'checked', '/d': 'checked' });
});

const BOX = '<div><form><input name=u><input type=password name=p></form></div>';

test.each([
  ['share a title', (index) => `<title>Shop</title>${prose(index)}${links('/')}`, 8],
  ['get a login box', (index) => `${BOX}${prose(index)}${links('/')}`, 8],
  ['get a profile form', (index) => `${prose(index)}${BOX}${links('/')}`, 1],
  ['are sold out', () => redirect('/p7', 302), 2],
])('pages that now %s are ordinary, and the baseline accepts them', async (_name, changed, total) => {
  const routes: Routes = {
    '/': `<title>Shop</title>${links(...NUMBERS.slice(0, 8).map((index) => `/p${index}`))}`,
  };
  for (const index of NUMBERS.slice(0, 8)) routes[`/p${index}`] = prose(index) + pageOf(index);
  const { origin } = await site(routes);
  const options = { baseline: join(folder(), 'baseline.json'), headers: { cookie: 'sid=1' } };
  await crawl(origin, { ...options, update_baseline: true });
  for (const index of NUMBERS.slice(0, total)) routes[`/p${index}`] = changed(index);
  const { run, summary } = await crawl(origin, { ...options, update_baseline: true });
  expect([run.exit_code, summary.pages_failed]).toEqual([0, 0]);
  expect(await crawl(origin, options)).toMatchObject({
    run: { exit_code: 0 },
    baseline: { not_checked: [] },
  });
});
