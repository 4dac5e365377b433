import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, crawl } from '../../src/index.js';
import { folder, links, pathOf, redirect, site } from '../support/index.js';

const SPELLINGS = ['/tea', '/tea/', '/Tea', '/tea/index.html'];
const spelling = fc.constantFrom(...SPELLINGS);
const some = fc.subarray(SPELLINGS);
const canonicalOf = (origin, path) => (path ? `<link rel=canonical href="${origin}${path}">` : '');
const page = (origin, path) => `<title>Tea</title>${canonicalOf(origin, path)}All about tea`;

/** Returns a circle of suggestions, such as `/tea → /tea/ → /tea`, if the report has one. */
function contradictionIn({ findings, variant_groups }) {
  const advice: string[][] = [
    ...findings.flatMap(({ code, occurrences }) =>
      occurrences.flatMap(({ url, suggestion, carrier }) =>
        suggestion && carrier !== 'address' ? [[url, suggestion.url, code]] : [],
      ),
    ),
    ...variant_groups.flatMap(({ canonical, variants }) =>
      variants.map(({ url }) => [url, canonical, 'variants']),
    ),
  ]
    .map((pair) => [pathOf(pair[0]), pathOf(pair[1]), pair[2]])
    .filter(([from, to]) => from !== to);
  const circleFrom = (way: string[]) =>
    advice
      .filter(([from]) => from === way.at(-1))
      .map(([, to]) => (way.includes(to) ? [...way, to].join(' → ') : circleFrom([...way, to])))
      .find(Boolean);
  const circle = SPELLINGS.map((start) => circleFrom([start])).find(Boolean);
  return circle && `${circle}: ${advice.map((one) => one.join(' ')).join('; ')}`;
}

test('the suggestions of a crawl never contradict each other', async () => {
  const answers = fc.dictionary(
    spelling,
    fc.oneof(fc.record({ to: spelling }), fc.record({ canonical: fc.option(spelling) })),
  );
  await fc.assert(
    fc.asyncProperty(answers, some, some, async (given, linked, listed) => {
      const routes = Object.entries<Record<string, string>>(given).map(([path, { to, canonical }]) => [
        path,
        to ? redirect(to) : page('ORIGIN', canonical),
      ]);
      const sitemap = ['/', ...listed].map((path) => `ORIGIN${path}`).join('\n');
      const { origin } = await site({
        ...Object.fromEntries(routes),
        '/': links(...linked),
        '/sitemap.xml': sitemap,
      });
      expect(contradictionIn(await crawl(origin))).toBeUndefined();
    }),
    {
      seed: 35,
      numRuns: 80,
      examples: [
        [
          {
            '/tea/index.html': { canonical: '/Tea' },
            '/tea': { canonical: '/tea/index.html' },
            '/Tea': { canonical: null },
          },
          ['/tea'],
          [],
        ],
        [{ '/tea': { to: '/tea/' }, '/tea/': { canonical: '/tea' } }, ['/tea/'], ['/tea/']],
      ],
    },
  );
});

test('the suggestions for a folder never contradict each other', async () => {
  const origin = 'https://example.com';
  const files = fc.dictionary(fc.constantFrom('tea.html', 'tea/index.html'), fc.option(spelling));
  await fc.assert(
    fc.asyncProperty(files, some, some, async (given, linked, listed) => {
      const root = folder({
        ...Object.fromEntries(
          Object.entries(given).map(([name, canonical]) => [name, page(origin, canonical)]),
        ),
        'index.html': links(...linked),
        'sitemap.xml': `<urlset>${['/', ...listed].map((path) => `<url><loc>${origin}${path}</loc></url>`).join('')}</urlset>`,
      });
      expect(contradictionIn(await check(root, { base_url: origin }))).toBeUndefined();
    }),
    {
      seed: 35,
      numRuns: 80,
      examples: [[{ 'tea/index.html': '/tea' }, ['/tea/'], ['/tea/']]],
    },
  );
});
