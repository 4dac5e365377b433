import { expect } from 'vitest';
import { lintUrl } from '../../src/index.js';
import { conforms, json } from './shared.js';

conforms.each(['uri', 'uri-reference', 'iri', 'iri-reference'])('no valid %s fails uri-syntax', (format) => {
  const cases = json(`corpora/json-schema-format/${format}.json`).flatMap(({ tests }) => tests);
  const valid = cases.filter(({ data, valid }) => valid && typeof data === 'string').map(({ data }) => data);
  expect(valid.length).toBeGreaterThan(3);
  expect(valid.filter((url) => lintUrl(url).findings.some(({ rule }) => rule === 'uri-syntax'))).toEqual([]);
});

conforms("of the Nu checker's invalid URLs, all but these get a minor or major code", () => {
  const { invalid } = json('corpora/nu-href/href.json');
  const passing = Object.entries<string>(invalid).filter(([, url]) =>
    lintUrl(url, { page: 'https://site.example/' }).findings.every(({ severity }) => severity === 'info'),
  );
  // `data:` is among the schemes that are not linted by default.
  expect(passing.map(([name]) => name)).toEqual(['scheme-data-single-slash']);
  expect(Object.keys(invalid)).toHaveLength(83);
});
