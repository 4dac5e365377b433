import { isBlank, looksLikeUrl } from './columns.js';
import type { Cell } from './layout.js';
import { isNumeric } from './numbers.js';

// The rows of a table that are not its data.

export interface TableRecord {
  line: number;
  cells: Cell[];
}

const UNIT =
  /^(?:[([].*[)\]]|in\s.+|[%#€$£-]|count|number|num|int(?:eger)?|float|text|string|url|path|units?|ms|s|sec(?:onds)?|min|eur|usd|anzahl)$/i;

function filledIn(cells: Cell[]): Cell[] {
  return cells.filter((cell) => !isBlank(cell));
}

/** A `#` that has other cells beside it heads a column of row numbers. */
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

/** Gives a test for a title: a lone cell above all rows that have several, of which one is a header. */
function titlesIn(sample: TableRecord[]): (index: number) => boolean {
  const firstWide = sample.some(({ cells }) => couldBeHeader(cells))
    ? sample.findIndex(({ cells }) => filledIn(cells).length > 1)
    : 0;
  return (index) => index < firstWide;
}

/** Above the data stand titles, the header, and in some exports a row of units or of totals. */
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
