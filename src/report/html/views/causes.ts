import { addTo } from '../../../add-to.js';
import { pagesIn, type Catalogue, type Match } from '../catalogue.js';
import { html, type Markup } from '../markup.js';
import type { State } from '../state.js';
import { change, issueCard, tags, where } from './issue.js';
import { badge, counter, cut, marked, quoted } from './parts.js';
import type { Tab } from './view.js';

const LINKS_SHOWN = 10;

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

function causeCard(catalogue: Catalogue, matches: [Match, ...Match[]], state: State): Markup {
  const { data } = catalogue;
  const [{ issue, spots }] = matches;
  const cause = data.causes[issue.cause];
  if (!cause || matches.length === 1) return issueCard(catalogue, matches[0], state);
  const own = { ...state, cause: String(issue.cause) };
  const { variation } = spots[0];
  return html`<article class="card job ${issue.severity}" data-item>
    <header>
      ${badge(issue.severity)}
      <h3>${quoted(cause.title)}</h3>
      ${tags(matches, catalogue, own.cause)}
    </header>
    <p class="where">
      One cause of ${counter(matches.length, 'link', { ...own, view: 'jobs' })} on
      ${counter(pagesIn(matches).size, 'page', { ...own, view: 'pages' })}. ${cause.fix}
    </p>
    <p class="why example">For example: ${where(spots[0])}</p>
    ${change(issue, variation, undefined)}
    <p class="why">${data.codes[variation.problems[0]?.code ?? '']?.why}</p>
    <details data-key="cause ${issue.cause}">
      <summary>${matches.length > LINKS_SHOWN ? `The first ${LINKS_SHOWN} links` : 'Its links'}</summary>
      <ul class="spots">
        ${matches.slice(0, LINKS_SHOWN).map(linkLine)}
      </ul>
    </details>
  </article>`;
}

export const causesTab: Tab = {
  label: 'Fix first',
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
