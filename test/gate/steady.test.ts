import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crawl } from '../../src/index.js';
import { answer, folder, links, redirect, server } from '../support/index.js';
import { LOGIN, STAND_INS } from './stand-ins.js';
import { cases } from '../support/effort.js';

const SIZE = 14;
const index = fc.nat(SIZE - 1);

/** A link of a page: to another page, in some spelling, or with some fault. */
const link = fc.oneof(
  index.map((to) => `/p${to}`),
  index.map((to) => `/p${to}#${to % 2 ? 'here' : 'nowhere'}`),
  index.map((to) => `/P${to}`),
  index.map((to) => `/moved${to}`),
  index.map((to) => `/gone${to % 4}`),
  index.map((to) => `https://x.example/${to % 5}|a?signature=SIGNATURE`),
);

// A notice on one or two pages cannot be told from an edit.
const TROUBLES = [
  ...Object.values(STAND_INS).filter((wall) => wall !== STAND_INS['a notice']),
  answer(401),
  answer(403),
  answer(502),
  answer(504),
  (request) => request.socket.destroy(),
];
const path = fc
  .tuple(fc.constantFrom('/p', '/p', '/P', '/moved', '/gone'), index)
  .map((pieces) => pieces.join(''));

const night = fc.record({
  troubles: fc.dictionary(path, fc.nat(TROUBLES.length - 1), { maxKeys: 8 }),
  delays: fc.dictionary(path, fc.nat(15), { maxKeys: 6 }),
  limits: fc.record(
    { max_pages: fc.integer({ min: 1, max: SIZE }), max_depth: fc.nat(3), exclude: path.map((one) => [one]) },
    { requiredKeys: [] },
  ),
});

test('whatever stands in the way, an unchanged site has nothing fixed and nothing new', async () => {
  let notChecked = 0;
  const sites = fc.array(fc.array(link, { maxLength: 5 }), { minLength: SIZE, maxLength: SIZE });
  const property = fc.asyncProperty(
    sites,
    fc.array(night, { minLength: 3, maxLength: 3 }),
    async (pages, nights) => {
      let tonight = { troubles: {}, delays: {} };
      let signature = 100_000;
      const { origin } = await server((request, response) => {
        const [url] = request.url!.split('?');
        const [, kind, number] = /^\/(p|P|moved)(\d+)$/.exec(url === '/' ? '/p0' : url) ?? [];
        const children = [1, 2].map((step) => 2 * Number(number) + step).filter((child) => child < SIZE);
        const html = () =>
          `<title>Page ${number}</title><p id=here>${links('/', ...children.map((child) => `/p${child}`), ...pages[number])}`;
        const normal =
          kind === 'moved'
            ? redirect(`/p${number}`)
            : kind
              ? answer(200, {}, html().replaceAll('SIGNATURE', `${signature++}`))
              : url === '/login'
                ? answer(200, {}, LOGIN)
                : answer(404);
        // A missing page that comes back empty is mended.
        const trouble =
          TROUBLES[tonight.troubles[url]] === STAND_INS.empty && !kind
            ? undefined
            : TROUBLES[tonight.troubles[url]];
        setTimeout(() => (trouble ?? normal)(request, response), tonight.delays[url] ?? 0);
      });
      const options = { baseline: join(folder(), 'baseline.json'), retries: 0, max_failed_percent: 100 };
      await crawl(origin, { ...options, update_baseline: true });
      for (const { limits, ...weather } of nights) {
        tonight = weather;
        const { baseline } = await crawl(origin, { ...options, ...limits, update_baseline: true });
        notChecked += baseline!.not_checked.length;
        expect([baseline!.fixed, baseline!.new]).toEqual([[], 0]);
      }
    },
  );
  await fc.assert(property, { seed: 16, numRuns: cases(40), endOnFailure: true });
  expect(notChecked).toBeGreaterThan(cases(100));
});
