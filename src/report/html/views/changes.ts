import type { Severity } from '../../../lint/rule-api/severity.js';
import { count, number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress, withoutOrigin } from '../../addresses.js';
import { CHANGE_NAMES, earlierLinks, earlierPagesOf, type EarlierLink } from '../../changes.js';
import { scoreToShow } from '../../phrases.js';
import type { BaselineEntry, PageChange } from '../../schema.js';
import { pagesIn, type Catalogue } from '../catalogue.js';
import { html, type Content } from '../markup.js';
import type { State } from '../state.js';
import { todoOf } from './link-parts.js';
import { badge, cut, marked, readablePath, table } from './parts.js';
import type { Tab } from './view.js';

interface Row {
  url: string;
  severity?: Severity;
  codes: string[];
  pages: string;
  todo: string;
}

function currentRows(catalogue: Catalogue, state: State, mark: string): Row[] {
  return catalogue
    .matches(state)
    .filter(({ issue }) => issue.mark === mark)
    .map((match) => {
      const [{ page, variation }] = match.spots;
      const others = pagesIn([match]).size - 1;
      return {
        url: variation.link.url,
        severity: match.issue.severity,
        codes: variation.problems.map(({ code }) => code),
        pages: readablePath(page) + (others > 0 ? `, and ${count(others, 'more page')}` : ''),
        todo: todoOf(match, catalogue.data),
      };
    });
}

function inSection(link: EarlierLink, section: string | undefined): EarlierLink {
  if (!section) return link;
  const pages = link.pages.filter((page) => page.startsWith(section));
  return { ...link, pages, page_count: link.page_count === link.pages.length ? pages.length : undefined };
}

function earlierRows(catalogue: Catalogue, state: State, entries?: BaselineEntry[]): Row[] {
  const known = catalogue.data.codes;
  const { severity, code, topic, section } = state;
  return earlierLinks(entries)
    .map((link) => inSection(link, section))
    .filter(
      (link) =>
        link.pages.length > 0 &&
        (!severity || link.severity === severity) &&
        (!code || link.codes.includes(code)) &&
        (!topic || link.codes.some((own) => known[own]?.topic === topic)) &&
        catalogue.finds(state, link, () => [
          link.url,
          ...link.codes.map((own) => known[own]?.title),
          ...link.pages,
        ]),
    )
    .map((link) => ({ ...link, pages: visible(earlierPagesOf(link)), todo: '' }));
}

function sectionsOf(catalogue: Catalogue, state: State): [heading: string, Row[]][] {
  const { fixed, not_checked } = catalogue.data.baseline ?? {};
  const rare: [string, Row[]][] = [
    ['Found by new checks', currentRows(catalogue, state, 'new check')],
    ['Not checked this time', earlierRows(catalogue, state, not_checked)],
  ];
  return [
    ['New', currentRows(catalogue, state, 'new')],
    ['Fixed', earlierRows(catalogue, state, fixed)],
    ['Left', currentRows(catalogue, state, 'known')],
    ...rare.filter(([, rows]) => rows.length > 0),
  ];
}

function titlesOf({ codes }: Row, { data }: Catalogue): string {
  return codes.map((code) => data.codes[code]?.title ?? code).join('; ');
}

function pageChangesOf(catalogue: Catalogue, state: State): PageChange[] {
  const isAboutLinks = Boolean(state.code ?? state.severity ?? state.topic);
  return (isAboutLinks ? [] : (catalogue.data.baseline?.page_changes ?? [])).filter(
    (page) =>
      withoutOrigin(page.url).startsWith(state.section ?? '') &&
      catalogue.finds(state, page, () => [
        page.url,
        page.to,
        page.title,
        page.status,
        CHANGE_NAMES[page.change],
      ]),
  );
}

function pageChangesTable(changes: PageChange[], limit: number, leftOut: number): Content {
  const path = (url: string): string => visible(readableAddress(withoutOrigin(url)));
  const rows = changes
    .slice(0, limit)
    .map(({ url, change, to = '', title = '' }) => [
      path(url),
      CHANGE_NAMES[change],
      path(to),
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
  filters: ['q', 'severity', 'topic', 'code', 'section'],
  size: (catalogue, state) =>
    sectionsOf(catalogue, state).reduce(
      (sum, [, rows]) => sum + rows.length,
      pageChangesOf(catalogue, state).length,
    ),
  draw(catalogue, state, limit) {
    const { data } = catalogue;
    const { date, score, file = '' } = data.baseline ?? {};
    const sections = sectionsOf(catalogue, state);
    const figures = [
      [score ?? '–', `score before (${[date, visible(file)].filter(Boolean).join(', ')})`],
      [scoreToShow(data) ?? '–', `score after (${data.run.started_at.slice(0, 10)})`],
      ...sections.map(([heading, rows]) => [number(rows.length), heading.toLowerCase()]),
    ];
    const cellsOf = (row: Row): Content[] => [
      marked(row.url),
      [row.severity && badge(row.severity), ' ', titlesOf(row, catalogue)],
      row.pages,
    ];
    return [
      html`<ul class="card coverage">
        ${figures.map(([value, label]) => html`<li><strong>${value}</strong> ${label}</li>`)}
      </ul>`,
      sections.map(
        ([heading, rows]) =>
          rows.length > 0 && [
            html`<h3 class="intro">${heading}: ${count(rows.length, 'link')}</h3>`,
            table(heading, ['Link', 'Problem', 'On'], rows.slice(0, limit).map(cellsOf)),
            cut(rows.length - limit, 0, 'link'),
          ],
      ),
      pageChangesTable(pageChangesOf(catalogue, state), limit, data.leftOut.pageChanges),
    ];
  },
  exported: (catalogue, state) => [
    ['Change', 'URL', 'Severity', 'Problem', 'On', 'Now at', 'To do'],
    ...sectionsOf(catalogue, state).flatMap(([heading, rows]) =>
      rows.map((row) => [
        heading,
        row.url,
        row.severity ?? '',
        titlesOf(row, catalogue),
        row.pages,
        '',
        row.todo,
      ]),
    ),
    ...pageChangesOf(catalogue, state).map(({ change, url, to = '' }) => [
      ...[`Page ${CHANGE_NAMES[change]}`, url, '', '', '', to],
      change === 'gone' && to ? 'Redirect it to its new address.' : '',
    ]),
  ],
  whenEmpty: 'Neither this run nor the baseline has a finding.',
};
