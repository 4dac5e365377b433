import { looksLikeUrl } from '../columns.js';
import type { Cell } from '../layout.js';

/** For the exports of Yoast SEO and Rank Math: a header that marks the export, and the columns that hold its URLs. */
const EXPORTS = [
  { mark: 'format', columns: ['origin', 'target'] },
  { mark: 'matching', columns: ['source', 'destination'] },
];

/**
 * Some WordPress plugins export paths without their first slash. Returns a function that takes the rows of one file in
 * turn, and adds that slash below the header of such an export.
 */
export function slashAdder(): (cells: Cell[]) => Cell[] {
  let columns: number[] = [];
  return (cells) => {
    if (columns.length > 0)
      return cells.map((cell, index) =>
        columns.includes(index) && cell !== '' && !looksLikeUrl(cell) ? `/${cell}` : cell,
      );
    const titles = cells.map((cell) => String(cell).trim().toLowerCase());
    const found = EXPORTS.find((plugin) =>
      [plugin.mark, ...plugin.columns].every((name) => titles.includes(name)),
    );
    columns = found?.columns.map((name) => titles.indexOf(name)) ?? [];
    return cells;
  };
}
