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
];

/** Saves the filtered jobs, one row for each place. */
export function exportCsv(catalogue: Catalogue, filters: Filters): void {
  const { data, done } = catalogue;
  const lines = catalogue.jobs(filters).flatMap((index) => {
    const job = data.jobs[index];
    if (!job) return [];
    const { severity, problems, audience, link, suggestion } = job;
    const titles = problems.map(({ code }) => data.codes[code]?.title).join('; ');
    const change = [
      link.text ?? '',
      link.url,
      suggestion?.url ?? '',
      suggestion?.safety ?? '',
      done.has(index) ? 'yes' : '',
    ];
    return catalogue
      .spotsOf(job)
      .filter(({ page }) => !filters.page || nameOf(page) === filters.page)
      .map(({ page, line }) =>
        csvLine([
          severity,
          titles,
          AUDIENCES[audience],
          nameOf(page),
          page.title ?? '',
          line || '',
          ...change,
        ]),
      );
  });
  const href = URL.createObjectURL(new Blob([BOM, csvLine(HEADER), lines.join('')], { type: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: 'hreflint-jobs.csv' }).click();
}
