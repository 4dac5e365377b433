import type { Citation } from '../../../lint/schema.js';
import { fill } from '../../../messages/template.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { AUDIENCES, placeName } from '../../phrases.js';
import { pagesIn, type Catalogue, type Match, type Spot } from '../catalogue.js';
import type { Data, DataProblem, DataVariation } from '../data.js';
import { html, linkTo, type Content, type Markup } from '../markup.js';
import { LIST_FILTERS, type State } from '../state.js';
import { exportedPlaces } from './exported-places.js';
import { change, tags, tickBox, todoOf, where } from './link-parts.js';
import { badge, copyButton, counter, cut, marked, quoted, readablePath } from './parts.js';
import type { Tab } from './view.js';

const SPOTS_SHOWN = 20;
const DEAD_ROW = {
  title: 'Address with visitors that leads nowhere',
  why: 'No page of the site links to it, but bookmarks, search results or other sites do.',
};

export function quotation({ quote, title, section, url, last_updated, retrieved }: Citation): Markup {
  const date = last_updated ? ` (${last_updated})` : retrieved && ` (retrieved ${retrieved})`;
  return html`<blockquote>
    <p>“${quote}”</p>
    <cite>${linkTo(url, title)}, ${section}${date}</cite>
    ${copyButton(`“${quote}” (${title}, ${section}: ${url})`)}
  </blockquote>`;
}

function grounds(problem: DataProblem, { page, variation }: Spot, { data }: Catalogue): Content {
  const { code, severity, reason, fix, forEditors, citations, values } = problem;
  const quotations = citations.flatMap((id) => (data.citations[id] ? [quotation(data.citations[id])] : []));
  const own = { ...values, n: 1, urls: '1 URL', url: page.url, example: shorten(variation.link.url, 500) };
  return html`<p>${badge(severity)} <code>${code}</code></p>
    ${reason !== undefined && html`<p>${quoted(fill(data.texts[reason] ?? '', own))}</p>`}
    <p>For editors: ${data.texts[forEditors]}</p>
    <p>For developers: ${data.texts[fix]}</p>
    ${quotations.length > 0 ? quotations : html`<p>No source is quoted for this link.</p>`}`;
}

function spotLine(spot: Spot, shown: DataVariation): Markup {
  const {
    page,
    line,
    column,
    variation: { link, audience },
  } = spot;
  const details = [
    page.title && readablePath(page),
    line > 0 && link.carrier !== 'row' && `line ${line}, column ${column}`,
    audience !== shown.audience && AUDIENCES[audience].toLowerCase(),
  ];
  return html`<li>
    ${where(spot)}${link.url !== shown.link.url && html`, as ${marked(link.url)}`}
    <small>${details.filter(Boolean).join(' · ')}</small>
  </li>`;
}

/** A card's heading names the main problem, and any other of the same severity that is not just its consequence. */
function headingOf(
  { issue, spots: [{ variation }] }: Match,
  { codes }: Data,
): { title: string; why: string } {
  if (variation.isDeadRow) return DEAD_ROW;
  const named = variation.problems
    .filter(
      ({ code, severity }, index) =>
        index === 0 || (severity === issue.severity && !codes[code]?.traits?.includes('dead_end')),
    )
    .flatMap(({ code }) => codes[code] ?? []);
  return { title: named.map(({ title }) => title).join(' · '), why: named.map(({ why }) => why).join(' ') };
}

/** Draws a link issue with the link text, spelling and problems of its first occurrence that passes the filters. */
export function issueCard(catalogue: Catalogue, match: Match, state: State): Markup {
  const { data } = catalogue;
  const { issue, spots } = match;
  const [first] = spots;
  const { link, problems } = first.variation;
  const { title, why } = headingOf(match, data);
  const pages = pagesIn([match]).size;
  const unkept = issue.occurrences - issue.places.length / 4;
  return html`<article class="card job ${issue.severity}" data-item>
    <header>
      ${badge(issue.severity)}
      <h3>${title}</h3>
      ${tags([match], tickBox([match], catalogue, { job: issue.id }))}
    </header>
    <p class="where">
      ${where(first)}${pages > 1 && html`, one of ${counter(pages, 'page', { ...state, view: 'pages', job: issue.id })}`}
    </p>
    ${link.written_in && html`<p class="where">Written in <code>${visible(placeName({ page: '', ...link.written_in }))}</code></p>`}
    ${change(match, data, { todo: todoOf(match, data) })}
    <p class="why">${why}</p>
    <details data-key="job ${issue.id}">
      <summary>${count(spots.length, 'place')}, details and sources</summary>
      <ul class="spots">
        ${spots.slice(0, SPOTS_SHOWN).map((spot) => spotLine(spot, first.variation))}
      </ul>
      ${spots.length > SPOTS_SHOWN && html`<p>“Export CSV” has the other ${number(spots.length - SPOTS_SHOWN)}.</p>`}
      ${unkept > 0 && html`<p>${count(unkept, 'more place')} did not fit in this file. The JSON report has all.</p>`}
      ${problems.map((problem) => grounds(problem, first, catalogue))}
    </details>
  </article>`;
}

export const issuesTab: Tab = {
  label: 'Links',
  filters: LIST_FILTERS,
  exported: exportedPlaces,
  size: (catalogue, state) => catalogue.matches(state).length,
  draw(catalogue, state, limit) {
    const found = catalogue.matches(state);
    const { leftOut } = catalogue.data;
    return [
      found.slice(0, limit).map((match) => issueCard(catalogue, match, state)),
      cut(found.length - limit, leftOut.issues, 'link'),
      cut(0, leftOut.occurrences, 'occurrence'),
    ];
  },
  whenEmpty: 'There is nothing to change in what was checked.',
};
