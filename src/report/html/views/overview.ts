import { SEVERITIES } from '../../../model/severity.js';
import { count, number } from '../../../model/wording.js';
import { visible } from '../../../uri/characters.js';
import { coverageNotes, scoreToShow } from '../../phrases.js';
import { columnsSentence, planSentence } from '../../plan.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, type Content, type Markup } from '../markup.js';
import { fragmentFor, type Filters } from '../state.js';
import { bar, SEVERITY_NAMES } from './parts.js';

const BARS = 4;

function verdictOf({ run, totals, leftOut, baseline, list, plan, showsSecret }: Data): {
  headline: string;
  detail: string;
} {
  const toFix = totals.major + totals.minor;
  if (run.untrusted.length > 0)
    return { headline: 'This check is incomplete', detail: 'Do not read it as a clean bill of health.' };
  const since = baseline
    ? ` Since the baseline: ${number(baseline.new)} new, ${number(baseline.fixed.length)} fixed.`
    : '';
  if (plan) {
    const headline =
      plan.faulty > 0
        ? `${count(plan.faulty, 'redirect')} ${plan.faulty === 1 ? 'needs' : 'need'} fixing`
        : 'Each row that was checked passed';
    return { headline, detail: planSentence(plan) + since };
  }
  const split = list?.groups
    ? ` ${count(list.groups, 'page')} ${list.groups === 1 ? 'is' : 'are'} split over several spellings.`
    : '';
  if (toFix === 0) {
    const advice =
      totals.info > 0
        ? `There is optional advice on ${count(totals.info, 'URL')}.`
        : 'Every URL that was checked is in order.';
    return {
      headline: run.complete ? 'No link needs fixing' : 'No link needs fixing on the pages checked',
      detail: advice + split + since,
    };
  }
  const leak = showsSecret ? `, or ${totals.major === 1 ? 'shows' : 'show'} a password` : '';
  const major =
    totals.major > 0
      ? `${number(totals.major)} ${totals.major === 1 ? 'does' : 'do'} not lead where intended${leak}. `
      : '';
  const minor =
    totals.minor > 0
      ? `${number(totals.minor)} ${totals.minor === 1 ? 'breaks a standard or looks' : 'break a standard or look'} like a mistake.`
      : '';
  return {
    headline: `${leftOut.occurrences > 0 ? 'At least ' : ''}${count(toFix, 'link')} ${toFix === 1 ? 'needs' : 'need'} fixing`,
    detail: major + minor + split + since,
  };
}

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

function coverage(data: Data): Markup {
  const { summary, list, plan, run } = data;
  if (plan)
    return html`<p class="notes">${visible([columnsSentence(plan), ...coverageNotes(data)].join(' '))}</p>`;
  const figures: [value: number, label: string, isGap?: boolean][] = list
    ? [
        [list.rows, 'rows read'],
        [list.distinct, 'distinct URLs'],
        [list.unreadable, 'rows not read', true],
      ]
    : [
        [summary.pages_checked, 'pages checked'],
        [summary.urls_checked, 'URLs checked'],
        [summary.pages_skipped, 'pages skipped', true],
        [summary.pages_failed, 'pages failed', true],
      ];
  const notes = [
    ...(run.complete && run.mode === 'crawl' && run.untrusted.length === 0
      ? ['No limit ended the crawl.']
      : []),
    ...coverageNotes(data),
  ];
  return html`<ul class="coverage">
      ${figures.map(([value, label, isGap]) => html`<li><strong>${number(value)}</strong> ${isGap && value > 0 ? html`<a href="#unchecked">${label}</a>` : label}</li>`)}
    </ul>
    <p class="notes">${notes.join(' ')}</p>`;
}

interface Bar {
  label: string;
  value: number;
  tone: string;
  filter: Filters;
}

function chart(heading: string, bars: Bar[]): Markup {
  const largest = Math.max(1, ...bars.slice(0, BARS).map(({ value }) => value));
  return html`<section class="card chart">
    <h2>${heading}</h2>
    <ul>
      ${bars.slice(0, BARS).map(
        ({ label, value, tone, filter }) =>
          html`<li>
            <a data-bar href="${fragmentFor({ view: 'jobs', ...filter })}">
              <span>${visible(label)}</span
              ><span class="number">${number(value)}</span>${bar(value / largest, tone)}</a
            >
          </li>`,
      )}
    </ul>
    ${bars.length > BARS && html`<small>${number(bars.length - BARS)} more are in the filters below.</small>`}
  </section>`;
}

/** Jobs by each of their keys, toned by the gravest. Jobs come gravest first, and so do the bars. */
export function barsBy(catalogue: Catalogue, filter: 'code' | 'section'): Bar[] {
  const bars = new Map<string, Bar>();
  for (const [index, job] of catalogue.data.jobs.entries()) {
    const keys =
      filter === 'code'
        ? job.problems
        : Array.from(catalogue.sectionsOf(index), (code) => ({ code, severity: 'accent' }));
    for (const { code: key, severity } of keys) {
      const label = filter === 'code' ? (catalogue.data.codes[key]?.title ?? key) : key;
      const known = bars.get(key) ?? { label, value: 0, tone: severity, filter: { [filter]: key } };
      bars.set(key, { ...known, value: known.value + 1 });
    }
  }
  const weight = ({ tone }: Bar): number => ['minor', 'major'].indexOf(tone);
  return [...bars.values()].sort((a, b) => weight(b) - weight(a) || b.value - a.value);
}

function charts(catalogue: Catalogue): Content {
  const { totals, jobs, list } = catalogue.data;
  const bySeverity = SEVERITIES.toReversed().map((severity) => ({
    label: SEVERITY_NAMES[severity],
    value: totals[severity],
    tone: severity,
    filter: { severity },
  }));
  return (
    jobs.length > 0 &&
    html`<div class="charts">
      ${chart('URLs by severity', bySeverity)}${chart('By problem', barsBy(catalogue, 'code'))}${!list && chart('By section of the site', barsBy(catalogue, 'section'))}
    </div>`
  );
}

export function overview(catalogue: Catalogue): Markup {
  const { data } = catalogue;
  const { headline, detail } = verdictOf(data);
  const { untrusted, hints } = data.run;
  return html`<section class="card hero" aria-labelledby="verdict">
      ${gauge(data)}
      <div>
        <h1 id="verdict">${headline}</h1>
        <p class="lead">${detail}</p>
        ${untrusted.map((reason) => html`<p class="alert">${visible(reason)}</p>`)} ${coverage(data)}
        ${
          hints.length > 0 &&
          html`<details ${untrusted.length > 0 && html`open`}>
            <summary>${count(hints.length, 'hint')} for whoever runs the check</summary>
            ${hints.map((hint) => html`<p>${visible(hint)}</p>`)}
          </details>`
        }
      </div>
    </section>
    ${charts(catalogue)}`;
}
