import { SEVERITIES } from '../../../lint/rule-api/severity.js';
import { count, number } from '../../../messages/wording.js';
import { compareText } from '../../../strings.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress } from '../../addresses.js';
import { VERDICT_NAMES } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import { html, type Markup } from '../markup.js';
import type { Filters, State } from '../state.js';
import { codeBars, sectionBars, type Bar } from './charts.js';
import { SEVERITY_NAMES } from './parts.js';

const MOST_SECTIONS = 300;

interface Choice {
  name: keyof Filters;
  label: string;
  options: [value: string, text: string][];
}

function choicesIn(catalogue: Catalogue): Choice[] {
  const { plan, baseline, issues } = catalogue.data;
  if (plan) return [{ name: 'outcome', label: 'Result', options: Object.entries(VERDICT_NAMES) }];
  if (issues.length === 0) return [];
  const all: State = { view: 'jobs' };
  const optionsOf = (bars: Bar[]): Choice['options'] => bars.map(({ choice, label }) => [choice, label]);
  const sections = sectionBars(catalogue, all)
    .slice(0, MOST_SECTIONS)
    .sort((a, b) => compareText(a.choice, b.choice));
  const choices: Choice[] = [
    {
      name: 'severity',
      label: 'Severity',
      options: SEVERITIES.toReversed().map((severity) => [severity, SEVERITY_NAMES[severity]]),
    },
    { name: 'code', label: 'Problem', options: optionsOf(codeBars(catalogue, all)) },
    { name: 'section', label: 'Section', options: optionsOf(sections) },
    {
      name: 'audience',
      label: 'For',
      options: [
        ['content', 'Editors'],
        ['template', 'Developers'],
      ],
    },
    {
      name: 'status',
      label: 'Status',
      options: Object.entries({
        open: 'Open',
        done: 'Done',
        ...(baseline && { new: 'New', known: 'Known' }),
      }),
    },
  ];
  return choices.filter(({ options }) => options.length > 0);
}

export function toolbar(catalogue: Catalogue): Markup {
  const hasIssues = catalogue.data.issues.length > 0;
  return html`<div class="toolbar js" role="search">
    <label class="search">Search <input type="search" name="q" placeholder="URL, text or page" /></label>
    ${choicesIn(catalogue).map(
      ({ name, label, options }) =>
        html`<label
          >${label}
          <select name="${name}" aria-label="${label}">
            <option value="">All</option>
            ${options.map(([value, text]) => html`<option value="${value}">${visible(text.length > 44 && name === 'section' ? `…${text.slice(-43)}` : text)}</option>`)}
          </select></label
        >`,
    )}
    ${hasIssues && html`<button type="button" data-export>Export CSV</button>`}
    <p class="status"><span role="status"></span> <a data-clear href="#" hidden>Clear filters</a></p>
  </div>`;
}

/** Describes the active filters in words, which a printed report needs too. */
export function statusOf(catalogue: Catalogue, state: State): string {
  const { data, done } = catalogue;
  const { q, severity, code, section, audience, status, cause, job, page, outcome } = state;
  const filters = [
    q && `search “${q}”`,
    severity && `severity ${severity === 'info' ? 'advice' : severity}`,
    code && `problem “${data.codes[code]?.title ?? code}”`,
    section && `section ${readableAddress(section)}`,
    audience && `probably ${audience}`,
    status ?? outcome,
    cause && `cause “${data.causes[Number(cause)]?.title ?? cause}”`,
    job && 'one link',
    page && `page ${readableAddress(page)}`,
  ].filter(Boolean);
  const ticked = data.issues.filter(({ id }) => done.has(id)).length;
  return visible(
    [
      data.issues.length > 0 &&
        `${number(catalogue.matches(state).length)} of ${count(data.issues.length, 'link')}.`,
      filters.length > 0 && `Filters: ${filters.join('; ')}.`,
      ticked > 0 && `${number(ticked)} done; ticks stay in this browser, and others do not see them.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
}
