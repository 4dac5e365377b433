import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { answer, folder, links, occurrences, pathOf, site, urlsWith } from '../support/index.js';
import { prose } from '../support/prose.js';

const NOINDEX = '<meta name=robots content=noindex>';

test('a spelling that a site uses throughout is one note', async () => {
  const paths = Array.from({ length: 12 }, (_, index) => `/caf%c3%a9-${index}`);
  const { origin } = await site({
    '/': links(...paths),
    ...Object.fromEntries(paths.map((path) => [path, path + links(...paths)])),
  });
  const report = await crawl(origin);
  expect([urlsWith(report, 'lowercase_hex'), report.run.hints]).toEqual([
    [paths[0]],
    [expect.stringContaining('lowercase_hex in 12 URLs')],
  ]);
  expect(
    urlsWith(await crawl(origin, { severity: { lowercase_hex: 'minor' } }), 'lowercase_hex'),
  ).toHaveLength(13 * 12);
});

test('advice on an address, and the score, leave out pages that the site sets aside, unless it sets all aside', async () => {
  const routes = {
    '/': links('/a_b', '/c_d', '/e_f', '/gone'),
    '/a_b': `${NOINDEX}a`,
    '/c_d': '<link rel=canonical href=ORIGIN/>',
    '/e_f': 'e',
  };
  const advised = ({ findings }) =>
    findings.filter(({ code }) => code === 'underscore_in_path').map(({ page }) => pathOf(page));
  const report = await crawl((await site(routes)).origin);
  expect([advised(report), report.summary.score]).toEqual([['/e_f'], 87.5]);
  const staging = await crawl(
    (await site({ ...routes, '/': NOINDEX + routes['/'], '/e_f': `${NOINDEX}e` })).origin,
  );
  expect([advised(staging), staging.summary.score]).toEqual([['/a_b', '/c_d', '/e_f'], 93.8]);
});

test("Cloudflare's paths are not requested", async () => {
  const served = await site({
    '/': `${links('/cdn-cgi/l/email-protection#ab')}<script src=/cdn-cgi/scripts/a.js></script>`,
  });
  expect((await crawl(served.origin)).findings).toEqual([]);
  expect(served.paths().join()).not.toContain('cdn-cgi');
});

test('of two spellings that are linked alike, the one in lower case is suggested', async () => {
  const urls = ['/in?to=%2FKontakt%2F', '/in?to=%2Fkontakt%2F'];
  const { origin } = await site({ '/': links(...urls), [urls[0]]: prose(1), [urls[1]]: prose(1) });
  expect(
    occurrences(await crawl(origin), 'duplicate_variants').map(({ url, suggestion }) => [
      url,
      suggestion!.url,
    ]),
  ).toEqual([urls]);
});

test('a broken link suggests the file that differs only in case or Unicode form', async () => {
  const html = `${links('files/katalog.pdf', 'files/Men%C3%BC.pdf')}<img src=files/Logo.PNG>`;
  const real = ['files/Katalog.pdf', 'files/Menu%CC%88.pdf', 'files/logo.png'];
  const { origin } = await site({
    '/': html,
    ...Object.fromEntries(real.map((path) => [`/${path}`, 'file'])),
  });
  const root = folder({
    'index.html': html,
    ...Object.fromEntries(real.map((path) => [decodeURI(path), ''])),
  });
  for (const report of [await crawl(origin), await check(root)])
    expect(occurrences(report, 'broken_link').map(({ suggestion }) => suggestion?.url)).toEqual(real);
});

test('a candidate of srcset that a space broke is one fault, and no broken link', async () => {
  const report = await check(
    folder({ 'a.html': '<img srcset="Team Foto.jpg 60w, b.jpg 2x">', 'Team Foto.jpg': '', 'b.jpg': '' }),
  );
  expect(report.findings).toMatchObject([
    {
      code: 'invalid_characters',
      occurrences: [{ url: 'Team Foto.jpg', suggestion: { url: 'Team%20Foto.jpg' } }],
    },
  ]);
});

test('sitemaps are found under the start folder and in a link', async () => {
  const urlset = (path) => `<urlset><url><loc>ORIGIN/docs/${path}</loc></url></urlset>`;
  const served = await site({
    '/docs/': '<link rel=sitemap href=/map.xml>',
    '/docs/sitemap.xml': urlset('a'),
    '/map.xml': urlset('b'),
  });
  await crawl(`${served.origin}/docs/`);
  expect(served.paths()).toEqual(expect.arrayContaining(['/docs/a', '/docs/b']));
});

test('a hint names --map-origin or --base-url', async () => {
  const sitemap = '<urlset><url><loc>https://www.example.com/a</loc></url></urlset>';
  const { origin } = await site({ '/': answer(200, {}, 'Home'), '/sitemap.xml': sitemap });
  expect((await crawl(origin)).run.hints).toEqual([
    expect.stringContaining(`--map-origin https://www.example.com=${origin}`),
  ]);
  const root = folder({
    'sitemap.xml': sitemap,
    'index.html': links('/docs/a', '/docs/b', '/docs/'),
    'a.html': '',
    'b.html': '',
  });
  expect((await check(root)).run.hints).toEqual([
    expect.stringContaining('without /docs'),
    expect.stringContaining('--base-url https://www.example.com/'),
  ]);
});
