import { count, number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress, withoutOrigin } from '../../addresses.js';
import { CHANGE_NAMES, earlierLinks } from '../../changes.js';
import { scoreToShow } from '../../phrases.js';
import type { BaselineEntry, PageChange } from '../../schema.js';
import { pagesIn, type Catalogue } from '../catalogue.js';
import { html, type Content } from '../markup.js';
import type { State } from '../state.js';
import { badge, cut, marked, readablePath, table } from './parts.js';
import type { Tab } from './view.js';

interface Section {
  heading: string;
  /** Each row is drawn only if it is shown. */
  rows: (() => Content[])[];
}

function sectionsOf(catalogue: Catalogue, state: State): Section[] {
  const { baseline, codes } = catalogue.data;
  const titles = (names: string[]): string => names.map((code) => codes[code]?.title ?? code).join('; ');
  const current = (mark: string): Section['rows'] =>
    catalogue
      .matches(state)
      .filter(({ issue }) => issue.mark === mark)
      .map((match) => () => {
        const [{ page, variation }] = match.spots;
        const others = pagesIn([match]).size - 1;
        return [
          marked(variation.link.url),
          [badge(match.issue.severity), ' ', titles(variation.problems.map(({ code }) => code))],
          [readablePath(page), others > 0 && ` and ${number(others)} more`],
        ];
      });
  const earlier = (entries?: BaselineEntry[]): Section['rows'] =>
    earlierLinks(entries)
      .filter((link) => catalogue.finds(state, link, () => [link.url, titles(link.codes), ...link.pages]))
      .filter(
        (link) =>
          (!state.code || link.codes.includes(state.code)) &&
          link.pages.some((page) => page.startsWith(state.section ?? '')),
      )
      .map((link) => () => [
        marked(link.url),
        titles(link.codes),
        visible(link.pages.map(readableAddress).join(', ')),
      ]);
  return [
    { heading: 'New', rows: current('new') },
    { heading: 'Fixed', rows: earlier(baseline?.fixed) },
    { heading: 'Left', rows: current('known') },
    ...[
      { heading: 'Found by new checks', rows: current('new check') },
      { heading: 'Not checked this time', rows: earlier(baseline?.not_checked) },
    ].filter(({ rows }) => rows.length > 0),
  ];
}

function pageChangesOf(catalogue: Catalogue, state: State): PageChange[] {
  const isFiltered = Boolean(state.code ?? state.severity);
  return (isFiltered ? [] : (catalogue.data.baseline?.page_changes ?? [])).filter(
    (page) =>
      withoutOrigin(page.url).startsWith(state.section ?? '') &&
      catalogue.finds(state, page, () => [
        page.url,
        page.to ?? '',
        page.title ?? '',
        CHANGE_NAMES[page.change],
      ]),
  );
}

function pageChangesTable(changes: PageChange[], limit: number, leftOut: number): Content {
  const rows = changes
    .slice(0, limit)
    .map(({ url, change, to = '', title = '' }) => [
      visible(readableAddress(withoutOrigin(url))),
      CHANGE_NAMES[change],
      visible(readableAddress(withoutOrigin(to))),
      visible(title),
    ]);
  return (
    changes.length > 0 && [
      html`<h3 class="intro">Changed: ${count(changes.length, 'page')}</h3>`,
      table('Pages that changed', ['Page', 'Change', 'Now at', 'Title'], rows),
      cut(changes.length - limit, leftOut, 'page'),
    ]
  );
}

export const changesTab: Tab = {
  label: 'Since the baseline',
  size: (catalogue, state) =>
    sectionsOf(catalogue, state).reduce(
      (sum, { rows }) => sum + rows.length,
      pageChangesOf(catalogue, state).length,
    ),
  draw(catalogue, state, limit) {
    const { data } = catalogue;
    const { date, score, file = '' } = data.baseline ?? {};
    const sections = sectionsOf(catalogue, state);
    const figures = [
      [score ?? '–', `score ${date ? `on ${date}` : 'then'} (${visible(file)})`],
      [scoreToShow(data) ?? '–', `score on ${data.run.started_at.slice(0, 10)}`],
      ...sections.map(({ heading, rows }) => [number(rows.length), heading.toLowerCase()]),
    ];
    return [
      html`<ul class="card coverage">
        ${figures.map(([value, label]) => html`<li><strong>${value}</strong> ${label}</li>`)}
      </ul>`,
      pageChangesTable(pageChangesOf(catalogue, state), limit, data.leftOut.pageChanges),
      sections.map(
        ({ heading, rows }) =>
          rows.length > 0 && [
            html`<h3 class="intro">${heading}: ${count(rows.length, 'link')}</h3>`,
            table(
              heading,
              ['Link', 'Problem', 'On'],
              rows.slice(0, limit).map((row) => row()),
            ),
            cut(rows.length - limit, 0, 'link'),
          ],
      ),
    ];
  },
  whenEmpty: 'Neither this run nor the baseline has a finding.',
};
