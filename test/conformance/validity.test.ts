import { expect } from 'vitest';
import { lintUrl } from '../../src/index.js';
import { conforms, json } from './shared.js';

conforms.each(['uri', 'uri-reference', 'iri', 'iri-reference'])('no valid %s fails uri-syntax', (format) => {
  const cases = json(`corpora/json-schema-format/${format}.json`).flatMap(({ tests }) => tests);
  const valid = cases.filter(({ data, valid }) => valid && typeof data === 'string').map(({ data }) => data);
  expect(valid.length).toBeGreaterThan(3);
  expect(valid.filter((url) => lintUrl(url).findings.some(({ rule }) => rule === 'uri-syntax'))).toEqual([]);
});
