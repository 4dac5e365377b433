import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress, withoutOrigin } from '../../addresses.js';
import type { Catalogue, Match } from '../catalogue.js';
import { nameOf, type Data, type DataPage } from '../data.js';
import { html, linkTo, type Content } from '../markup.js';
import { PAGE_COLUMNS, pageOrder, type PageColumn } from '../page-columns.js';
import { fragmentFor, LIST_FILTERS, PAGE_FILTERS, type State } from '../state.js';
import { badge, counter, cut, pageLink, pageWithPath, quoted, table, type TableOptions } from './parts.js';
import type { Tab } from './view.js';

/** Returns the columns for which some page has a value. */
export function columnsIn({ pages }: Data): PageColumn[] {
  return PAGE_COLUMNS.filter(({ valueOf }) => pages.some((page) => valueOf(page) !== undefined));
}

function sorted(catalogue: Catalogue, state: State): [DataPage, Match[]][] {
  const order = pageOrder(state.sort);
  return catalogue.pages(state).sort(([a], [b]) => order(a, b));
}

function details(page: DataPage, { pages }: Data): Content {
  const { inlinks = 0, sources = [], location, canonical, counts } = page;
  const address = (url: string): Content => linkTo(url, visible(readableAddress(withoutOrigin(url))));
  return html`<details data-key="page ${nameOf(page)}">
    <summary>${inlinks > 0 ? `Linked from ${count(inlinks, 'page')}` : 'Details'}</summary>
    ${sources.length < inlinks && html`<p>These are the first ${number(sources.length)}:</p>`}
    <ul class="spots">
      ${sources.map((index) => pages[index] && html`<li>${pageLink(pages[index])}</li>`)}
    </ul>
    ${location && html`<p>It redirects to ${address(location)}.</p>`}
    ${canonical && html`<p>Its canonical is ${address(canonical)}.</p>`}
    ${counts && html`<p>It has ${count(counts[0], 'URL')}, with ${count(counts[1], 'non-ASCII character')}.</p>`}
  </details>`;
}

function findings(page: DataPage, matches: Match[], { leftOut }: Data, state: State): Content {
  const [first] = matches;
  if (!first) return leftOut.issues > 0 && (page.score ?? 100) < 100 ? 'See the JSON report' : 'None';
  const { text, url = '' } = first.spots.find((spot) => spot.page === page)?.variation.link ?? {};
  return html`${badge(first.issue.severity)}
    ${counter(matches.length, 'link', { ...state, view: 'jobs', page: nameOf(page) })}
    <small>${matches.length > 1 && 'such as '}“${quoted(shorten(text ?? url, 40))}”</small>`;
}

function sortingOf(columns: PageColumn[], state: State): TableOptions['sorting'] {
  const { sort = 'score' } = state;
  return (column) => {
    const key = column === 0 ? 'page' : columns[column - 2]?.key;
    const order = sort === key ? 'ascending' : sort === `-${key}` ? 'descending' : undefined;
    // For a count, the first click shows the highest.
    const isDown = order ? order === 'ascending' : columns[column - 2]?.hasRanges;
    return key && { href: fragmentFor({ ...state, sort: isDown ? `-${key}` : key }), order };
  };
}

export const pagesTab: Tab = {
  label: 'Pages',
  filters: [...LIST_FILTERS, ...PAGE_FILTERS, 'sort'],
  size: (catalogue, state) => catalogue.pages(state).length,
  draw(catalogue, state, limit) {
    const { data } = catalogue;
    const [found, columns] = [sorted(catalogue, state), columnsIn(data)];
    const rows = found
      .slice(0, limit)
      .map(([page, matches]) => [
        [pageWithPath(page), details(page, data)],
        findings(page, matches, data, state),
        ...columns.map(({ valueOf }) => valueOf(page)),
      ]);
    const headers = [
      'Page',
      'To look at',
      ...columns.map(({ label, isNumber }) => (isNumber ? `#${label}` : label)),
    ];
    return [
      table('Pages', headers, rows, { sorting: sortingOf(columns, state) }),
      html`<p class="cut">
        A page opens to at most 10 of the pages that link to it. Non-ASCII characters, such as ü or 茶, are
        valid and cost no points.
      </p>`,
      cut(found.length - limit, data.leftOut.pages, 'page'),
    ];
  },
  exported(catalogue, state) {
    const { data } = catalogue;
    const columns = columnsIn(data);
    const rows = sorted(catalogue, state).map(([page, matches]) => [
      nameOf(page),
      page.title ?? '',
      ...columns.map(({ valueOf }) => valueOf(page) ?? ''),
      page.location ?? '',
      page.canonical === '' ? page.url : (page.canonical ?? ''),
      matches.length > 0 ? `See ${count(matches.length, 'link')} of this page under “Links”.` : '',
    ]);
    return [
      ['Page', 'Title', ...columns.map(({ label }) => label), 'Redirects to', 'Canonical URL', 'To do'],
      ...rows,
    ];
  },
  whenEmpty: 'No page was checked.',
};
