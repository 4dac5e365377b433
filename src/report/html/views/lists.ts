import type { BaselineEntry, Page, VariantGroup } from '../../../model/report.js';
import { rank, SEVERITIES } from '../../../model/severity.js';
import { count, number } from '../../../model/wording.js';
import { visible } from '../../../uri/characters.js';
import { nameOf, withoutOrigin, type Catalogue } from '../catalogue.js';
import { html, linkTo, type Content, type Markup } from '../markup.js';
import { fragmentFor, type State, type View } from '../state.js';
import { jobCard, quotation } from './job.js';
import { badge, bar, cut, empty, marked, pageLink, pageWithPath, table } from './parts.js';
import { redirects } from './plan.js';

/** Draws at most `limit` rows of one view. */
type Draw = (catalogue: Catalogue, state: State, limit: number) => Content;

const NO_MATCH = 'Nothing matches the search and the filters.';

const jobs: Draw = (catalogue, state, limit) => {
  const { data } = catalogue;
  const found = catalogue.jobs(state);
  if (found.length === 0)
    return empty(data.jobs.length > 0 ? NO_MATCH : 'There is nothing to change in what was checked.');
  return [
    found.slice(0, limit).map((index) => jobCard(catalogue, index, state.page)),
    cut(found.length - limit, data.leftOut.jobs, 'URL'),
    cut(0, data.leftOut.occurrences, 'occurrence'),
  ];
};

function pagesWhere(
  catalogue: Catalogue,
  state: State,
  holds: (page: Page) => boolean,
): { page: Page; index: number }[] {
  return catalogue.pages(state).flatMap((index) => {
    const page = catalogue.data.pages[index];
    return page && holds(page) ? [{ page, index }] : [];
  });
}

const pages: Draw = (catalogue, state, limit) => {
  const { data } = catalogue;
  const found = pagesWhere(catalogue, state, ({ outcome }) => outcome === 'checked');
  found.sort(
    ({ page: a }, { page: b }) => (a.score ?? 0) - (b.score ?? 0) || (b.traffic ?? 0) - (a.traffic ?? 0),
  );
  if (found.length === 0) return empty(NO_MATCH);
  const hasTraffic = found.some(({ page }) => page.traffic !== undefined);
  const rows = found.slice(0, limit).map(({ page, index }): Content[] => {
    const onPage = catalogue.jobsOn(index).flatMap((job) => data.jobs[job] ?? []);
    const link =
      onPage[0] &&
      html`${badge(onPage[0].severity)}
        <a href="${fragmentFor({ view: 'jobs', page: nameOf(page) })}">${count(onPage.length, 'URL')}</a>`;
    const jobsCell = link ?? (page.score === 100 ? 'None' : 'See the JSON report');
    return [
      pageWithPath(page),
      jobsCell,
      page.score,
      page.observed?.['url_count'],
      page.observed?.['non_ascii_count'],
      ...(hasTraffic ? [page.traffic] : []),
    ];
  });
  return [
    table(
      'Pages',
      ['Page', 'To look at', '#Score', '#URLs', '#Non-ASCII characters', ...(hasTraffic ? ['#Traffic'] : [])],
      rows,
    ),
    html`<p class="cut">
      Non-ASCII characters (<code>non_ascii_count</code>), such as ü or 茶, are valid and cost no points.
    </p>`,
    cut(found.length - limit, data.leftOut.pages, 'page'),
  ];
};

const rules: Draw = (catalogue, { q = '' }) => {
  const { data } = catalogue;
  const matching = Object.entries(data.codes).filter(([code, { title }]) =>
    `${code} ${title}`.toLowerCase().includes(q.toLowerCase()),
  );
  const problems = data.jobs.flatMap((job) => job.problems);
  const failing = matching.flatMap(([code, about]) => {
    const own = problems.filter((problem) => problem.code === code);
    return data.summary.by_code[code]
      ? [{ code, ...about, own, severity: own[0]?.severity ?? SEVERITIES[0] }]
      : [];
  });
  failing.sort((a, b) => rank(b.severity) - rank(a.severity) || b.own.length - a.own.length);
  const passing = matching.filter(([code]) => !data.summary.by_code[code]);
  return [
    failing.map(
      ({ code, title, why, rule, own, severity }) =>
        html`<article class="card job ${severity}">
          <header>
            ${badge(severity)}
            <h3>${title}</h3>
            <p class="tags"><span class="tag">${data.rules[rule]?.class}</span></p>
          </header>
          <p class="where">
            <a href="${fragmentFor({ view: 'jobs', code })}">${count(own.length, 'URL')}</a> on
            ${count(data.summary.by_code[code] ?? 0, 'page')} · <code>${code}</code>
          </p>
          <p class="why">${why}</p>
          ${
            own[0] &&
            html`<details>
              <summary>Fix and sources</summary>
              <p>${data.texts[own[0].fix]}</p>
              ${[...new Set(own.flatMap(({ citations }) => citations))].map((id) => data.citations[id] && quotation(data.citations[id]))}
            </details>`
          }
        </article>`,
    ),
    html`<details class="card">
      <summary>${count(passing.length, 'code')} without a finding</summary>
      <ul class="spots">
        ${passing.map(([code, { title }]) => html`<li>${title} <small>${code}</small></li>`)}
      </ul>
    </details>`,
  ];
};

function groupCard({ canonical, total, variants, level, omitted = 0 }: VariantGroup, unit: string): Markup {
  const rows = variants.map(
    ({ url, value, differs_by, linked_from }) =>
      html`<li>
        <span
          >${marked(url)}<small
            >${differs_by.join(', ') || 'the spelling to keep'}${linked_from?.[0] && html` · linked from ${linkTo(linked_from[0], visible(withoutOrigin(linked_from[0])))}`}</small
          ></span
        >
        ${bar(value / total, differs_by.length === 0 ? 'good' : 'minor')}<span class="number"
          >${number(value)} <small>${total > 0 ? Math.round((100 * value) / total) : 0}%</small></span
        >
      </li>`,
  );
  return html`<article class="card job">
    <header>
      <h3>${marked(canonical)}</h3>
      <p class="tags">
        <span class="tag">${level === 'loose' ? 'Probably one page' : 'One page'}</span
        ><span class="tag">${visible(unit)}: ${number(total)}</span>
      </p>
    </header>
    <ul class="split">
      ${rows}
    </ul>
    ${cut(0, omitted, 'spelling')}
  </article>`;
}

const variants: Draw = ({ data }, { q = '' }, limit) => {
  const unit = data.list ? (data.list.metric ?? 'Rows') : 'Linking pages';
  const section = (intro: string, groups: VariantGroup[]): Content => {
    const found = groups.filter((group) =>
      group.variants.some(({ url }) => url.toLowerCase().includes(q.toLowerCase())),
    );
    return (
      found.length > 0 && [
        html`<p class="intro">${intro}</p>`,
        found.slice(0, limit).map((group) => groupCard(group, unit)),
        cut(found.length - limit, 0, 'group'),
      ]
    );
  };
  const sections = [
    section(
      'Each of these pages goes by several spellings, which search engines and analytics count apart.',
      data.groups,
    ),
    section(
      'These differ in letter case, a trailing slash or the like, and are probably one page too.',
      data.looseGroups,
    ),
  ];
  return sections.some(Boolean)
    ? [sections, cut(0, data.leftOut.groups, 'group')]
    : empty(q ? NO_MATCH : 'No page goes by more than one spelling.');
};

export function isUnchecked({ outcome }: Page): boolean {
  return outcome === 'failed' || outcome === 'skipped';
}

const unverified: Draw = ({ data }, { q = '' }, limit) => {
  const found = data.unverified.filter(({ url }) => url.toLowerCase().includes(q.toLowerCase()));
  const rows = found
    .slice(0, limit)
    .map(({ url, cause, linked_from }) => [
      linkTo(url, marked(url)),
      visible(cause),
      linkTo(linked_from, visible(withoutOrigin(linked_from))),
    ]);
  return (
    rows.length > 0 && [
      html`<p class="intro">These URLs of other sites may work for a visitor. Open them to be sure.</p>`,
      table('Unverified URLs', ['URL', 'Why it is unverified', 'Linked from'], rows),
      cut(found.length - limit, (data.summary.external?.unverified ?? 0) - data.unverified.length, 'URL'),
    ]
  );
};

const unchecked: Draw = (catalogue, state, limit) => {
  const { leftOut } = catalogue.data;
  const list = catalogue.data.list ?? catalogue.data.plan;
  if (list?.unreadable) {
    const rows = list.unreadable_rows.map(({ line, cause }) => [line, visible(cause)]);
    return [
      table('Rows not read', ['#Row', 'Why it was not read'], rows),
      list.unreadable > rows.length &&
        html`<p class="cut">${count(list.unreadable - rows.length, 'more row')} could not be read.</p>`,
    ];
  }
  const found = pagesWhere(catalogue, state, isUnchecked)
    .map(({ page }) => page)
    .sort((a, b) => a.outcome.localeCompare(b.outcome));
  if (found.length === 0)
    return empty(state.q || state.section ? NO_MATCH : 'Every page that was found was checked.');
  const rows = found
    .slice(0, limit)
    .map((page) => [
      pageLink(page),
      page.outcome === 'failed'
        ? html`<span class="badge major">Failed</span>`
        : html`<span class="tag">Skipped</span>`,
      visible(page.cause ?? ''),
      page.linked_from && linkTo(page.linked_from, visible(withoutOrigin(page.linked_from))),
    ]);
  return [
    table('Pages not checked', ['Page', 'Outcome', 'Why', 'Linked from'], rows),
    cut(found.length - limit, leftOut.unchecked, 'page'),
  ];
};

const changes: Draw = ({ data: { baseline, codes } }, { q = '' }, limit) => {
  const section = (caption: string, entries: BaselineEntry[] = []): Content => {
    const found = entries.filter(({ url }) => url.toLowerCase().includes(q.toLowerCase()));
    const rows = found
      .slice(0, limit)
      .map(({ code, url, pages: [page = ''] }) => [marked(url), codes[code]?.title ?? code, visible(page)]);
    return [
      html`<p class="intro">${caption}: ${number(entries.length)}</p>`,
      rows.length > 0 && table(caption, ['URL', 'What was wrong', 'It was on'], rows),
      cut(found.length - limit, 0, 'URL'),
    ];
  };
  return [
    html`<p class="intro">
      <a href="${fragmentFor({ view: 'jobs', status: 'new' })}">${number(baseline?.new ?? 0)} new</a> and
      <a href="${fragmentFor({ view: 'jobs', status: 'known' })}">${number(baseline?.known ?? 0)} known</a>
      since ${visible(baseline?.file ?? '')}.
    </p>`,
    section('Fixed', baseline?.fixed),
    section('Not checked this time', baseline?.not_checked),
  ];
};

export const DRAW: Record<View, Draw> = {
  jobs,
  pages,
  rules,
  variants,
  unchecked: (...view) => [unchecked(...view), unverified(...view)],
  changes,
  redirects,
};
