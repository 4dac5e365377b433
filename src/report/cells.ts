import type { Cell } from '../tables/layout.js';

/** A spreadsheet runs text that starts like a formula. An apostrophe keeps it text. */
function inert(cell: Cell): Cell {
  return typeof cell === 'string' && /^\s*[=+@-]|^[\t\r]/.test(cell) && !/^-[\d.,]+$/.test(cell)
    ? `'${cell}`
    : cell;
}

/** Formats one line of CSV as in RFC 4180. The HTML report's export uses this function too. */
export function csvLine(cells: Cell[], delimiter = ','): string {
  const quoted = cells
    .map((cell) => String(inert(cell)))
    .map((text) => (/[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text));
  return `${quoted.join(delimiter)}\r\n`;
}

/** Without a byte order mark, Excel reads a CSV file in a legacy encoding. */
export const BOM = '\ufeff';
