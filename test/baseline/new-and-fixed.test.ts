import { randomBytes, randomInt } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { cases } from '../support/effort.js';
import { answer, folder, links, pathOf, redirect, site, type Routes } from '../support/index.js';

async function gate(routes: Routes, settings = {}) {
  const served = await site(routes);
  const baseline = join(folder(), 'baseline.json');
  const run = (options = {}) => crawl(served.origin, { baseline, ...settings, ...options });
  await run({ update_baseline: true });
  served.requests.length = 0;
  return { run, served, baseline };
}

const urlsOf = (entries) => entries.map(({ url }) => url);
const generated = (html) => (request, response) => answer(200, {}, html(request))(request, response);

test.each([
  ['/blog/2023-annual-report/', '/blog/top-10-green-teas/'],
  ['/item?id=100234', '/item?id=100777'],
  ['/wiki/GreenTea', '/wiki/BlackCoffee'],
  ['/files/prices-2023-01-05.pdf', '/files/prices-2024-11-30.pdf'],
  ['/d/550e8400-e29b-41d4-a716-446655440000/', '/d/6ba7b810-9dad-11d1-80b4-00c04fd430c8/'],
  ['/thumb.jpg?id=100234', '/thumb.jpg?id=100777'],
  ['/uploads/a1b2c3d4e5f60718.jpg', '/uploads/5f3a9c1e7b2d4f60.jpg'],
  ['/hero-TeaHouse.jpg', '/hero-BigStore.jpg'],
  ['https://x.example/a?id=100234&q=a|b', 'https://x.example/a?id=100777&q=a|b'],
])('mending %s does not excuse %s', async (before, after) => {
  const routes = { '/': links(before) };
  const { run } = await gate(routes);
  routes['/'] = links(after);
  expect((await run()).baseline).toMatchObject({ new: 1, known: 0, fixed: [{ url: before }] });
});

test.each([
  ['a random fragment', () => links(`/#s${randomInt(1e9)}`)],
  [
    'a random parameter',
    () => links(`/gone?r=${randomInt(1e9)}`, `https://x.example/?r=${randomInt(1e9)}&a|b`),
  ],
  ['a timestamp as a folder', () => links(`/t/${Math.floor(Date.now() / 1000)}/gone`)],
])('an unchanged site with %s stays green, and a fault beside it is new', async (_name, html) => {
  let added = '';
  const routes = {
    '/': generated(() => links('/a', '/b') + html() + added),
    '/a': generated(html),
    '/b': 'b',
  };
  const { run, served } = await gate(routes);
  expect((await run()).baseline).toMatchObject({ new: 0, fixed: [] });
  expect(served.paths().filter((path) => path === '/b')).toHaveLength(1);
  added = links('/gone?r=1', '/t/1/gone', '/#s1');
  expect((await run()).baseline).toMatchObject({ new: 3, fixed: [] });
});

test('a session in every path, as ASP.NET writes it, stays green, and a mended link there is fixed', async () => {
  const pages = { '': links('about', 'gone'), about: links('lost', 'Price list') };
  const { run, served } = await gate({
    '/': (request, response) => redirect(`/(S(${randomBytes(12).toString('hex')}))/`, 302)(request, response),
    '*': (request, response) => {
      const page = pages[/^\/\(S\(\w+\)\)\/(.*)/.exec(request.url)?.[1]];
      answer(page ? 200 : 404, {}, page)(request, response);
    },
  });
  const unchanged = await run();
  expect([unchanged.run.exit_code, unchanged.baseline]).toMatchObject([
    0,
    { new: 0, fixed: [], not_checked: [] },
  ]);
  expect(new Set(served.paths().filter((path) => path.endsWith('/about'))).size).toBe(1);
  pages.about = links('added', 'Price list');
  expect((await run()).baseline).toMatchObject({ new: 1, fixed: [{ url: expect.stringMatching(/lost$/) }] });
});

test('a box of random articles does not make a broken link volatile', async () => {
  const shown = ['/p/old'];
  const routes = {
    '/': generated(() => links('/all', shown.shift() ?? '/p/real')),
    '/all': links('/'),
    '/p/real': 'x',
  };
  const { run } = await gate(routes);
  shown.push('/p/new');
  expect((await run()).baseline).toMatchObject({ new: 1 });
});

test('two links that differ only in a masked key are two faults', async () => {
  const [first, second] = ['a', 'b'].map((digit) => `/share?key=${`1${digit}`.repeat(20)}`);
  const routes: Routes = { '/': links(first, second), [second]: 'shared' };
  const { run } = await gate(routes, { basic_auth: 'ann:pw' });
  delete routes[second];
  expect((await run({ update_baseline: true })).baseline).toMatchObject({ new: 1, known: 1 });
  expect((await run()).baseline).toMatchObject({ new: 0, known: 2 });
});

test('one entry excuses one asset, in any build', async () => {
  const images = (...hashes) => hashes.map((hash) => `<img src="/assets/logo.${hash}.jpg">`).join('');
  const routes = { '/': images('3f9a1c77', '5d41402a') };
  const { run } = await gate(routes);
  routes['/'] = images('b20e44d1', 'c0ffee12');
  expect((await run()).baseline).toMatchObject({ new: 0, known: 2 });
  routes['/'] += images('0a1b2c3d');
  expect((await run()).baseline).toMatchObject({ new: 1, known: 2 });
});

test('an entry that 0.2 masked further still excuses its URLs, until it is updated', async () => {
  const routes = { '/': '<img src="/t.jpg?id=1"><img src="/t.jpg?id=2">' };
  const { run, baseline } = await gate(routes);
  const findings = [{ code: 'broken_link', url: '/t.jpg?id=*', pages: ['/'] }];
  writeFileSync(
    baseline,
    JSON.stringify({ ...JSON.parse(readFileSync(baseline, 'utf8')), mode: undefined, findings }),
  );
  expect((await run({ update_baseline: true })).baseline).toMatchObject({ new: 0, fixed: [] });
  expect((await run()).baseline).toMatchObject({ new: 0, known: 2 });
});

test('baseline_ignore_parameters covers a value that changes with each release', async () => {
  const routes = { '/': links('/gone?Build=1&id=1') };
  const { run } = await gate(routes);
  routes['/'] = links('/gone?Build=2&id=1', '/gone?Build=2&id=2');
  expect((await run()).baseline).toMatchObject({ new: 2 });
  expect((await run({ baseline_ignore_parameters: ['build'] })).baseline).toMatchObject({ new: 1, known: 1 });
});

test('pages that no link leads to any more are requested, and their answers decide', async () => {
  const routes: Routes = {
    '/': links('/same', '/mended', '/deleted', '/busy', '/a', '/b'),
    '/a': 'a',
    '/b': 'b',
  };
  for (const page of ['/same', '/mended', '/deleted', '/busy']) routes[page] = links(`${page}/gone`);
  const { run } = await gate(routes, { retries: 0, max_failed_percent: 50 });
  Object.assign(routes, {
    '/': links('/a', '/b'),
    '/mended': 'm',
    '/deleted': answer(404),
    '/busy': answer(502),
  });
  const { known, fixed, not_checked } = (await run()).baseline!;
  expect([known, urlsOf(fixed), urlsOf(not_checked)]).toEqual([
    1,
    ['/deleted/gone', '/mended/gone'],
    ['/busy/gone'],
  ]);
});

test('a trap whose links are misspelt is cut at the same place with a baseline', async () => {
  const calendar = (request) => links(`/day?n=${Number(/\d+/.exec(request.url)?.[0] ?? 0) + 1}&a|b`);
  const { run } = await gate({
    '/': generated(calendar),
    '/robots.txt': answer(404),
    '/sitemap.xml': answer(404),
    '*': generated(calendar),
  });
  expect((await run()).baseline).toMatchObject({ new: 0, fixed: [] });
});

test('a rule that went silent for lack of facts has fixed nothing', async () => {
  const sitemap = (...paths) =>
    `<urlset>${paths.map((path) => `<url><loc>ORIGIN${path}</loc></url>`).join('')}</urlset>`;
  const page = (path) => `<link rel=canonical href="ORIGIN${path}">${links('/a', '/b', '/c')} ${path}`;
  const routes: Routes = Object.fromEntries(['/', '/a', '/b', '/c'].map((path) => [path, page(path)]));
  routes['/sitemap.xml'] = sitemap('/', '/a', '/b');
  const { run } = await gate(routes);
  const missing = [{ code: 'missing_from_sitemap', url: '/c' }];
  for (const lesser of [answer(404), sitemap('/')]) {
    routes['/sitemap.xml'] = lesser;
    expect((await run()).baseline).toMatchObject({ fixed: [], not_checked: missing });
  }
  routes['/sitemap.xml'] = sitemap('/', '/a', '/b', '/c');
  expect((await run()).baseline).toMatchObject({ fixed: missing });
});

test('a link that is still a 404 after it was encoded is neither fixed nor new', async () => {
  const routes = { '/': links('/a b', '/c|d', '/e f'), '/e%20f': 'e' };
  const { run } = await gate(routes);
  routes['/'] = links('/a%20b', '/c%7Cd', '/e%20f');
  expect((await run()).baseline).toMatchObject({ new: 0, fixed: [{ url: '/e%20f' }], not_checked: [] });
});

const SCHEMES = [
  (id) => `/blog/top-${id}-teas/`,
  (id) => `/item?id=${100000 + id}`,
  (id) => `/2026/${(id % 12) + 1}/report-2026-01-${id}.html`,
  (id) => `/wiki/GreenTea${id}`,
  (id) => `/d/550e8400-e29b-41d4-a716-${446655440000 + id}`,
];
const pages = fc.array(
  fc.record({
    scheme: fc.constantFrom(...SCHEMES),
    change: fc.constantFrom('none', 'added', 'removed', 'unlinked', 'deeper'),
    faults: fc.array(
      fc.record({
        scheme: fc.constantFrom(...SCHEMES),
        isExternal: fc.boolean(),
        change: fc.constantFrom('none', 'added', 'mended'),
      }),
      { maxLength: 4 },
    ),
  }),
  { minLength: 4, maxLength: 10 },
);

test('after any change of a site, every added fault is new and no fault that remains is fixed', async () => {
  const property = fc.asyncProperty(pages, fc.constantFrom(undefined, 2), async (drawn, max_depth) => {
    let id = 0;
    const model = drawn.map((page) => ({
      ...page,
      path: page.scheme(++id),
      faults: page.faults.map((fault) => ({
        change: page.change === 'added' && fault.change === 'none' ? 'added' : fault.change,
        url: fault.isExternal ? `https://x.example${fault.scheme(++id)}|` : fault.scheme(++id),
      })),
    }));
    const routes: Routes = {};
    const build = (isLater) => {
      const [absentPage, absentFault] = isLater ? ['removed', 'mended'] : ['added', 'added'];
      const pathsOf = (...changes) =>
        model.filter(({ change }) => changes.includes(change)).map(({ path }) => path);
      routes['/'] = links(
        '/one',
        ...(isLater ? pathsOf('none', 'added') : pathsOf('none', 'removed', 'unlinked', 'deeper')),
      );
      routes['/one'] = `One ${links('/two')}`;
      routes['/two'] = `Two ${links(...(isLater ? pathsOf('deeper') : []))}`;
      for (const { path, change, faults } of model) {
        const html = `<title>${path}</title>${links('/', ...urlsOf(faults.filter((fault) => fault.change !== absentFault)))}`;
        routes[path] = change === absentPage ? answer(404) : answer(200, {}, html);
      }
    };
    build(false);
    const { run } = await gate(routes, { max_depth, limits: { family_sample: 0 } });
    build(true);
    const report = await run();

    const read = report.pages.filter(({ outcome }) => outcome === 'checked').map(({ url }) => pathOf(url));
    const faultsOn = (holds, ...changes) =>
      urlsOf(
        model.filter(holds).flatMap(({ faults }) => faults.filter(({ change }) => changes.includes(change))),
      );
    const marked = (mark) =>
      report.findings.flatMap(({ occurrences }) =>
        urlsOf(occurrences.filter(({ baseline }) => baseline === mark)),
      );
    const isReachable = ({ change, path }) =>
      change === 'none' ||
      change === 'added' ||
      (max_depth ? false : change === 'deeper' || read.includes(path));
    expect(marked('new')).toEqual(expect.arrayContaining(faultsOn(isReachable, 'added')));
    const remaining = faultsOn(({ change }) => change !== 'removed', 'none');
    expect(
      [...urlsOf(report.baseline!.fixed), ...marked('new')].filter((url) => remaining.includes(url)),
    ).toEqual([]);
  });
  await fc.assert(property, { seed: 28, numRuns: cases(15), endOnFailure: true });
});
