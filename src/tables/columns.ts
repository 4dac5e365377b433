import { UserError } from '../errors.js';
import { withSlashes } from '../uri/bare-host.js';
import type { Cell } from './layout.js';

const URL_START = /^(?:https?(?::|%3A)|\/|%2F)/i;
// When a crawler's export has several columns of URLs, one of these headers marks the main column.
const MAIN_COLUMN = /^(?:destination|to|ziel|destino|address|adresse|dirección|indirizzo|url|page)$/i;

export function looksLikeUrl(cell: Cell | undefined): boolean {
  return typeof cell === 'string' && URL_START.test(withSlashes(cell.trimStart()));
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || String(cell).trim() === '';
}

/** Returns the index of the column that `name` refers to: a header in any letter case, or a 1-based number. */
export function namedColumn(name: string, header: string[]): number | undefined {
  const index = header.findIndex((title) => title.toLowerCase() === name.trim().toLowerCase());
  return index >= 0 ? index : /^[1-9]\d*$/.test(name) ? Number(name) - 1 : undefined;
}

export function columnsWhere(rows: Cell[][], holds: (cells: Cell[]) => boolean): number[] {
  const width = Math.max(0, ...rows.map(({ length }) => length));
  return Array.from({ length: width }, (_, index) => index).filter((index) =>
    holds(rows.map((row) => row[index] ?? '')),
  );
}

/** Returns the index of the column of URLs. Headers are localised, so the column is found by its contents. */
export function urlColumn(header: string[], rows: Cell[][]): number | undefined {
  const found = columnsWhere(
    rows,
    (cells) => cells.filter(looksLikeUrl).length * 2 >= rows.filter((row) => row.some(looksLikeUrl)).length,
  );
  // The columns "normalized" and "key" are skipped, because `--output` adds them.
  const candidates = found.filter(
    (index, position) => position === 0 || !/^(?:normalized|key)$/.test(header[index] ?? ''),
  );
  const main = candidates.find((index) => MAIN_COLUMN.test(header[index] ?? ''));
  if (main !== undefined || candidates.length < 2) return main ?? candidates[0];
  const names = candidates.map((index) => `“${header[index] || index + 1}”`).join(' and ');
  throw new UserError(`the columns ${names} hold URLs. Choose one with --column`);
}

export function noSuchColumn(name: string, header: string[]): UserError {
  return new UserError(
    `it has no column “${name}”. Its columns are: ${header.join(', ') || 'unnamed, so give a number'}`,
  );
}
