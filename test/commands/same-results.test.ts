import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { isPlainUrl } from '../../src/lint/links/plain-url.js';
import { check, crawl, lintUrl } from '../../src/index.js';
import { lonePage } from '../../src/lint/links/lone-url.js';
import { targetsOn } from '../../src/document/links/targets.js';
import { folder, occurrences } from '../support/index.js';
import { serveFolder } from '../support/servers.js';

const PIECES =
  '/ / / . .. ../ - _ ~ # # ( ) , %3C %3E %5B %5D a B 1 www com html .html .js de http https htp HTTP undefined Undefined NULL null asp'.split(
    ' ',
  );
const nearlyPlain = fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((pieces) => pieces.join(''));
const SEEDED = { seed: 3986, numRuns: 20_000 };

test('no built-in rule reports a URL that takes the quick path', () => {
  let plain = 0;
  const property = fc.property(
    nearlyPlain,
    (url) =>
      !isPlainUrl(url) ||
      (++plain > 0 && lintUrl(url, { page: 'https://example.com/a/' }).findings.length === 0),
  );
  fc.assert(property, SEEDED);
  expect(plain).toBeGreaterThan(2000);
});

test("the quick resolution gives what a browser's does", () => {
  const property = fc.property(
    nearlyPlain,
    fc.constantFrom('/', '/a/b/c?d=/e', '/a//b/'),
    fc.constantFrom('', '/', 'https://example.com/'),
    (written, path, start) => {
      const [reference] = (start + written).split('#');
      const url = URL.parse(reference, `https://example.com${path}`);
      return (
        targetsOn(lonePage(`https://example.com${path}`), 'UTF-8')(reference) ===
        (url?.host === 'example.com' ? url.href : undefined)
      );
    },
  );
  fc.assert(property, SEEDED);
});

test('results are the same with and without threads and the cache', async () => {
  const demo = await serveFolder('test/sites/demo');
  onTestFinished(demo.close);
  for (const run of [
    (options) => crawl(demo.origin, options),
    (options) => check('test/sites/demo', options),
  ]) {
    const plain = { ...(await run({ threads: 1, cache: false })), run: null };
    expect(plain.findings.length).toBeGreaterThan(10);
    expect({ ...(await run({ threads: 3 })), run: null }).toEqual(plain);
  }
});

test('the cache tells two markups of one URL apart', async () => {
  const html = ['?a=1&regé=2', '?a=1&#174;é=2', '?a=1®é=2', '?a=1&regé=2']
    .map((url) => `<a href="${url}">`)
    .join('\n');
  const root = folder({ 'index.html': html, 'b.html': html });
  const cached = await check(root);
  expect(cached.findings).toEqual((await check(root, { cache: false })).findings);
  expect(occurrences(cached, 'html_entity_in_url').map(({ line }) => line)).toEqual([1, 4, 1, 4]);
});

test('when a thread ends, its pages fail by name and the others are checked', async () => {
  const pages = Object.fromEntries(
    Array.from({ length: 100 }, (_, index) => [`${index}.html`, '<a href="#a">']),
  );
  const plugin = `import { isMainThread } from 'node:worker_threads';
    const ends = { title: 'Ends', reason: '{urls}', why: 'Because.', citations: [], bad: [], good: [] };
    export default { id: 'ends', title: 'Ends', class: 'Heuristic', severity: 'minor', appliesTo: 'Us', fix: 'None.', codes: { ends },
      checkLink: () => void (isMainThread || process.exit(1)) };`;
  const root = folder({ ...pages, 'ends.mjs': plugin });
  const { pages: results, summary } = await check(root, { threads: 2, plugins: [join(root, 'ends.mjs')] });
  expect(new Set(results.map(({ cause }) => cause))).toEqual(new Set([undefined, 'its thread ended']));
  expect(summary.pages_checked).toBeGreaterThan(40);
  expect(summary.pages_checked + summary.pages_failed).toBe(100);
});
