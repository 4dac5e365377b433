import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import writeWorkbook, { type Feature, type Row } from 'write-excel-file/node';
import {
  getCellAddress,
  getOrderOfSiblings,
  getSelfClosingTagMarkup,
  insertElementMarkupAccordingToOrderOfSiblings,
} from 'write-excel-file/utility';
import { shorten } from '../../../messages/wording.js';
import type { Cell } from '../../../tables/layout.js';
import { visible } from '../../../uri/characters.js';
import type { Table } from './table.js';

export interface Sheet extends Pick<Table, 'columns'> {
  name: string;
  rows: Cell[][];
}

const LONGEST_CELL = 32_000;

/** A cell that is given as a string is stored as text, and never read as a formula. */
function cellOf(value: Cell): Row[number] {
  if (typeof value === 'number') return value;
  // ECMA-376, ST_Xstring: `_x0020_` stands for a space, and `_x005F_` for the underscore.
  return shorten(visible(value).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_'), LONGEST_CELL) || null;
}

/** Returns an .xlsx file. Each sheet has a fixed header with filters. */
export async function workbookOf(all: Sheet[]): Promise<Uint8Array> {
  const sheets = all.map(({ name, columns, rows }) => {
    const header: Row = Object.keys(columns).map((value) => ({
      value,
      fontWeight: 'bold',
      backgroundColor: '#E8ECF4',
    }));
    return {
      sheet: name,
      data: [header, ...rows.map((row) => row.map(cellOf))],
      columns: Object.values(columns).map((width) => ({ width })),
      stickyRowsCount: 1,
    };
  });
  const SHEET = 'xl/worksheets/sheet{id}.xml';
  const filters: Feature<Stream | Buffer | Blob> = {
    files: {
      transform: {
        [SHEET]: {
          transform(xml, _options, { sheetIndex }) {
            const { data = [], columns = [] } = sheets[sheetIndex] ?? {};
            const filter = getSelfClosingTagMarkup('autoFilter', {
              ref: `A1:${getCellAddress(data.length - 1, columns.length - 1)}`,
            });
            return insertElementMarkupAccordingToOrderOfSiblings(
              xml,
              filter,
              getOrderOfSiblings(SHEET, 'worksheet') ?? [],
              'worksheet',
            );
          },
        },
      },
    },
  };
  return writeWorkbook(sheets, { features: [filters] }).toBuffer();
}
