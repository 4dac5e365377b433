import type { PlanSummary } from '../../../model/report.js';
import { SEVERITIES } from '../../../model/severity.js';
import { number } from '../../../model/wording.js';
import { visible } from '../../../uri/characters.js';
import { AUDIENCES } from '../../phrases.js';
import { VERDICT_NAMES } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import { html, type Markup } from '../markup.js';
import type { View } from '../state.js';
import { DRAW } from './lists.js';
import { barsBy, overview } from './overview.js';
import { SEVERITY_NAMES } from './parts.js';

/** How many rows of each view are in the file as markup, for a reader without JavaScript. */
const STATIC_ROWS = 100;

function select(name: string, label: string, choices: [value: string | undefined, text: string][]): Markup {
  return html`<select name="${name}" aria-label="${label}">
    <option value="">${label}: all</option>
    ${choices.map(([value, text]) => html`<option value="${value}">${visible(text)}</option>`)}
  </select>`;
}

function toolbar(catalogue: Catalogue): Markup {
  if (catalogue.data.plan)
    return html`<div class="toolbar js" role="search">
      <input type="search" name="q" aria-label="Search" placeholder="Search URLs and problems" />
      ${select('status', 'Result', Object.entries(VERDICT_NAMES))}
    </div>`;
  const baseline: [string, string][] = catalogue.data.baseline
    ? [
        ['new', 'New'],
        ['known', 'Known'],
      ]
    : [];
  return html`<div class="toolbar js" role="search">
    <input type="search" name="q" aria-label="Search" placeholder="Search URLs, link texts and pages" />
    <div class="job-filters">
      ${select(
        'severity',
        'Severity',
        SEVERITIES.toReversed().map((severity) => [severity, SEVERITY_NAMES[severity]]),
      )}
      ${select(
        'code',
        'Problem',
        barsBy(catalogue, 'code').map(({ filter, label }) => [filter.code, label]),
      )}
      ${select(
        'section',
        'Section',
        barsBy(catalogue, 'section')
          .slice(0, 300)
          .map(({ label }) => [label, label]),
      )}
      ${select('audience', 'For', Object.entries(AUDIENCES))}
      ${select('status', 'Status', [['open', 'Open'], ['done', 'Done'], ...baseline])}
      <button type="button" data-export>Export CSV</button>
    </div>
    <p class="status"><span role="status"></span> <a data-clear href="#jobs" hidden>Clear filters</a></p>
  </div>`;
}

function viewsOfPlan({ rows, unreadable }: PlanSummary): [View, string, number][] {
  return [
    ['redirects', 'Redirects', rows],
    ...(unreadable > 0 ? [['unchecked', 'Rows not read', unreadable] as [View, string, number]] : []),
  ];
}

export function frame(catalogue: Catalogue): Markup {
  const { run, summary, tool, totals, list, baseline, groups, looseGroups, leftOut } = catalogue.data;
  const { plan } = catalogue.data;
  const views: [View, string, number][] = plan
    ? viewsOfPlan(plan)
    : [
        ['jobs', 'Fix first', totals.major + totals.minor + totals.info],
        ['pages', 'Pages', summary.pages_checked],
        ['rules', 'Rules', Object.keys(summary.by_code).length],
        ['variants', 'Variants', groups.length + looseGroups.length + leftOut.groups],
        [
          'unchecked',
          'Not checked',
          list?.unreadable ??
            summary.pages_failed + summary.pages_skipped + (summary.external?.unverified ?? 0),
        ],
      ];
  if (baseline) views.push(['changes', 'Since the baseline', baseline.new + baseline.fixed.length]);
  return html`<header class="top">
      <p><strong>hreflint</strong> <span>${visible(run.targets.slice(0, 3).join(', '))}</span></p>
      <p>
        <time datetime="${run.started_at}">${run.started_at.slice(0, 16).replace('T', ', ')} UTC</time>
        <button type="button" class="js" data-theme>Light / dark</button>
      </p>
    </header>
    <main>
      ${overview(catalogue)}
      <nav aria-label="Views">
        ${views.map(([view, label, total]) => html`<a data-view="${view}" href="#${view}">${label} <span>${number(total)}</span></a>`)}
      </nav>
      ${toolbar(catalogue)}
      ${views.map(
        ([view, label]) =>
          html`<section class="view" id="${view}" aria-labelledby="${view}-title">
            <h2 id="${view}-title" tabindex="-1">${label}</h2>
            <div>${DRAW[view](catalogue, { view }, STATIC_ROWS)}</div>
          </section>`,
      )}
    </main>
    <footer>
      Made by hreflint ${tool.version}.
      ${plan ? 'The score is the percentage of the checked rows that passed.' : 'The score is the mean over pages: each starts at 100, and loses 25 for each major rule and 10 for each minor rule that it fails.'}
    </footer>`;
}
