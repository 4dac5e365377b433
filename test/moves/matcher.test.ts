import { expect, test } from 'vitest';
import { matchPages } from '../../src/matching/matcher.js';
import { sureMatches } from '../../src/matching/sure-matches.js';

const page = (given) => (typeof given === 'string' ? { url: given } : given);
const OTHERS = ['/', '/about/', '/contact/', '/shop/kettles/', '/blog/brewing-guide/'].map(page);
const match = (old, ...pages) => matchPages([page(old)], [...OTHERS, ...pages.map(page)])[0];

test.each([
  ['accents', '/blog/cafe-creme-10/', '/blog/caf%C3%A9-cr%C3%A8me-10/'],
  ['umlauts written out', '/shop/gruener_tee.html', '/shop/gr%C3%BCner-tee/'],
  ['another script', '/%D1%87%D0%B0%D0%B9.php', '/%D0%A7%D0%B0%D0%B9/'],
  ['a typo', '/blog/steeping-tmes/', '/blog/steeping-times/'],
  ['a long name in another folder', '/2019/05/how-to-store-tea/', '/blog/how-to-store-tea/'],
  ['a name of several words', '/2019/05/how-to-brew/', '/blog/how-to-brew/'],
  ['an id', '/product.php?id=48213', '/shop/48213-sencha/'],
  ['the title', { url: '/p/7', title: 'Sencha Uji' }, { url: '/shop/green/', title: 'Sencha Uji' }],
  ['the text', { url: '/a', contentHash: 'x1' }, { url: '/b/c', contentHash: 'x1' }],
  [
    'the text of a link',
    { url: '/p/7', linkText: 'Shipping and returns' },
    { url: '/help/', title: 'Shipping and returns' },
  ],
])('a page is found by %s', (_name, old, wanted) => {
  const { confidence, candidates } = match(old, wanted);
  expect([confidence, candidates[0]]).toEqual(['high', page(wanted).url]);
});

test.each([
  ['the next of a series', '/blog/tea-tasting-part-3/', ['/blog/tea-tasting-part-2/']],
  ['another language', '/de/privacy-statement/', ['/fr/privacy-statement/']],
  ['a translation', { url: '/fr/imprint/', title: 'Imprint' }, [{ url: '/imprint/', title: 'Imprint' }]],
  [
    'a short title',
    { url: '/stores/leeds/', title: 'Our store' },
    [{ url: '/stores/york/', title: 'Our store' }],
  ],
  [
    'a name without its signs',
    { url: '/learn/c++/', title: 'Learn C++' },
    [{ url: '/courses/c/', title: 'Learn C' }],
  ],
  ['an id with other words', '/p/4711-red-mug', ['/products/4711-blue-teapot']],
  ['another letter as a word', '/shop/usb-c-cable/', ['/shop/usb-a-cable/']],
  ['a short name in another section', '/blog/sale/', ['/shop/sale/']],
  ['two equally good pages', '/old/how-to-store-tea/', ['/a/how-to-store-tea/', '/b/how-to-store-tea/']],
  ['a page that was there before', '/a/how-to-store-tea/', [{ url: '/b/how-to-store-tea/', wasThere: true }]],
  [
    'a text that several pages have',
    { url: '/a', contentHash: 'x' },
    [
      { url: '/b', contentHash: 'x' },
      { url: '/c', contentHash: 'x' },
    ],
  ],
])('%s is not high', (_name, old, pages) => {
  expect(match(old, ...pages).confidence).not.toBe('high');
});

test('a page that resembles nothing is not sent to the home page', () => {
  expect(match('/xylophone/')).toEqual({ confidence: 'none', candidates: [], reason: '' });
});

test('the way that other pages of a folder went decides between two pages of one name', () => {
  const names = ['first-flush-guide', 'second-flush-guide', 'water-temperature', 'faq'];
  const pages = [...names.map((name) => `/learn/${name}/`), '/shop/faq/'].map(page);
  expect(
    matchPages(
      names.map((name) => page(`/wiki/${name}/`)),
      pages,
    ).at(-1),
  ).toEqual({
    confidence: 'high',
    candidates: ['/learn/faq/', '/shop/faq/'],
    reason: 'the same name and a folder that other pages moved to',
  });
});

test('on a large site, a page is still found by its name', () => {
  const pages = Array.from({ length: 21_000 }, (_, index) => page(`/shop/green-tea-no-${index}/`));
  const found = sureMatches([page('/old/green-tea-no-20999.html'), page('/old/coffee')], () => pages);
  expect([...found].map(([from, { url }]) => [from, url])).toEqual([
    ['/old/green-tea-no-20999.html', '/shop/green-tea-no-20999/'],
  ]);
});
