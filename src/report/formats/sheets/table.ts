import type { Cell } from '../../../tables/layout.js';
import { readableAddress, withoutOwnFolders } from '../../addresses.js';
import type { ReportView } from '../../schema.js';

/** A report as rows, for CSV and for the sheets of a workbook. */
export interface Table {
  /** Maps each column's header to its width in characters. */
  columns: Record<string, number>;
  rows: (report: ReportView) => Iterable<Cell[]>;
}

/** Returns a function that names a page for people: by its file without local folders, or by its decoded address. */
export function pageNamesIn(report: ReportView): (url: string, file?: string) => string {
  const shortened = withoutOwnFolders(report);
  return (url, file) => (file === undefined ? readableAddress(url) : shortened(file));
}
