import { UserError } from '../errors.js';
import type { Cell } from './layout.js';

export type DecimalMark = '.' | ',';

/** Without spaces or apostrophes between thousands, and without a currency. */
function compact(cell: string): string {
  return cell.replace(/[\s'’$€£¥]/g, '');
}

export function isNumeric(cell: Cell): boolean {
  return (
    typeof cell === 'number' ||
    /^[-+]?(?:\d{1,3}(?:[.,]\d{2,3})*|\d*)[.,]?\d+(?:e[-+]?\d+)?$/i.test(compact(cell))
  );
}

/** The decimal mark that these cells prove, as `2,53%` or `1.234.567` do and `1.240` does not. */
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
 * A cell as a number; undefined if it is none. `1.240` is read by `mark`, or as 1240 in a column that counts things.
 * With neither to go by it is refused.
 */
export function numberOf(
  cell: Cell,
  mark: DecimalMark | undefined,
  isCount: boolean,
  line: number,
): number | undefined {
  if (typeof cell === 'number') return cell;
  const text = compact(cell);
  if (text === '' || text === '-') return 0;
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
