import type { Cell } from '../../../tables/layout.js';
import { readableAddress } from '../../addresses.js';
import { AUDIENCES } from '../../phrases.js';
import type { Catalogue } from '../catalogue.js';
import { nameOf } from '../data.js';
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
  'To do',
];

/** Returns one row for each place that passes the filters. */
export function exportedPlaces(catalogue: Catalogue, filters: Filters): Cell[][] {
  const { data, ticks } = catalogue;
  const rows = catalogue
    .matches(filters)
    .flatMap(({ issue, spots }) =>
      spots.map(({ index, page, line, variation: { link, problems, audience, todo } }) => [
        issue.severity,
        problems.map(({ code }) => data.codes[code]?.title).join('; '),
        AUDIENCES[audience],
        readableAddress(nameOf(page)),
        page.title ?? '',
        line || '',
        link.text ?? '',
        link.url,
        issue.suggestion?.url ?? '',
        issue.suggestion?.safety ?? '',
        ticks.has(issue, index) ? 'yes' : '',
        data.causes[issue.cause]?.title ?? '',
        data.texts[todo] ?? '',
      ]),
    );
  return [HEADER, ...rows];
}
