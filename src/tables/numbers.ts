import { UserError } from '../errors.js';
import type { Cell } from './layout.js';

export type DecimalMark = '.' | ',';

/** Removes currency signs, and the spaces or apostrophes that separate thousands. Full-width digits become plain ones. */
function compact(cell: string): string {
  return cell.normalize('NFKC').replace(/[\s'’$€£¥]/g, '');
}

/** Whether a cell is empty, or says in another way that nothing was counted. */
export function countsNothing(cell: Cell): boolean {
  return /^(?:[-–—]*|#?n\/?a|null|none)$/i.test(compact(String(cell)));
}

export function isNumeric(cell: Cell): boolean {
  return (
    typeof cell === 'number' ||
    /^[-+]?(?:\d{1,3}(?:[.,]\d{2,3})*|\d*)[.,]?\d+(?:e[-+]?\d+)?$/i.test(compact(cell))
  );
}

/** Returns the decimal mark if one of the cells proves it. `2,53%` and `1.234.567` do, but `1.240` is ambiguous. */
export function provenMark(cells: Cell[]): DecimalMark | undefined {
  for (const cell of cells) {
    const text = typeof cell === 'string' ? compact(cell).replace(/%$/, '') : '';
    if (/^-?(?:[\d.]*\d,(?:\d{1,2}|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3}){2,}|\d+\.\d{3},\d+)$/.test(text))
      return ',';
    if (
      /^-?(?:[\d,]*\d\.(?:\d{1,2}|\d{4,})|0\.\d+|\d{1,3}(?:,\d{3}){2,}|\d+,\d{3}\.\d+)$/.test(text) &&
      !/^\d+\.\d+\./.test(text)
    )
      return '.';
  }
  return undefined;
}

/**
 * Returns a cell as a number, or undefined if it is not one. An ambiguous cell such as `1.240` is 1240 in a column that
 * counts things, and is otherwise read with `mark`. If there is no `mark` either, the function throws.
 */
export function numberOf(
  cell: Cell,
  mark: DecimalMark | undefined,
  isCount: boolean,
  line: number,
): number | undefined {
  if (typeof cell === 'number') return cell;
  const text = compact(cell);
  if (countsNothing(text)) return 0;
  if (!isNumeric(text)) return undefined;
  const own = provenMark([text]);
  if (!own && /^-?\d{1,3}[.,]\d{3}$/.test(text)) {
    if (isCount) return Number(text.replace(/[.,]/, ''));
    if (!mark)
      throw new UserError(
        `in row ${line}, “${cell}” may be a fraction or thousands. Name the decimal mark with --decimal point or --decimal comma`,
      );
  }
  const value = Number(
    (own ?? mark) === ',' ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', ''),
  );
  return Number.isFinite(value) ? value : undefined;
}
