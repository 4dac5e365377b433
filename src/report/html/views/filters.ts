import { SEVERITIES } from '../../../lint/rule-api/severity.js';
import { TOPIC_NAMES } from '../../../lint/rule-api/topics.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { readableAddress } from '../../addresses.js';
import { SEVERITY_NAMES } from '../../phrases.js';
import { VERDICT_NAMES } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, type Markup } from '../markup.js';
import { choiceOf } from '../page-columns.js';
import { FILTERS, type Filter, type State } from '../state.js';
import { codeBars } from './charts.js';
import { columnsIn } from './pages.js';
import { OUTCOME_NAMES } from './unchecked.js';

const MOST_SECTIONS = 300;

type Options = [value: string, text: string][];

export interface Choice {
  name: Filter;
  label: string;
  options: Options;
}

function among(names: Record<string, string>, used: (string | undefined)[]): Options {
  const values = new Set(used);
  return Object.entries(names).filter(([value]) => values.has(value));
}

/** Lists the largest sections as a tree: each is indented below its parent, and named by the rest of its path. */
function sectionOptions({ sections }: Catalogue): Options {
  const largest = new Set(
    [...sections]
      .sort(([, a], [, b]) => b - a)
      .slice(0, MOST_SECTIONS)
      .map(([folder]) => folder),
  );
  let parents: string[] = [];
  return [...sections.keys()]
    .filter((folder) => largest.has(folder))
    .map((folder) => {
      const above = parents.filter((parent) => folder.startsWith(parent));
      parents = [...above, folder];
      return [
        folder,
        '\u00a0\u00a0\u00a0'.repeat(above.length) +
          visible(shorten(readableAddress(folder.slice(above.at(-1)?.length)), 30)),
      ];
    });
}

function linkChoices(catalogue: Catalogue): Choice[] {
  const { baseline, issues, codes } = catalogue.data;
  const variations = issues.flatMap((issue) => issue.variations);
  const earlier = [...(baseline?.fixed ?? []), ...(baseline?.not_checked ?? [])];
  const severities = Object.fromEntries(
    SEVERITIES.toReversed().map((severity) => [severity, SEVERITY_NAMES[severity]]),
  );
  const topics = [
    ...variations.flatMap((variation) => variation.topics),
    ...earlier.map(({ code }) => codes[code]?.topic),
  ];
  const found = new Set([
    ...codeBars(catalogue, { view: 'jobs' }).map(({ choice }) => choice),
    ...earlier.map(({ code }) => code),
  ]);
  const statuses = { open: 'Open', done: 'Done', ...(baseline && { new: 'New', known: 'Known' }) };
  return [
    {
      name: 'severity',
      label: 'Severity',
      options: among(
        severities,
        [...issues, ...earlier].map(({ severity }) => severity),
      ),
    },
    { name: 'topic', label: 'Topic', options: among(TOPIC_NAMES, topics) },
    {
      name: 'code',
      label: 'Problem',
      options: Array.from(found, (code) => [code, visible(shorten(codes[code]?.title ?? code, 36))]),
    },
    {
      name: 'audience',
      label: 'For',
      options: among(
        { content: 'Editors', template: 'Developers' },
        variations.map(({ audience }) => audience),
      ),
    },
    { name: 'status', label: 'Status', options: issues.length > 0 ? Object.entries(statuses) : [] },
  ];
}

function pageChoices(data: Data): Choice[] {
  const columns = columnsIn(data);
  const inOrder = new Intl.Collator('en', { numeric: true }).compare;
  const filters = columns.flatMap((column): Choice[] => {
    const values = [...new Set(data.pages.flatMap((page) => choiceOf(column, page) ?? []))].sort(inOrder);
    return column.key === 'score'
      ? []
      : [{ name: column.key, label: column.label, options: values.map((value) => [value, value]) }];
  });
  const orders = [{ key: 'page', label: 'Page' }, ...columns].flatMap(({ key, label }): Options => [
    [key, `${label} ↑`],
    [`-${key}`, `${label} ↓`],
  ]);
  return [...filters, { name: 'sort', label: 'Order', options: orders }];
}

/** Returns the filters that have something to choose between. */
export function choicesIn(catalogue: Catalogue): Choice[] {
  const { data } = catalogue;
  const sections: Choice = { name: 'section', label: 'Section', options: sectionOptions(catalogue) };
  const choices: Choice[] = [
    ...linkChoices(catalogue),
    sections,
    ...pageChoices(data),
    {
      name: 'outcome',
      label: 'Outcome',
      options: among(
        OUTCOME_NAMES,
        data.gaps.map(({ outcome }) => outcome),
      ),
    },
    {
      name: 'result',
      label: 'Result',
      options: among(
        VERDICT_NAMES,
        data.redirects.map(({ verdict }) => verdict),
      ),
    },
  ];
  // A single section still differs from the whole site.
  return choices.filter((choice) => choice.options.length > (choice === sections ? 0 : 1));
}

export function toolbar(catalogue: Catalogue): Markup {
  return html`<div class="toolbar js" role="search">
    <label class="search">Search <input type="search" name="q" placeholder="URL, words or status" /></label>
    ${choicesIn(catalogue).map(
      ({ name, label, options }) =>
        html`<label
          >${label}
          <select name="${name}" aria-label="${label}">
            <option value="">${name === 'sort' ? 'Worst first' : 'All'}</option>
            ${options.map(([value, text]) => html`<option value="${value}">${text}</option>`)}
          </select></label
        >`,
    )}
    <button type="button" data-export>Export CSV</button>
    <p class="status"><span role="status"></span> <a data-clear href="#" hidden>Clear filters</a></p>
  </div>`;
}

function inWords(name: Filter, value: string, choices: Choice[], { causes, codes }: Data): string {
  if (name === 'job') return 'one link';
  if (name === 'cause') return `cause “${causes[Number(value)]?.title ?? value}”`;
  if (name === 'code') return `problem “${codes[value]?.title ?? value}”`;
  if (name === 'q') return `search “${value}”`;
  if (name === 'section' || name === 'page') return `${name} ${readableAddress(value)}`;
  const { label = name, options = [] } = choices.find((choice) => choice.name === name) ?? {};
  return `${label} ${options.find(([own]) => own === value)?.[1] ?? value}`.toLowerCase();
}

/** Describes the filters of `state` in words, which a printed report needs too. */
export function statusOf(catalogue: Catalogue, state: State, choices: Choice[]): string {
  const { data, ticks } = catalogue;
  const filters = FILTERS.flatMap((name) => (state[name] ? inWords(name, state[name], choices, data) : []));
  const listsLinks = data.issues.length > 0 && 'job' in state;
  const ticked = data.issues.filter((issue) => ticks.hasAll(issue)).length;
  return visible(
    [
      state.view === 'pages'
        ? `${number(catalogue.pages(state).length)} of ${count(data.pages.length, 'page')}.`
        : listsLinks && `${number(catalogue.matches(state).length)} of ${count(data.issues.length, 'link')}.`,
      filters.length > 0 && `Filters: ${filters.join('; ')}.`,
      listsLinks &&
        ticked > 0 &&
        `${number(ticked)} done; ticks stay in this browser, and others do not see them.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
}
