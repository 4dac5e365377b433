import { count, number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { omissionsOf, scoreToShow } from '../../phrases.js';
import { columnsSentence } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, type Content, type Markup } from '../markup.js';
import { fragmentFor } from '../state.js';
import { table } from './parts.js';

const VERDICTS: Record<Data['verdict'], string> = {
  major: 'Major problems',
  minor: 'Minor problems',
  good: 'No problems',
  unknown: 'Incomplete',
};

function gauge(data: Data): Markup {
  const score = scoreToShow(data);
  return html`<div class="gauge ${data.verdict}">
    <svg viewBox="0 0 120 120" aria-hidden="true">
      <circle cx="60" cy="60" r="52" />
      <circle cx="60" cy="60" r="52" pathLength="100" stroke-dasharray="${score ?? 0} 100" />
    </svg>
    <p><strong>${score ?? '–'}</strong><small>of 100</small></p>
  </div>`;
}

function coverage(data: Data): Markup {
  const { summary, list, plan } = data;
  const notes = [plan && columnsSentence(plan), ...omissionsOf(data).map(({ fact }) => fact)].filter(Boolean);
  const sentences = html`<p class="notes">${visible(notes.join(' '))}</p>`;
  if (plan) return sentences;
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
  const labelOf = (label: string, outcome?: string): Content =>
    data.gaps.some((gap) => gap.outcome === outcome)
      ? html`<a href="${fragmentFor({ view: 'unchecked', outcome })}">${label}</a>`
      : label;
  return html`<ul class="coverage">
      ${figures.map(([value, label, outcome]) => html`<li><strong>${number(value)}</strong> ${labelOf(value === 1 ? label.replace(/(page|file|URL|row)s/g, '$1') : label, outcome)}</li>`)}
    </ul>
    ${sentences}`;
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
      ${table('URL patterns', ['URL pattern', '#Requested', '#Had content', '#Left out'], rows, { isInner: true })}
    </details>`
  );
}

/** A reason may name its setting in brackets, as in `(max_failed_percent)`. That is for the terminal. */
function withoutSettings(reason: string): string {
  return reason.replace(/ \((?:--[a-z-]+|[a-z]+[_.][a-z_]+)\)/g, '');
}

export function overview({ data }: Catalogue): Markup {
  const { untrusted } = data.run;
  const remedies = omissionsOf(data).flatMap(({ fact, remedy }) => (remedy ? `${fact} ${remedy}` : []));
  const hints = [...remedies, ...data.run.hints];
  return html`<section class="card hero" aria-labelledby="verdict">
    ${!data.list?.decoded && gauge(data)}
    <div>
      ${!data.list?.decoded && html`<p><span class="badge ${data.verdict}">${VERDICTS[data.verdict]}</span></p>`}
      <h1 id="verdict">${visible(data.headline)}</h1>
      <p class="lead">${data.detail}</p>
      ${untrusted.map((reason) => html`<p class="alert">${visible(withoutSettings(reason))}</p>`)}
      ${coverage(data)} ${requests(data)}
      ${
        hints.length > 0 &&
        html`<details>
          <summary>${count(hints.length, 'hint')} for whoever runs the check</summary>
          ${hints.map((hint) => html`<p>${visible(hint)}</p>`)}
        </details>`
      }
    </div>
  </section>`;
}
