import { get } from 'node:http';
import { describe, expect } from 'vitest';
import { exportRedirects, verifyRedirects } from '../../src/index.js';
import { pathOf } from '../support/index.js';
import { testWith } from '../support/programs.js';
import { webServer } from '../support/web-servers.js';
import { NEAR_MISSES, PAIRS, planOf } from './awkward-urls.js';

function locationOf(origin, path, host?, headers = {}) {
  return new Promise((resolve, reject) =>
    get(origin, { path, headers: { ...(host && { host }), ...headers } }, (response) =>
      resolve(response.resume().headers.location),
    ).on('error', reject),
  );
}

describe.each([
  { kind: 'nginx', as: 'nginx', program: 'nginx' },
  { kind: 'nginx', as: 'nginx-map', program: 'nginx' },
  { kind: 'caddy', as: 'caddy', program: 'caddy' },
  { kind: 'apache', as: 'apache', program: 'apache2' },
  { kind: 'htaccess', as: 'apache', program: 'apache2' },
] as const)('$as on $kind', ({ kind, as, program }) => {
  const test = testWith(program);

  test('the rules for awkward URLs prove their plan, and catch no near miss', async () => {
    const plan = planOf(PAIRS);
    const { text, rules, hints } = await exportRedirects(plan, { as });
    expect([rules, hints]).toEqual([PAIRS.length, []]);
    const site = await webServer(kind, text);
    const { redirects } = await verifyRedirects(plan, { site });
    expect(redirects!.filter(({ verdict, hops }) => verdict !== 'passed' || hops.length !== 1)).toEqual([]);
    expect(redirects).toHaveLength(PAIRS.length);
    for (const path of NEAR_MISSES) expect(await locationOf(site, path), path).toBeUndefined();
    const others = ['/item?utm_source=a%20b', '/search?q=green+tea', '/p1/a%c3%bcb', '/faq?a=1'];
    expect(await Promise.all(others.map(async (path) => pathOf(await locationOf(site, path))))).toEqual([
      '/new/items?utm_source=a%20b',
      '/new/tea',
      '/new/a%C3%BCb',
      '/new/help#faq',
    ]);
  });

  test('each status is kept, and a chain through a temporary redirect stays one', async () => {
    const plan = planOf([
      ...['302', '307', '308'].map((status) => [`/s${status}`, '/new/a', status]),
      ['/gone', '', '410'],
      ['/gone.php?id=1', '', '410'],
      ['/first', '/s302', '301'],
    ]);
    const { redirects } = await verifyRedirects(plan, {
      site: await webServer(kind, (await exportRedirects(plan, { as })).text),
    });
    expect(
      redirects!.map(({ verdict, hops, status }) =>
        [verdict, ...hops.map((hop) => hop.status), status].join(' '),
      ),
    ).toEqual([
      'passed 302 200',
      'passed 307 200',
      'passed 308 200',
      'passed 410',
      'passed 410',
      'passed 301 302 200',
    ]);
  });

  test('rules for several hosts hold for their own host only', async () => {
    const plan = planOf([
      ['https://a.example/x', 'https://b.example/x'],
      ['https://c.example/x', 'https://b.example/y'],
    ]);
    const site = await webServer(kind, (await exportRedirects(plan, { as })).text);
    expect(
      await Promise.all(
        ['a.example', 'C.example:8080', 'b.example', 'aXexample'].map((host) => locationOf(site, '/x', host)),
      ),
    ).toEqual(['https://b.example/x', 'https://b.example/y', undefined, undefined]);
  });
});

testWith('apache2')('behind a proxy that ends TLS, Apache redirects to https', async () => {
  const site = await webServer(
    'htaccess',
    (await exportRedirects(planOf([['/a', '/b']]), { as: 'apache' })).text,
  );
  expect(await locationOf(site, '/a', 'a.example', { 'x-forwarded-proto': 'https' })).toBe(
    'https://a.example/b',
  );
});
