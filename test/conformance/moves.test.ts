import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import { matchPages } from '../../src/matching/matcher.js';
import { bytes, conforms } from './shared.js';

const rowsOf = (name: string): string[][] => parse(bytes(`corpora/hugo-moves/${name}.csv`)).slice(1);
const pagesOf = (name: string) => rowsOf(name).map(([url, title]) => ({ url, title }));

conforms('the matcher finds where the pages of Hugo’s documentation went', () => {
  const [old, answers] = [pagesOf('old'), new Map(rowsOf('answers') as [string, string][])];
  const rows = matchPages(old, pagesOf('new')).map(({ confidence, candidates }, index) => ({
    isHigh: confidence === 'high',
    isRight: candidates[0] === answers.get(old[index].url),
  }));
  const shareRight = (some: typeof rows) => some.filter(({ isRight }) => isRight).length / some.length;
  const high = rows.filter(({ isHigh }) => isHigh);
  expect(shareRight(rows)).toBeGreaterThanOrEqual(0.78);
  expect(high.length / rows.length).toBeGreaterThanOrEqual(0.5);
  expect(shareRight(high)).toBeGreaterThanOrEqual(0.95);
});
