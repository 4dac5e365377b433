import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { matcherFor } from '../../src/uri/pattern.js';
import { answer, folder, links, occurrences, outcomes, pathOf, server, urlsWith } from '../support/index.js';
import { cases } from '../support/effort.js';

const token = () => `${randomBytes(8).toString('hex')}a1`;
const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);
const page = (title, ...urls) => `<title>${title}</title><h1>${title}</h1>${links(...urls)}`;

/** `pageAt` gives a page's HTML, or nothing for a 404. */
function generated(pageAt: (url: URL) => string | false | undefined, delay = () => 0) {
  return server((request, response) => {
    const html =
      !/^\/(?:robots\.txt|sitemap\.xml)$/.test(request.url!) && pageAt(new URL(request.url!, 'http://site'));
    const send = () => answer(html ? 200 : 404, {}, html || '')(request, response);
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
  'a catch-all with a token in the path': () => page('Welcome', `/go/${token()}`, `/${token()}/on`),
  'a catch-all with a token in the query': () => page('Welcome', `/a?t=${token()}`, `/b?t=${token()}`),
  'a catch-all in one folder': ({ pathname }) =>
    /^\/(?:$|app\/)/.test(pathname) && page('App', `/app/${token()}`, `/app/${token()}`),
};

test.each(Object.entries(TRAPS))(
  '%s ends within 300 requests, and is named with a pattern that matches it',
  async (name, pageAt) => {
    const served = await generated(pageAt);
    const report = await crawl(served.origin, { max_pages: 400 });
    expect(served.requests.length).toBeLessThan(300);
    const patterns = occurrences(report, 'crawl_trap').map(({ note }) =>
      note!.replace(/: \d+ requested.*/, ''),
    );
    const cut = report.pages.filter(({ outcome }) => outcome === 'skipped').map(({ url }) => url);
    expect(cut.length).toBeGreaterThan(0);
    expect(cut.filter((url) => !matcherFor(patterns)(url))).toEqual([]);
    if (/session/.test(name))
      expect(new Set(report.pages.map(({ title }) => title).filter(Boolean)).size).toBe(41);
  },
);

const SIZE = cases(3200);
const WHOLE: Record<string, (url: URL) => string | false> = {
  'a catalogue behind noindex lists': ({ pathname, searchParams }) => {
    const [id, list] = [searchParams.get('id'), Number(searchParams.get('page') ?? 1)];
    if (pathname === '/') return page('Home', '/list?page=1');
    if (id !== null)
      return page(
        `Product ${id}`,
        '/',
        `/item?id=${(Number(id) * 7 + 1) % SIZE}`,
        `/item?id=${(Number(id) * 13 + 2) % SIZE}`,
      );
    const next = list < SIZE / 20 ? [`/list?page=${list + 1}`] : [];
    return (
      pathname === '/list' &&
      `<meta name=robots content=noindex>${page('List', ...next, ...range(20, 20 * (list - 1)).map((item) => `/item?id=${item}`))}`
    );
  },
  'a wiki that is all index.php?title=': ({ pathname, searchParams }) => {
    const index = Number(searchParams.get('title')?.slice('Article_'.length) ?? 0);
    if (searchParams.has('action'))
      return `<meta name=robots content=noindex>${page(`History ${index}`, `/index.php?title=Article_${index}`)}`;
    const others = [2 * index + 1, 2 * index + 2, index >> 1].filter((other) => other < SIZE);
    return (
      /^\/(?:index\.php)?$/.test(pathname) &&
      page(
        `Article ${index}`,
        ...others.map((other) => `/index.php?title=Article_${other}`),
        `/index.php?title=Article_${index}&action=history`,
      )
    );
  },
};

test.each([
  ['a catalogue behind noindex lists', /id=\d+$|page=\d+$/, SIZE + SIZE / 20],
  ['a wiki that is all index.php?title=', /title=\w+$/, SIZE],
])('%s loses no page', async (name, real, total) => {
  const served = await generated(WHOLE[name]);
  const { pages } = await crawl(served.origin);
  expect(pages.filter(({ url, outcome }) => outcome === 'checked' && real.test(url))).toHaveLength(total);
  expect(served.requests.length).toBeLessThan(total + 50);
});

test.each([42, 58])(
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

test('a sitemap, --follow and the limit each have a family requested, and every link is linted', async () => {
  const days = range(60).map((index) => `/events?month=${month(index)}`);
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
    { follow: ['/events?*month*'] },
    { limits: { family_sample: 0 } },
  ])
    expect(await checked(options)).toBe(60);
});
