import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { folder, hreflint, links, occurrences, redirect, site, urlsWith } from '../support/index.js';
import { prose } from '../support/prose.js';

const variantCodes = ({ summary }) =>
  Object.keys(summary.by_code).filter((code) => code.endsWith('_variants'));
const crawled = async (routes) => crawl((await site({ '/': links('/Tea', '/tea/'), ...routes })).origin);

test('spellings with the same content are duplicates, and the declared canonical or redirect leads', async () => {
  const report = await crawled({ '/Tea': links('/tea/'), '/tea/': links('/tea/'), '/tea': redirect('/Tea') });
  expect(occurrences(report, 'duplicate_variants')).toMatchObject([
    { url: '/Tea', suggestion: { url: '/tea/', status: 200 } },
  ]);
  const { variant_groups } = await crawled({
    '/': links('/Tea', '/tea/', '/tea'),
    '/Tea': links('/tea/'),
    '/tea/': links('/tea/'),
    '/tea': redirect('/Tea'),
  });
  expect(variant_groups).toMatchObject([
    { level: 'loose', canonical: expect.stringMatching(/\/Tea$/), total: 4 },
  ]);
  expect(variant_groups[0].variants[0]).toMatchObject({
    differs_by: ['letter case', 'trailing slash'],
    linked_from: [expect.any(String), expect.any(String)],
  });
});

const CANONICAL = '<link rel=canonical href="ORIGIN/tea/">';

test.each([
  ['a common canonical', { '/Tea': CANONICAL, '/tea/': CANONICAL }, []],
  ['a redirect', { '/Tea': redirect('/tea/'), '/tea/': '' }, []],
  ['other content', { '/Tea': '<title>A</title>', '/tea/': '<title>B</title>' }, []],
  [
    'one title on other words',
    { '/Tea': '<title>A</title>one', '/tea/': '<title>A</title>two' },
    ['similar_variants'],
  ],
  ['no answer', { '/robots.txt': 'User-agent: hreflint\nDisallow: /Tea', '/tea/': '' }, ['similar_variants']],
])('with %s, the variant codes are as expected', async (_name, routes, codes) => {
  expect(variantCodes(await crawled(routes))).toEqual(codes);
});

test('a broken link is pointed at the spelling that exists', async () => {
  expect(occurrences(await crawled({ '/tea/': '' }), 'broken_link')).toMatchObject([
    { url: '/Tea', suggestion: { url: '/tea/', status: 200 } },
  ]);
});

test('in a folder, encodings of one URL are equivalent, and what a browser sends alike is one spelling', async () => {
  const report = await check(
    folder({ 'index.html': links('café.html', './caf%C3%A9.html#a', 'caf%c3%a9.html'), 'café.html': '' }),
  );
  expect([variantCodes(report), urlsWith(report, 'equivalent_variants')]).toEqual([
    ['equivalent_variants'],
    ['caf%c3%a9.html'],
  ]);
});

test('a review suggestion is requested once, within robots.txt, and withdrawn on 404', async () => {
  const page = links('/a%2520b', '/gone%2520b', '/private%2520b');
  const served = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': page + links('/2'),
    '/2': page,
    '/a%20b': '',
  });
  const report = await crawl(served.origin);
  expect(
    occurrences(report, 'double_encoding')
      .slice(0, 3)
      .map(({ suggestion }) => suggestion),
  ).toEqual([
    { url: '/a%20b', safety: 'review', status: 200 },
    undefined,
    { url: '/private%20b', safety: 'review' },
  ]);
  expect(
    served
      .paths()
      .filter((path) => path.includes('%20'))
      .sort(),
  ).toEqual(['/a%20b', '/gone%20b']);
});

test('traffic ranks the findings', async () => {
  const { origin } = await site({
    '/': links('/a', '/b/', '/B', '#quiet link'),
    '/a': links('#quiet link'),
    '/b/': links('#busy|link'),
    '/B': links('#busy|link'),
  });
  const cwd = folder({ 'ga.csv': 'Page,Views\nhttps://example.com/b/?utm_source=x,900\n/B,100\n/a,5\n' });
  const { stdout } = await hreflint(['crawl', origin, '--traffic', 'ga.csv'], { cwd });
  expect(stdout).toMatch(/traffic 1,000\n.*#busy\|link[^]*traffic 5\n.*#quiet link/);
});

test('two spellings are duplicates whether or not the time in their markup is the same', async () => {
  const page = (time) => `${prose(1)}<input type=hidden value=${time}>`;
  const { origin } = await site({
    '/': links('/tea', '/Tea'),
    '/tea': page(1798552032),
    '/Tea': page(1798552033),
  });
  expect(urlsWith(await crawl(origin), 'duplicate_variants')).toEqual(['/Tea']);
});
