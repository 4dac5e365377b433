import type { RedirectRow } from '../../../analysis/schema.js';
import { visible } from '../../../uri/characters.js';
import { shortAddress, statusesOf, VERDICT_NAMES } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, linkTo, type Content } from '../markup.js';
import type { State } from '../state.js';
import { badge, cut, marked, table } from './parts.js';
import type { Tab } from './view.js';

function resultOf({ verdict, problems, cause }: RedirectRow, { codes, run }: Data): Content {
  const short = (note: string): string => note.replace(/https?:\S+/g, (url) => shortAddress(url, run));
  return [
    verdict !== 'faulty' && html`<span class="tag">${VERDICT_NAMES[verdict]}</span>`,
    problems.map(
      ({ code, severity, note }) =>
        html`<p>
          ${badge(severity)} ${codes[code]?.title}${note && html`<small>${visible(short(note))}</small>`}
        </p>`,
    ),
    cause && html`<small>${visible(cause)}</small>`,
  ];
}

function rowsIn(catalogue: Catalogue, state: State): Data['redirects'] {
  const { redirects, codes } = catalogue.data;
  return redirects.filter(
    (row) =>
      (!state.result || state.result === row.verdict) &&
      catalogue.finds(state, row, () => [
        row.from,
        row.expected,
        row.final,
        statusesOf(row),
        VERDICT_NAMES[row.verdict],
        row.cause,
        ...row.problems.flatMap(({ code, note }) => [code, codes[code]?.title, note]),
      ]),
  );
}

function draw(catalogue: Catalogue, state: State, limit: number): Content {
  const { data } = catalogue;
  const found = rowsIn(catalogue, state);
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
      visible(row.todo),
      ...(hasTraffic ? [row.traffic] : []),
    ]);
  return [
    table(
      'Rows of the plan',
      ['#Row', 'Old URL', 'Planned', 'Ends at', 'Result', 'To do', ...(hasTraffic ? ['#Traffic'] : [])],
      rows,
    ),
    cut(found.length - limit, (data.plan?.rows ?? 0) - data.redirects.length, 'row'),
  ];
}

/** The tab that shows one line for each row of a redirect plan. */
export const redirectsTab: Tab = {
  label: 'Redirects',
  filters: ['q', 'result'],
  exported: (catalogue, state) => [
    ['Row', 'Old URL', 'Planned', 'Ends at', 'Statuses', 'Result', 'Problem', 'Traffic', 'To do'],
    ...rowsIn(catalogue, state).map((row) => [
      ...[
        row.line,
        row.from,
        row.expected ?? '',
        row.final ?? '',
        statusesOf(row),
        VERDICT_NAMES[row.verdict],
      ],
      [...row.problems.map(({ code }) => catalogue.data.codes[code]?.title), row.cause]
        .filter(Boolean)
        .join('; '),
      row.traffic ?? '',
      row.todo,
    ]),
  ],
  size: (catalogue, state) => rowsIn(catalogue, state).length,
  draw,
  whenEmpty: 'The plan has no row that could be read.',
};
