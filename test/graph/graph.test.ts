import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Spool } from '../../src/disk/spool.js';
import { UrlIds } from '../../src/graph/url-ids.js';

test('a spool gives back each record, whether it is small or large, in memory or on disk', () => {
  const text = fc
    .tuple(fc.constantFrom('a', 'é', '写', '😀'), fc.constantFrom(0, 1, 50, 8188, 8193, 400_000))
    .map(([unit, times]) => unit.repeat(times));
  const property = fc.property(fc.array(text, { maxLength: 12 }), (texts) => {
    const spool = new Spool();
    onTestFinished(() => spool.close());
    const addresses = texts.map((one) => spool.append(one));
    expect(addresses.toReversed().map((address) => spool.read(address))).toEqual(texts.toReversed());
    expect([...spool.records()]).toEqual(texts);
  });
  fc.assert(property, { seed: 30, numRuns: 30 });
});

test('each URL keeps one id while the table grows, and ids sort as their URLs do', () => {
  const ids = new UrlIds();
  // The first two have the same CRC-32.
  const urls = ['plumless', 'buckeroo', '', ...Array.from({ length: 20_000 }, (_, index) => `/ü/${index}`)];
  const given = urls.map((url) => ids.idOf(url));
  expect(given).toEqual([...urls.keys()]);
  expect(urls.map((url) => ids.find(url))).toEqual(given);
  expect(ids.find('/other')).toBeUndefined();
  expect(ids.sort(given).map((id) => ids.urlOf(id))).toEqual(urls.toSorted());
});
