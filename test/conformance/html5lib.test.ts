import { getEncoding } from 'encoding-sniffer';
import { expect } from 'vitest';
import { decodeAttribute } from '../../src/document/extract/written-url.js';
import { decode } from '../../src/document/load/loaded.js';
import { extract } from '../support/oracle.js';
import { bytes, conforms, json } from './shared.js';

const tokenizerTests = (name) => json(`corpora/html5lib/tokenizer/${name}`).tests;

conforms('entities in attributes are decoded as html5lib expects', () => {
  const cases = tokenizerTests('attribute-entities.subset.json').filter(
    ({ output }) => output[0]?.[2]?.a !== undefined,
  );
  expect(cases.length).toBeGreaterThan(10);
  for (const { input, output } of cases) {
    const [link] = extract(input.replace(/^<\w+ a=/, '<a href=')).links;
    expect((link.untrimmed ?? link.written).text, input).toBe(output[0][2].a);
  }
});

conforms('numeric entities are decoded as html5lib expects, each with its offset', () => {
  const cases = [...tokenizerTests('numericEntities.test'), ...tokenizerTests('entities.test')].filter(
    ({ input }) => input.startsWith('&#'),
  );
  expect(cases.length).toBeGreaterThan(300);
  for (const { input, output } of cases) {
    const { text, offsets } = decodeAttribute({ text: input, start: 0 });
    expect(text, input).toBe(output.map(([, characters]) => characters).join(''));
    expect(offsets?.at(-1) ?? text.length).toBe(input.length);
  }
});

conforms('encodings are sniffed as html5lib expects, but for the default', () => {
  const differing: string[] = [];
  for (const file of ['tests1.dat', 'tests2.dat', 'test-yahoo-jp.dat']) {
    const cases = [
      ...bytes(`corpora/html5lib/encoding/${file}`)
        .toString('latin1')
        .matchAll(/#data\n(.*?)\n#encoding\n(\S+)/gs),
    ];
    for (const [index, [, data, label]] of cases.entries()) {
      const page = Buffer.from(data, 'latin1');
      // Where a page declares nothing, the corpus expects windows-1252 and our default is UTF-8.
      const isUndeclared = getEncoding(page, { defaultEncoding: 'KOI8-U' }) === 'KOI8-U';
      const expected = isUndeclared && /windows-1252/i.test(label) ? 'utf-8' : label.toLowerCase();
      if (decode({ kind: 'html', bytes: page }).encoding.toLowerCase() !== expected)
        differing.push(`${file} ${index + 1}`);
    }
  }
  expect(differing).toEqual([]);
});
