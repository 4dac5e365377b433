import { rank, type Severity } from '../../../lint/rule-api/severity.js';
import { addTo } from '../../../maps.js';
import { count } from '../../../messages/wording.js';
import { compareText } from '../../../strings.js';
import { pagesIn, type Catalogue, type Match } from '../catalogue.js';
import type { Data, DataProblem } from '../data.js';
import { html, type Content, type Markup } from '../markup.js';
import { LIST_FILTERS, type State } from '../state.js';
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

function problemOf(code: string, [first]: Match[]): DataProblem | undefined {
  return first?.spots[0].variation.problems.find((problem) => problem.code === code);
}

export function severityOf(code: string, matches: Match[]): Severity {
  return problemOf(code, matches)?.severity ?? 'info';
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
    </header>
    <p class="where">
      ${counter(matches.length, 'link', { ...state, view: 'jobs', code })} on
      ${counter(pagesIn(matches).size, 'page', { ...state, view: 'pages', code })}
    </p>
    <p class="why">${why}</p>
    <details data-key="rule ${code}">
      <summary>Fix and sources</summary>
      <p>For editors: ${data.texts[own[0]?.forEditors ?? 0]}</p>
      <p>For developers: ${data.texts[own[0]?.fix ?? 0]}</p>
      <p>Its code is <code>${code}</code>, and its class is “${kind}”: ${CLASS_NOTES[kind]}.</p>
      ${[...new Set(own.flatMap(({ citations }) => citations))].map((id) => data.citations[id] && quotation(data.citations[id]))}
    </details>
  </article>`;
}

/** Lists the checks without a finding. Those that could not run are kept apart, since they did not pass. */
function otherChecks({ codes, summary, run }: Data): Content {
  // Reports before 0.3 do not record which checks ran, and have no `fix` in their codes either.
  const isRecorded = Object.values(codes).some(({ fix }) => fix !== undefined);
  const groups = new Map<string, [string, ...string[]]>();
  for (const [code, { not_run = '' }] of Object.entries(codes))
    if (!summary.by_code[code]) addTo(groups, not_run, code);
  const ran = run.complete ? 'ran and found nothing.' : 'found nothing, but saw only a part of the site.';
  const passed = isRecorded ? ran : 'found nothing or did not run. This older report does not say which.';
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(
      ([reason, names]) =>
        html`<details class="card" data-key="checks ${reason}">
          <summary>${count(names.length, 'check')} ${reason ? `did not run. ${reason}` : passed}</summary>
          <ul class="spots">
            ${names.map((code) => html`<li>${codes[code]?.title} <small>${code}</small></li>`)}
          </ul>
        </details>`,
    );
}

export const rulesTab: Tab = {
  label: 'Rules',
  filters: LIST_FILTERS,
  size: (catalogue, state) => matchesByCode(catalogue, state).size,
  draw: (catalogue, state) => [
    Array.from(matchesByCode(catalogue, state), ([code, matches]) =>
      ruleCard(catalogue, state, code, matches),
    ),
    otherChecks(catalogue.data),
  ],
  exported: (catalogue, state) => [
    ['Severity', 'Problem', 'Code', 'Links', 'Pages', 'To do', 'For developers'],
    ...Array.from(matchesByCode(catalogue, state), ([code, matches]) => {
      const { codes, texts } = catalogue.data;
      const { forEditors = 0, fix = 0 } = problemOf(code, matches) ?? {};
      const words = [texts[forEditors] ?? '', texts[fix] ?? ''];
      return [
        severityOf(code, matches),
        codes[code]?.title ?? '',
        code,
        matches.length,
        pagesIn(matches).size,
        ...words,
      ];
    }),
  ],
  whenEmpty: 'No rule found anything.',
};
