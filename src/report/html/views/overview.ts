import { count, number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { coverageNotes, scoreToShow } from '../../phrases.js';
import { columnsSentence } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, type Content, type Markup } from '../markup.js';
import { fragmentFor, type State } from '../state.js';
import { table } from './parts.js';
import { uncheckedTab } from './unchecked.js';

function gauge(data: Data): Markup {
  const score = scoreToShow(data);
  const tone = score === null ? 'unknown' : score >= 90 ? 'good' : score >= 50 ? 'minor' : 'major';
  return html`<div class="gauge ${tone}">
    <svg viewBox="0 0 120 120" aria-hidden="true">
      <circle cx="60" cy="60" r="52" />
      <circle cx="60" cy="60" r="52" pathLength="100" stroke-dasharray="${score ?? 0} 100" />
    </svg>
    <p><strong>${score ?? '–'}</strong><small>of 100</small></p>
  </div>`;
}

function coverage(catalogue: Catalogue): Markup {
  const { data } = catalogue;
  const { summary, list, plan, run } = data;
  if (plan)
    return html`<p class="notes">${visible([columnsSentence(plan), ...coverageNotes(data)].join(' '))}</p>`;
  const figures: [value: number, label: string, outcome?: string][] = list
    ? [
        [list.rows, 'rows read'],
        [list.distinct, 'distinct URLs'],
        [list.unreadable, 'rows not read', 'unreadable'],
      ]
    : [
        [summary.pages_checked, 'pages and files checked'],
        [summary.urls_checked, 'URLs checked'],
        [summary.pages_skipped, 'pages skipped', 'skipped'],
        [summary.pages_failed, 'pages failed', 'failed'],
      ];
  const labelOf = (value: number, label: string, outcome?: string): Content => {
    const state: State = { view: 'unchecked', outcome };
    const listed = outcome === undefined ? 0 : uncheckedTab.size(catalogue, state);
    return listed === 0
      ? label
      : html`<a data-count="${listed}" href="${fragmentFor(state)}">${label}</a
          >${listed < value && ` (${number(listed)} listed)`}`;
  };
  const notes = [
    ...(run.complete && run.mode === 'crawl' && run.untrusted.length === 0 && !summary.left_out_of_traps
      ? ['No limit ended the crawl.']
      : []),
    ...coverageNotes(data),
  ];
  return html`<ul class="coverage">
      ${figures.map(([value, label, outcome]) => html`<li><strong>${number(value)}</strong> ${labelOf(value, label, outcome)}</li>`)}
    </ul>
    <p class="notes">${notes.join(' ')}</p>`;
}

function requests({ url_patterns: patterns = [] }: Data): Content {
  const rows = patterns.map(({ pattern, requested, with_content, left_out }) => [
    visible(pattern),
    requested,
    with_content,
    left_out,
  ]);
  return (
    patterns.length > 1 &&
    html`<details>
      <summary>Where the requests went</summary>
      ${table('URL patterns', ['URL pattern', '#Requested', '#Had content', '#Left out'], rows)}
    </details>`
  );
}

export function overview(catalogue: Catalogue): Markup {
  const { data } = catalogue;
  const { untrusted, hints } = data.run;
  return html`<section class="card hero" aria-labelledby="verdict">
    ${!data.list?.decoded && gauge(data)}
    <div>
      <h1 id="verdict">${visible(data.headline)}</h1>
      <p class="lead">${data.detail}</p>
      ${untrusted.map((reason) => html`<p class="alert">${visible(reason)}</p>`)} ${coverage(catalogue)}
      ${requests(data)}
      ${
        hints.length > 0 &&
        html`<details ${untrusted.length > 0 && html`open`}>
          <summary>${count(hints.length, 'hint')} for whoever runs the check</summary>
          ${hints.map((hint) => html`<p>${visible(hint)}</p>`)}
        </details>`
      }
    </div>
  </section>`;
}
