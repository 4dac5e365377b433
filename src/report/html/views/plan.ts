import type { RedirectRow } from '../../../model/report.js';
import { visible } from '../../../uri/characters.js';
import { VERDICT_NAMES, shortAddress, statusesOf } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, linkTo, type Content } from '../markup.js';
import type { State } from '../state.js';
import { badge, cut, empty, marked, table } from './parts.js';

function resultOf({ verdict, problems, cause }: RedirectRow, { codes }: Data): Content {
  return [
    verdict !== 'faulty' && html`<span class="tag">${VERDICT_NAMES[verdict]}</span>`,
    problems.map(
      ({ code, severity, note }) =>
        html`<p>${badge(severity)} ${codes[code]?.title}${note && html`<small>${visible(note)}</small>`}</p>`,
    ),
    cause && html`<small>${visible(cause)}</small>`,
  ];
}

/** One line for each row of a redirect plan. */
export function redirects({ data }: Catalogue, { q = '', status }: State, limit: number): Content {
  const needle = q.trim().toLowerCase();
  const found = data.redirects.filter(
    ({ from, expected, final, verdict, problems }) =>
      (!status || status === verdict) &&
      [from, expected, final, ...problems.flatMap(({ code }) => [code, data.codes[code]?.title])].some(
        (text) => text?.toLowerCase().includes(needle),
      ),
  );
  if (found.length === 0) return empty('No row matches the search and the filter.');
  const address = (url: string | null): Content =>
    url !== null && linkTo(url, marked(shortAddress(url, data.run)));
  const hasTraffic = data.redirects[0]?.traffic !== undefined;
  const rows = found
    .slice(0, limit)
    .map((row) => [
      row.line,
      address(row.from),
      address(row.expected),
      [address(row.final), html`<small>${statusesOf(row)}</small>`],
      resultOf(row, data),
      ...(hasTraffic ? [row.traffic] : []),
    ]);
  return [
    table(
      'Rows of the plan',
      ['#Row', 'Old URL', 'Planned', 'Ends at', 'Result', ...(hasTraffic ? ['#Traffic'] : [])],
      rows,
    ),
    cut(found.length - limit, (data.plan?.rows ?? 0) - data.redirects.length, 'row'),
  ];
}
