import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { matcherFor } from '../../src/uri/pattern.js';
import {
  answer,
  folder,
  hreflint,
  links,
  occurrences,
  outcomes,
  pathOf,
  server,
  urlsWith,
} from '../support/index.js';
import { cases } from '../support/effort.js';
import { prose } from '../support/prose.js';

const token = () => `${randomBytes(8).toString('hex')}a1`;
const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);
const page = (title, ...urls) => `<title>${title}</title><h1>${title}</h1>${links(...urls)}`;

/** `pageAt` gives a page's HTML, or nothing for a 404. */
function generated(pageAt: (url: URL) => string | false | undefined, delay = () => 0) {
  return server((request, response) => {
    const html =
      !/^\/(?:robots\.txt|sitemap\.xml)$/.test(request.url!) && pageAt(new URL(request.url!, 'http://site'));
    const type = request.url!.endsWith('.csv') ? 'text/csv' : 'text/html';
    const send = () => answer(html ? 200 : 404, { 'content-type': type }, html || '')(request, response);
    if (delay()) setTimeout(send, delay());
    else send();
  });
}

const month = (index) =>
  `${2026 + Math.floor(index / 12)}-${String((((index % 12) + 12) % 12) + 1).padStart(2, '0')}`;
const indexOf = (text) => (Number(text.slice(0, 4)) - 2026) * 12 + Number(text.slice(5, 7)) - 1;
const FACETS = ['color', 'size', 'brand', 'price', 'stock', 'style'].flatMap((name) =>
  range(5).map((value) => [name, `${name}${value}`]),
);
const SECTIONS = range(40).map((index) => `/section/${index}`);

const TRAPS: Record<string, (url: URL) => string | false> = {
  'a calendar in the query': ({ pathname, searchParams }) => {
    const now = indexOf(searchParams.get('month') ?? '2026-01');
    return pathname === '/'
      ? page('Home', '/events?month=2026-01')
      : pathname === '/events' &&
          page(`Events ${month(now)}`, `?month=${month(now - 1)}`, `?month=${month(now + 1)}`);
  },
  'a calendar with days, in the path': ({ pathname }) => {
    if (pathname === '/') return page('Home', '/calendar/2026/01');
    const now = indexOf(pathname.slice('/calendar/'.length));
    const at = (index) => `/calendar/${month(index).replace('-', '/')}`;
    return (
      pathname.startsWith('/calendar/2') &&
      page(pathname, at(now - 1), at(now + 1), ...range(28, 1).map((day) => `${at(now)}/${day}`))
    );
  },
  'a list without end': ({ pathname, searchParams }) => {
    const now = Number(searchParams.get('page') ?? 0);
    return pathname === '/' && page(`Nothing on page ${now}`, `/?page=${now + 1}`);
  },
  'additive filters': ({ pathname, searchParams, search }) =>
    pathname === '/'
      ? page('Home', '/shop')
      : pathname === '/shop' &&
        page(
          `Shop ${search}`,
          '/',
          ...FACETS.filter(([name]) => !searchParams.has(name)).map(
            (pair) => `/shop?${new URLSearchParams([...searchParams, pair])}`,
          ),
        ),
  'filters in one list': ({ pathname, searchParams }) => {
    const chosen = searchParams.get('f')?.split(',') ?? [];
    return (
      pathname === '/' &&
      page(
        `Shop ${chosen}`,
        ...FACETS.filter(([, value]) => !chosen.includes(value)).map(
          ([, value]) => `/?f=${[...chosen, value]}`,
        ),
      )
    );
  },
  'a fresh session id in the query': ({ pathname }) => {
    const id = token();
    return (
      ['/', ...SECTIONS].includes(pathname) && page(pathname, ...SECTIONS.map((path) => `${path}?sid=${id}`))
    );
  },
  'a fresh ;jsessionid': ({ pathname }) => {
    const [id, path] = [token().toUpperCase(), pathname.split(';')[0]];
    return (
      ['/', ...SECTIONS].includes(path) && page(path, ...SECTIONS.map((own) => `${own};jsessionid=${id}`))
    );
  },
  'a nested ?next=': ({ pathname, search }) =>
    /^\/(?:enter|join)?$/.test(pathname) &&
    page(
      `At ${pathname}${search}`,
      ...['enter', 'join'].map((to) => `/${to}?next=${encodeURIComponent(pathname + search)}`),
    ),
  'a table that sorts in any order, and whose rows carry that along': ({
    pathname,
    searchParams,
    search,
  }) => {
    const order = searchParams.get('o')?.split('.') ?? [];
    const sorted = range(6, 1).flatMap((column) =>
      ['', '-'].map(
        (sign) =>
          `/users/?o=${[sign + column, ...order.filter((one) => Math.abs(one) !== column)].join('.')}`,
      ),
    );
    const rows = [1, 2].map((row) => `/users/${row}/?filters=${encodeURIComponent(search)}`);
    if (pathname === '/') return page('Home', '/users/');
    return pathname === '/users/'
      ? page('Select a user', ...sorted, ...rows)
      : /^\/users\/\d\/$/.test(pathname) && page('One user', '/users/');
  },
  'a calendar that prints a request id': ({ pathname }) =>
    /^\/(?:days\/\d+)?$/.test(pathname) &&
    page(`No events. Request id ${randomUUID()}`, `/days/${Number(pathname.slice(6)) + 1}`),
  'years that link only to each other': ({ pathname }) => {
    const year = Number(/^\/events\/(\d+)\/$/.exec(pathname)?.[1]);
    return pathname === '/'
      ? page('Home', '/events/2026/')
      : year > 0 && page(`No events in ${year}`, `../${year - 1}/`, `../${year + 1}/`);
  },
  'each file under each commit': ({ pathname }) => {
    const shaOf = (index) => createHash('sha1').update(String(index)).digest('hex');
    const [, commit, file] = /^\/repo\/(\w+)\/(?:f(\d+)\.md)?$/.exec(pathname) ?? [];
    if (pathname === '/') return page('Home', '/repo/main/');
    const others = range(200).map((index) => `/repo/${shaOf(index)}/f${file}.md`);
    if (file)
      return `${prose(Number(file))}${links(...(commit === 'main' ? others.slice(0, 2) : others), './')}`;
    return commit !== undefined && page('Files', ...range(30).map((index) => `f${index}.md`));
  },
  'an export of each sort order': ({ pathname, searchParams }) => {
    const order = Number(searchParams.get('o') ?? 0);
    const exports = range(20).map((index) => `<a rel=nofollow href="/export/${order}-${index}.csv">CSV</a>`);
    return pathname.endsWith('.csv')
      ? 'a,b'
      : pathname === '/' && page('Table', `/?o=${order + 1}`) + exports.join('');
  },
  'a catch-all with a token in the path': () => page('Welcome', `/go/${token()}`, `/${token()}/on`),
  'a catch-all with a token in the query': () => page('Welcome', `/a?t=${token()}`, `/b?t=${token()}`),
  'a catch-all in one folder': ({ pathname }) =>
    /^\/(?:$|app\/)/.test(pathname) && page('App', `/app/${token()}`, `/app/${token()}`),
};

test.each(Object.entries(TRAPS))('%s ends, and the run says so', async (name, pageAt) => {
  const served = await generated(pageAt);
  const report = await crawl(served.origin, { max_pages: 2000 });
  expect(served.requests.length).toBeLessThan(700);
  expect([report.run.complete, report.summary.left_out_of_traps! > 0]).toEqual([true, true]);
  expect(report.url_patterns!.some(({ left_out }) => left_out > 0)).toBe(true);
  const offered = occurrences(report, 'crawl_trap').flatMap(({ values }) => values!.pattern ?? []);
  expect(report.pages.filter(({ url, has_content }) => has_content && matcherFor(offered)(url))).toEqual([]);
  if (/session/.test(name))
    expect(new Set(report.pages.map(({ title }) => title).filter(Boolean)).size).toBe(41);
});

const NOINDEX = '<meta name=robots content=noindex>';
const canonical = (path) => `<link rel=canonical href="${path}">`;
const LOGIN_BOX = '<div><form><input name=u><input type=password name=p></form></div>';

/** Lists of ten that link to each other, and whose own text is only numbers. */
function listed(size, pathOfPost, pathOfList, { onList = '', onPost = () => '' } = {}) {
  const pages = new Map([['/', `<h1>Welcome to our site</h1>${onPost(-1)}${links(pathOfList(0))}`]]);
  for (const list of range(Math.ceil(size / 10))) {
    const posts = range(Math.min(10, size - list * 10), list * 10);
    const next = list * 10 + 10 < size ? [pathOfList(list + 1)] : [];
    pages.set(pathOfList(list), onList + page(`Page ${list}`, ...next, ...posts.map(pathOfPost)));
    for (const post of posts) pages.set(pathOfPost(post), onPost(post) + prose(post) + links('/'));
  }
  return pages;
}

/** Chains of five pages, of which the home page links only to the first. */
function chained(size, pathOfPost, head = () => '') {
  const pages = new Map([
    ['/', page('Welcome to our site', ...range(size / 5).map((chain) => pathOfPost(chain * 5)))],
  ]);
  for (const post of range(size))
    pages.set(pathOfPost(post), head(post) + prose(post) + links(post % 5 < 4 ? pathOfPost(post + 1) : '/'));
  return pages;
}

const WHOLE: Record<string, (size: number) => Map<string, string>> = {
  'posts behind noindex lists': (size) =>
    listed(
      size,
      (id) => `/post-${id}/`,
      (list) => `/page/${list}/`,
      { onList: NOINDEX },
    ),
  'posts behind noindex, nofollow lists': (size) =>
    listed(
      size,
      (id) => `/index.php?p=${id}`,
      (list) => `/index.php?from=${list}`,
      { onList: '<meta name=robots content="noindex,nofollow">' },
    ),
  'posts behind lists that are canonical to the first': (size) =>
    listed(
      size,
      (id) => `/post-${id}/`,
      (list) => `/page/${list}/`,
      { onList: canonical('/page/0/') },
    ),
  'posts behind noindex lists that the home page links to': (size) => {
    const pages = listed(
      size * 3,
      (id) => `/post-${id}/`,
      (list) => `/archive/${list}`,
      { onList: NOINDEX },
    );
    return pages.set(
      '/',
      pages.get('/') + links(...range((size * 3) / 10).map((list) => `/archive/${list}`)),
    );
  },
  'a forum with a login box on every page': (size) =>
    chained(
      size,
      (id) => `/viewtopic.php?f=2&t=${Math.floor(id / 5)}&start=${(id % 5) * 10}`,
      () => LOGIN_BOX,
    ),
  'products of which the first are sold out': (size) =>
    listed(
      size,
      (id) => `/product.php?id=${id}`,
      (list) => `/list.php?page=${list}`,
      { onPost: (id) => (id >= 0 && id < size / 4 ? NOINDEX : '') },
    ),
  'minutes for each day': (size) =>
    listed(
      size,
      (day) => `/minutes/${new Date(Date.UTC(2020, 0, day + 1)).toISOString().slice(0, 10)}/`,
      (list) => `/minutes/${month(list)}/`,
    ),
  'threads that only next links join': (size) =>
    chained(size, (id) => `/thread/${Math.floor(id / 5)}/page/${id % 5}`),
  'old manuals that are canonical to the latest': (size) =>
    chained(
      size,
      (id) => `/v${Math.floor((id * 4) / size)}/ch${id % (size / 4)}`,
      (id) => canonical(`/v3/ch${id % (size / 4)}`),
    ),
};

async function lostPages(pages: Map<string, string>, traps: (typeof TRAPS)[string][] = []) {
  const served = await generated((url) => {
    const own = pages.get(url.pathname + url.search);
    if (url.pathname === '/' && !url.search)
      return own + links(...traps.flatMap((trap) => /href="([^"]+)"/.exec(trap(url) || '')?.[1] ?? []));
    return own ?? traps.map((trap) => trap(url)).find(Boolean);
  });
  const read = outcomes(await crawl(served.origin));
  return [...pages.keys()].filter((path) => read[path] !== 'checked');
}

test.each(Object.keys(WHOLE))('a site of %s loses no page', async (name) => {
  expect(await lostPages(WHOLE[name](process.env.CI && !/home page/.test(name) ? 5000 : 500))).toEqual([]);
});

test('no page with content is lost, whatever the URLs, the lists and the traps beside them', async () => {
  const scheme = fc.constantFrom(
    (kind, id) => `/${kind}-${id}/`,
    (kind, id) => `/shop?${kind}=${id}`,
    (kind, id) => `/events/${kind}/${2000 + id}/01/`,
    (kind, id) => `/calendar/${kind}${id}`,
    (kind, id) => `/?view=${kind}&id=${id}`,
    (kind, id) => `/users/${kind}:${id}`,
  );
  const head = fc.constantFrom('', NOINDEX, canonical('/'), LOGIN_BOX, '<meta name=robots content=none>');
  const finite = Object.entries(TRAPS).flatMap(([name, trap]) =>
    /catch-all|session/.test(name) ? [] : trap,
  );
  const property = fc.asyncProperty(
    fc.record({
      size: fc.integer({ min: 20, max: 260 }),
      post: scheme,
      list: scheme,
      onList: head,
      onPost: head,
      share: fc.nat(5),
    }),
    fc.subarray(finite, { maxLength: 3 }),
    async ({ size, post, list, onList, onPost, share }, traps) => {
      const pages = listed(
        size,
        (id) => post('post', id),
        (id) => list('list', id),
        {
          onList,
          onPost: (id) => (id >= 0 && id % 5 < share ? onPost : ''),
        },
      );
      expect(await lostPages(pages, traps)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 29, numRuns: cases(24), endOnFailure: true });
});

test('views that the site marks as noindex are only sampled, although real pages link to them', async () => {
  const served = await generated(({ pathname, searchParams }) => {
    const id = Number(searchParams.get('title')?.slice(1) ?? 0);
    if (searchParams.has('action')) return NOINDEX + page('Earlier versions of this page', `/w?title=A${id}`);
    const others = [2 * id + 1, 2 * id + 2]
      .filter((other) => other < 600)
      .map((other) => `/w?title=A${other}`);
    return /^\/w?$/.test(pathname) && prose(id) + links(...others, `/w?title=A${id}&action=history`);
  });
  const report = await crawl(served.origin);
  expect([
    report.pages.filter(({ has_content, noindex }) => has_content && !noindex).length,
    report.summary.left_out_of_traps,
  ]).toEqual([600, 500]);
});

test('a pattern that matches no page with content is offered for blocking', async () => {
  const served = await generated(({ pathname, searchParams }) => {
    const [id, sort] = ['id', 'sort'].map((name) => Number(searchParams.get(name)));
    return (
      /^\/(?:doku.php)?$/.test(pathname) &&
      prose(id) + links('/doku.php?id=1', `/doku.php?id=${id}&sort=${sort + 1}`)
    );
  });
  const { stdout, cwd } = await hreflint(['crawl', served.origin]);
  expect(stdout).toMatch(/Where the requests went[^]*\/doku\.php\?\*[^]*URLs in crawler traps left out/);
  const report = JSON.parse(readFileSync(join(cwd, 'reports/report.json'), 'utf8'));
  expect(occurrences(report, 'crawl_trap')).toMatchObject([{ values: { pattern: '/doku.php?*sort=*' } }]);
});

test.each([20, 70])(
  'the choice does not depend on timing, and holds when a crawl is continued after %i requests',
  async (requests) => {
    const abort = new AbortController();
    let state = 1;
    const slow = await generated(
      (url) => (slow.requests.length === requests && abort.abort(), TRAPS['additive filters'](url)),
      () => (state = (state * 48271) % 2147483647) % 12,
    );
    const expected = outcomes(await crawl((await generated(TRAPS['additive filters'])).origin));
    const options = { state: join(folder(), 'state.db') };
    expect((await crawl(slow.origin, { ...options, signal: abort.signal })).run.complete).toBe(false);
    expect(outcomes(await crawl(slow.origin, options))).toEqual(expected);
    expect(outcomes(await crawl(slow.origin))).toEqual(expected);
  },
);

test('a sitemap, --follow and the limit each have a whole pattern requested, and every link is linted', async () => {
  const days = range(160).map((index) => `/events?month=${month(index)}`);
  const served = await server((request, response) => {
    const index = days.indexOf(request.url!);
    const sitemap = `<urlset>${days.map((day) => `<url><loc>http://${request.headers.host}${day}</loc></url>`).join('')}</urlset>`;
    if (request.url === '/map.xml')
      return answer(200, { 'content-type': 'text/xml' }, sitemap)(request, response);
    const isPage = index >= 0 || request.url === '/';
    answer(isPage ? 200 : 404, {}, page(request.url, `${days[index + 1] ?? '/'}#a b`))(request, response);
  });
  const checked = async (options) =>
    (await crawl(served.origin, options)).pages.filter(
      ({ url, outcome }) => outcome === 'checked' && url.includes('month'),
    ).length;
  const sampled = await crawl(served.origin);
  const [cut] = sampled.pages.filter(({ cause_code }) => cause_code === 'sampled');
  expect(urlsWith(sampled, 'invalid_characters')).toContain(`${pathOf(cut.url)}#a b`);
  expect(sampled.findings.filter(({ code }) => code === 'crawl_trap')).toMatchObject([
    { page: `${served.origin}/`, citations: [{ id: 'google-infinite-calendar' }] },
  ]);
  for (const options of [
    { sitemaps: ['/map.xml'] },
    { follow: ['/events?*'] },
    { limits: { family_sample: 0 } },
  ])
    expect(await checked(options)).toBe(160);
});

test('a run against its own baseline reads no further into a trap', async () => {
  const served = await generated(TRAPS['additive filters']);
  const baseline = join(folder(), 'baseline.json');
  const first = await crawl(served.origin, { baseline, update_baseline: true });
  const second = await crawl(served.origin, { baseline });
  expect(first.summary.by_code.similar_variants).toBeGreaterThan(0);
  expect([second.summary.pages_checked, second.baseline!.new]).toEqual([first.summary.pages_checked, 0]);
});
