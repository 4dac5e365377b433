import { addTo } from '../../../add-to.js';
import { rank, type Severity } from '../../../lint/rule-api/severity.js';
import { count } from '../../../messages/wording.js';
import { pagesIn, type Catalogue, type Match } from '../catalogue.js';
import { html, type Markup } from '../markup.js';
import type { State } from '../state.js';
import { quotation } from './issue.js';
import { badge, counter } from './parts.js';
import type { Tab } from './view.js';

const CLASS_NOTES: Record<string, string> = {
  'C3 Standard': 'it rests on a technical standard, such as RFC 3986',
  'Search guidance': 'it rests on Google’s documentation',
  Heuristic: 'the link is valid, and usually a mistake',
};

/** Groups the matches by code. The most severe codes come first, as in the list of link issues. */
export function matchesByCode(catalogue: Catalogue, state: State): Map<string, Match[]> {
  const byCode = new Map<string, Match[]>();
  for (const match of catalogue.matches(state))
    for (const { code } of match.spots[0].variation.problems)
      if (!state.code || code === state.code) addTo(byCode, code, match);
  const weight = ([code, matches]: [string, Match[]]): number => rank(severityOf(code, matches));
  return new Map([...byCode].sort((a, b) => weight(b) - weight(a) || b[1].length - a[1].length));
}

export function severityOf(code: string, [first]: Match[]): Severity {
  return first?.spots[0].variation.problems.find((problem) => problem.code === code)?.severity ?? 'info';
}

function ruleCard({ data }: Catalogue, state: State, code: string, matches: Match[]): Markup {
  const { title, why, rule = '' } = data.codes[code] ?? {};
  const own = matches.flatMap(({ spots }) =>
    spots[0].variation.problems.filter((problem) => problem.code === code),
  );
  const kind = data.rules[rule]?.class ?? '';
  const severity = severityOf(code, matches);
  return html`<article class="card job ${severity}" data-item>
    <header>
      ${badge(severity)}
      <h3>${title}</h3>
      <p class="tags"><code>${code}</code></p>
    </header>
    <p class="where">
      ${counter(matches.length, 'link', { ...state, view: 'jobs', code })} on
      ${counter(pagesIn(matches).size, 'page', { ...state, view: 'pages', code })}
    </p>
    <p class="why">${why} Its class is “${kind}”: ${CLASS_NOTES[kind]}.</p>
    <details data-key="rule ${code}">
      <summary>Fix and sources</summary>
      <p>${data.texts[own[0]?.fix ?? 0]}</p>
      ${[...new Set(own.flatMap(({ citations }) => citations))].map((id) => data.citations[id] && quotation(data.citations[id]))}
    </details>
  </article>`;
}

export const rulesTab: Tab = {
  label: 'Rules',
  size: (catalogue, state) => matchesByCode(catalogue, state).size,
  draw(catalogue, state) {
    const { codes, summary } = catalogue.data;
    const others = Object.entries(codes).filter(([code]) => !summary.by_code[code]);
    return [
      Array.from(matchesByCode(catalogue, state), ([code, matches]) =>
        ruleCard(catalogue, state, code, matches),
      ),
      html`<details class="card" data-key="other codes">
        <summary>${count(others.length, 'code')} without a finding</summary>
        <ul class="spots">
          ${others.map(([code, { title }]) => html`<li>${title} <small>${code}</small></li>`)}
        </ul>
      </details>`,
    ];
  },
  whenEmpty: 'No rule found anything.',
};
