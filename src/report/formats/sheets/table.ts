import type { Cell } from '../../../tables/layout.js';
import { readableAddress, withoutOwnFolders } from '../../addresses.js';
import type { ReportView } from '../../schema.js';

/** A report as rows, for CSV and for the sheets of a workbook. */
export interface Table {
  /** Each with its width in characters. */
  columns: Record<string, number>;
  rows: (report: ReportView) => Iterable<Cell[]>;
}

/** Gives a page as people read it: its file without the author's folders, or its address decoded. */
export function pageNamesIn(report: ReportView): (url: string, file?: string) => string {
  const shortened = withoutOwnFolders(report);
  return (url, file) => (file === undefined ? readableAddress(url) : shortened(file));
}
