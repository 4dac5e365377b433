import { visible } from '../../../uri/characters.js';
import { BOM, csvLine } from '../../cells.js';
import type { ReportView } from '../../schema.js';
import { OCCURRENCES } from './findings.js';
import { PLAN } from './plan.js';

/** Writes one row for each occurrence, or for each row of a redirect plan. */
export function* csv(report: ReportView): Generator<string> {
  const { columns, rows } = report.plan ? PLAN : OCCURRENCES;
  yield BOM + csvLine(Object.keys(columns));
  for (const row of rows(report))
    yield csvLine(row.map((cell) => (typeof cell === 'string' ? visible(cell) : cell)));
}
