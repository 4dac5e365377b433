import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlacePacker, unpackPlaces } from '../../src/document/links/packed-places.js';

test('places come back as they were packed, whatever their text', () => {
  const text = fc
    .array(fc.constantFrom('],"",[', '],', '"', '""', '[', ',', '\\', '\n', 'é'), { maxLength: 4 })
    .map((pieces) => pieces.join(''));
  const property = fc.property(
    fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 40, size: 'max' }),
    (links) => {
      const packer = new PlacePacker();
      for (const [line, [url, text]] of links.entries())
        packer.add(packer.open(url), { element: 'a', text }, '', { line, column: 1 });
      const packed = packer.pack();
      for (const [line, [url, text]] of links.entries())
        expect(unpackPlaces((block) => packed[block])(line)).toEqual([
          { url, line, column: 1, element: 'a', carrier: 'text', text: text || undefined },
        ]);
    },
  );
  fc.assert(property, { seed: 3986, numRuns: 500 });
});
