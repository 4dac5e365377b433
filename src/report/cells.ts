import type { Cell } from '../tables/layout.js';

/** A spreadsheet runs text that starts like a formula. An apostrophe keeps it text. */
function inert(cell: Cell): Cell {
  return typeof cell === 'string' && /^\s*[=+@-]|^[\t\r]/.test(cell) && !/^-[\d.,]+$/.test(cell)
    ? `'${cell}`
    : cell;
}

/** RFC 4180. The browser's export uses it too. */
export function csvLine(cells: Cell[], delimiter = ','): string {
  const quoted = cells
    .map((cell) => String(inert(cell)))
    .map((text) => (/[",;\t\r\n]|^ | $/.test(text) ? `"${text.replaceAll('"', '""')}"` : text));
  return `${quoted.join(delimiter)}\r\n`;
}

/** Without it, Excel reads a CSV file in a legacy encoding. */
export const BOM = '\ufeff';
