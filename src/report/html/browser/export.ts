import { readableAddress } from '../../addresses.js';
import { BOM, csvLine } from '../../cells.js';
import { AUDIENCES } from '../../phrases.js';
import { nameOf, type Catalogue } from '../catalogue.js';
import type { Filters } from '../state.js';

const HEADER = [
  'Severity',
  'Problem',
  'For',
  'Page',
  'Page title',
  'Line',
  'Link text',
  'URL',
  'Change to',
  'Safety',
  'Done',
  'Shared cause',
];

/** Saves one row for each place that passes the filters. */
export function exportCsv(catalogue: Catalogue, filters: Filters): void {
  const { data, done } = catalogue;
  const lines = catalogue
    .matches(filters)
    .flatMap(({ issue: { id, severity, suggestion, cause }, spots }) =>
      spots.map(({ page, line, variation: { link, problems, audience } }) =>
        csvLine([
          severity,
          problems.map(({ code }) => data.codes[code]?.title).join('; '),
          AUDIENCES[audience],
          readableAddress(nameOf(page)),
          page.title ?? '',
          line || '',
          link.text ?? '',
          link.url,
          suggestion?.url ?? '',
          suggestion?.safety ?? '',
          done.has(id) ? 'yes' : '',
          data.causes[cause]?.title ?? '',
        ]),
      ),
    );
  const href = URL.createObjectURL(new Blob([BOM, csvLine(HEADER), lines.join('')], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: 'hreflint-jobs.csv' }).click();
}
