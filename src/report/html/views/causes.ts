import { addTo } from '../../../maps.js';
import type { ReportedCause } from '../../schema.js';
import { pagesIn, type Catalogue, type Match } from '../catalogue.js';
import { html, type Markup } from '../markup.js';
import { LIST_FILTERS, type State } from '../state.js';
import { exportedPlaces } from './exported-places.js';
import { issueCard } from './issue.js';
import { change, tags, tickBox, todoOf, where } from './link-parts.js';
import { badge, counter, cut, marked, quoted } from './parts.js';
import type { Tab } from './view.js';

const LINKS_SHOWN = 10;
const EDITS_SHOWN = 3;

function causesIn(catalogue: Catalogue, state: State): [Match, ...Match[]][] {
  const causes = new Map<number, [Match, ...Match[]]>();
  for (const match of catalogue.matches(state)) addTo(causes, match.issue.cause, match);
  return [...causes.values()];
}

function linkLine({ issue: { suggestion }, spots: [spot] }: Match): Markup {
  return html`<li>
    ${marked(spot.variation.link.url)}${suggestion && html` → ${marked(suggestion.url)}`}<br /><small
      >${where(spot)}</small
    >
  </li>`;
}

/** One edit mends all the links, so they share one checkbox. They share a button to copy only if they get the same URL. */
function oneEdit(catalogue: Catalogue, matches: [Match, ...Match[]], todo: string): Markup {
  const [first] = matches;
  const canCopy = matches.every(({ issue }) => issue.suggestion?.url === first.issue.suggestion?.url);
  return html`<p class="why example">For example: ${where(first.spots[0])}</p>
    ${change(first, catalogue.data, { todo, canCopy })}
    <details data-key="cause ${first.issue.cause}">
      <summary>${matches.length > LINKS_SHOWN ? `The first ${LINKS_SHOWN} links` : 'Its links'}</summary>
      <ul class="spots">
        ${matches.slice(0, LINKS_SHOWN).map(linkLine)}
      </ul>
    </details>`;
}

/** Each of these links is changed and ticked off by itself. */
function ownEdits(catalogue: Catalogue, matches: Match[], all: State): Markup {
  const shown = matches.slice(0, EDITS_SHOWN);
  const todos = new Set(shown.map((match) => todoOf(match, catalogue.data)));
  return html`${todos.size === 1 && html`<p class="todo">${[...todos]}</p>`}
    <ul class="edits">
      ${shown.map(
        (match) =>
          html`<li class="job">
            <header>
              <p>${where(match.spots[0])}</p>
              ${tickBox([match], catalogue, { job: match.issue.id })}
            </header>
            ${change(match, catalogue.data, { todo: todos.size > 1 ? todoOf(match, catalogue.data) : undefined })}
          </li>`,
      )}
    </ul>
    ${matches.length > EDITS_SHOWN && html`<p>These are ${EDITS_SHOWN} of the ${counter(matches.length, 'link', all)}.</p>`}`;
}

/** Links in the content of pages are each edited by themselves, unless they come from one place in the sources or one template. */
function isOneEditFor(evidence: ReportedCause['evidence'], matches: Match[]): boolean {
  if (evidence === 'source' || evidence === 'template') return true;
  return (
    evidence !== 'habit' &&
    matches.every(({ spots }) => spots.every(({ variation }) => variation.audience === 'template'))
  );
}

function causeCard(catalogue: Catalogue, matches: [Match, ...Match[]], state: State): Markup {
  const { data } = catalogue;
  const [first] = matches;
  const { severity, cause: index } = first.issue;
  const cause = data.causes[index];
  if (!cause || matches.length === 1) return issueCard(catalogue, first, state);
  const own = { ...state, cause: String(index) };
  const isOneEdit = isOneEditFor(cause.evidence, matches);
  return html`<article class="card job ${severity}" data-item>
    <header>
      ${badge(severity)}
      <h3>${quoted(cause.title)}</h3>
      ${tags(matches, isOneEdit ? tickBox(matches, catalogue, { cause: own.cause }) : undefined)}
    </header>
    <p class="where">
      ${isOneEdit ? 'This concerns' : 'This was found in'}
      ${counter(matches.length, 'link', { ...own, view: 'jobs' })} on
      ${counter(pagesIn(matches).size, 'page', { ...own, view: 'pages' })}.
      <span class="why">${data.codes[first.spots[0].variation.problems[0]?.code ?? '']?.why}</span>
    </p>
    ${isOneEdit ? oneEdit(catalogue, matches, cause.fix ?? todoOf(first, data)) : ownEdits(catalogue, matches, { ...own, view: 'jobs' })}
  </article>`;
}

export const causesTab: Tab = {
  label: 'Fix first',
  filters: LIST_FILTERS,
  exported: exportedPlaces,
  size: (catalogue, state) => causesIn(catalogue, state).length,
  draw(catalogue, state, limit) {
    const found = causesIn(catalogue, state);
    return [
      found.slice(0, limit).map((matches) => causeCard(catalogue, matches, state)),
      cut(found.length - limit, 0, 'cause'),
      cut(0, catalogue.data.leftOut.issues, 'link'),
    ];
  },
  whenEmpty: 'There is nothing to change in what was checked.',
};
