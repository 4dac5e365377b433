import { UserError } from '../errors.js';
import { columnsWhere } from './columns.js';
import type { Cell } from './layout.js';
import { countsNothing, isNumeric } from './numbers.js';

// This module finds the column of an export that counts visits.

const VISITS =
  /view|cli[ckq]|klik|klick|sessi|sesi[oó]n|sitzung|user|usuari|utilisateur|utent|nutzer|visit|besuch|zugriff|aufruf|vues?\b|vistas?\b|visualiz|weergave|(?<![a-z])(?:count|hits|entrances)|request|traffic|trafic|tıklama|клик|просмотр|クリック|表示回数|点击|클릭/i;
const IMPRESSIONS = /impres/i;
/**
 * Matches the header of a column that is calculated from visits, or that counts something other than this page's
 * current visits.
 */
const DERIVED =
  /%|\b(?:value|cost|paid|rate|share|per|pro|par|avg|average|change|diff\w*|previous|duration|time|ctr|word|review)s?\b|_(?:rate|time|id)\b/i;
const NO_MEASURE =
  /^(?:#|i|id|no\.?|nr\.?|row|line|column|index|rank|date|datum|year|month|week|)$|status|code|position/i;
const OTHER_MEASURE =
  /^(?:ur|dr|kd|cpc|da|pa|as)$|rating|score|volume|difficulty|keywords|domains|links|revenue|price|size/i;

export function countsThings(title: string): boolean {
  return (VISITS.test(title) || IMPRESSIONS.test(title)) && !DERIVED.test(title);
}

function isRowNumber(cells: Cell[]): boolean {
  return (
    cells.length > 2 &&
    Number(cells[0]) <= 1 &&
    cells.every((cell, index) => Number(cell) === Number(cells[0]) + index)
  );
}

/**
 * Recognises a Search Console export in any language by its columns: page, clicks, impressions, a percentage, position.
 */
function isSearchConsole(header: string[], rows: Cell[][]): boolean {
  return (
    header.length === 5 &&
    rows.every((row) => /%$/.test(String(row[3])) && isNumeric(row[1] ?? '') && isNumeric(row[2] ?? ''))
  );
}

/**
 * Returns the index of the column that counts visits. If the choice is unclear, it throws, except for a plan: a plan
 * needs no such column, so the result is then undefined.
 */
export function metricColumn(header: string[], rows: Cell[][], isPlan: boolean): number | undefined {
  const cellsOf = (index: number): Cell[] => rows.map((row) => row[index] ?? '');
  const numeric = columnsWhere(
    rows,
    (cells) => cells.filter(isNumeric).length * 2 > cells.filter((cell) => !countsNothing(cell)).length,
  );
  const counting = numeric.filter(
    (index) => countsThings(header[index] ?? '') && !/status|code/i.test(header[index] ?? ''),
  );
  const named = counting.find((index) => !IMPRESSIONS.test(header[index] ?? '')) ?? counting[0];
  if (named !== undefined) return named;
  if (isSearchConsole(header, rows)) return 1;
  // A crawler's export, known by its status code column, is full of numbers that do not count visits.
  if (header.some((title) => /^status[ _-]?code$/i.test(title)) || (isPlan && header.length > 0))
    return undefined;
  const candidates = numeric.filter((index) =>
    header.length < 2
      ? !(numeric.length > 1 && isRowNumber(cellsOf(index))) &&
        !(isPlan && cellsOf(index).every((cell) => /^\s*(?:30\d|404|410|)\s*$/.test(String(cell))))
      : !NO_MEASURE.test(header[index] ?? ''),
  );
  const [only, second] = candidates;
  const title = header[only ?? -1] ?? '';
  if (second === undefined && !OTHER_MEASURE.test(title) && !DERIVED.test(title)) return only;
  if (isPlan) return undefined;
  const names = candidates.map((index) => `“${header[index] || index + 1}”`).join(', ');
  throw new UserError(
    `no column is known to count visits. Choose one of ${names} with --metric, or pass --metric none`,
  );
}
