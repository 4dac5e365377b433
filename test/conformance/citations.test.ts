import { expect } from 'vitest';
import { parse } from 'yaml';
import { PASSAGES, SOURCES } from '../../rules/citations.js';
import { decodeEntities } from '../../src/rule.js';
import { bytes, conforms } from './shared.js';

/** A source's running text: no page breaks, markup or line breaks. */
function prose(path: string): string {
  let text = bytes(path)
    .toString()
    .replace(/^.*\[Page \d+\]\s*\f\s*RFC \d+.*$/gm, '');
  if (path.endsWith('.bs')) text = decodeEntities(text.replace(/<\/?[a-z][^>]*>/g, ''));
  if (path.endsWith('.md'))
    text = text.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').replace(/[`*]|\\(?=[_[\]])/g, '');
  return text.replace(/(?<=\w-)\n\s*/g, '').replace(/\s+/g, ' ');
}

conforms.each(Object.entries(PASSAGES))('%s is quoted exactly', (id, passage) => {
  const given = parse(bytes('citations.yaml').toString());
  // A passage that the catalogue lacks is still looked for in the text of its source.
  const sibling = Object.values(given.passages).find(({ source }) => source === passage.source);
  const { text, ...expected } = given.passages[id] ?? { ...sibling, ...passage };
  expect(passage).toEqual(expected);
  expect(SOURCES[passage.source]).toEqual(given.sources[passage.source]);
  expect(prose(text).includes(passage.quote)).toBe(true);
});
