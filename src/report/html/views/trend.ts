import { count } from '../../../messages/wording.js';
import { scoreToShow } from '../../phrases.js';
import type { PastRun } from '../../schema.js';
import type { Data } from '../data.js';
import { html, type Content } from '../markup.js';
import { table } from './parts.js';

const [WIDTH, HEIGHT, MARGIN] = [300, 70, 14];

/** Draws one figure of each run as a line, between the lowest and the highest value. */
function line(label: string, runs: PastRun[], valueOf: (run: PastRun) => number | null): Content {
  const known = runs.flatMap((run, index) =>
    valueOf(run) === null ? [] : { run, index, value: valueOf(run) ?? 0 },
  );
  const values = known.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const points = known.map(({ run, index, value }) => ({
    title: `${run.date}: ${value}`,
    x: Math.round(MARGIN + (index * (WIDTH - 2 * MARGIN)) / (runs.length - 1)),
    y: Math.round(MARGIN + (most === least ? 0.5 : (most - value) / (most - least)) * (HEIGHT - 2 * MARGIN)),
  }));
  return (
    known.length > 1 &&
    html`<figure>
      <figcaption>
        ${label}: from <strong>${values[0]}</strong> to <strong>${values.at(-1)}</strong>
      </figcaption>
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
        <polyline points="${points.map(({ x, y }) => `${x},${y}`).join(' ')}" />
        ${points.map(({ x, y, title }) => html`<circle cx="${x}" cy="${y}" r="3"><title>${title}</title></circle>`)}
      </svg>
    </figure>`
  );
}

export function trend(data: Data): Content {
  const { history = [], run, summary, linksBySeverity } = data;
  const date = run.started_at.slice(0, 10);
  const runs = [
    ...history,
    { date, score: scoreToShow(data), pages: summary.pages_checked, ...linksBySeverity },
  ];
  const rows = runs.map((one) => [one.date, one.score ?? '–', one.major, one.minor, one.info, one.pages]);
  return (
    history.length > 0 &&
    html`<section class="card trend">
      <h2>${count(runs.length, 'run')} since ${history[0]?.date}</h2>
      <div>
        ${line('Score', runs, ({ score }) => score)}
        ${line('Links to fix', runs, ({ major, minor }) => major + minor)}
        ${line('Pages checked', runs, ({ pages }) => pages)}
      </div>
      <details>
        <summary>Each run</summary>
        ${table('Each run', ['Date', '#Score', '#Major', '#Minor', '#Advice', '#Pages'], rows)}
      </details>
    </section>`
  );
}
