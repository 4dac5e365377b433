import { isBlank, looksLikeUrl } from './columns.js';
import type { Cell } from './layout.js';
import { isNumeric } from './numbers.js';

// This module finds the rows of a table that are not data, such as banners, titles and headers.

export interface TableRecord {
  line: number;
  cells: Cell[];
}

const UNIT =
  /^(?:[([].*[)\]]|in\s.+|[%#€$£-]|count|number|num|int(?:eger)?|float|text|string|url|path|units?|ms|s|sec(?:onds)?|min|eur|usd|anzahl)$/i;

function filledIn(cells: Cell[]): Cell[] {
  return cells.filter((cell) => !isBlank(cell));
}

/**
 * Whether a row is a comment that starts with `#`. A bare `#` with other cells beside it is not one, because it is the
 * header of a column of row numbers.
 */
export function isBanner(cells: Cell[]): boolean {
  const first = typeof cells[0] === 'string' ? cells[0].trim() : '';
  return first === '#' ? filledIn(cells).length === 1 : /^#(?:\s|-|[a-z])/i.test(first);
}

export function isLoneText(cells: Cell[]): boolean {
  const [first, second] = filledIn(cells);
  return first !== undefined && second === undefined && !looksLikeUrl(first) && !isNumeric(first);
}

export function couldBeHeader(cells: Cell[]): boolean {
  return filledIn(cells).length > 1 && !cells.some((cell) => looksLikeUrl(cell) || isNumeric(cell));
}

/**
 * Returns a test for whether a row is a title. In a table with a header, the titles are the single-cell rows above the
 * first row that has several cells.
 */
function titlesIn(sample: TableRecord[]): (index: number) => boolean {
  const firstWide = sample.some(({ cells }) => couldBeHeader(cells))
    ? sample.findIndex(({ cells }) => filledIn(cells).length > 1)
    : 0;
  return (index) => index < firstWide;
}

/**
 * Splits a sample into its header and its data. Titles and the header come before the data, and some exports add a row
 * of units or totals.
 */
export function splitAtHeader(sample: TableRecord[]): {
  header?: string[];
  records: TableRecord[];
  hasUrls: boolean;
} {
  const isTitle = titlesIn(sample);
  const firstUrl = sample.findIndex(({ cells }, index) => cells.some(looksLikeUrl) && !isTitle(index));
  const above = sample.slice(0, Math.max(0, firstUrl));
  const last = above.findLastIndex(({ cells }, index) => !cells.some(isNumeric) && !isTitle(index));
  const [upper = [], lower = []] = [above[last - 1]?.cells, above[last]?.cells];
  const isUnits =
    couldBeHeader(upper) &&
    filledIn(upper).length >= filledIn(lower).length &&
    filledIn(lower).every((cell) => UNIT.test(String(cell).trim()));
  return {
    header: last < 0 ? undefined : (isUnits ? upper : lower).map((cell) => String(cell).trim()),
    records: sample.slice(last < 0 ? firstUrl : last + 1),
    hasUrls: firstUrl >= 0,
  };
}
