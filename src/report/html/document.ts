import type { ReportView } from '../../model/report.js';
import { visible } from '../../uri/characters.js';
import { jobsOf } from '../jobs.js';
import { coverageNotes, placeName } from '../phrases.js';
import { html, linkTo } from './markup.js';

export function* htmlDocument(report: ReportView): Generator<string> {
  const { run, summary } = report;
  yield html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" /><title>hreflint report</title>
      <h1>${run.targets.join(', ')}</h1>
      <p>
        Score ${summary.score}. ${summary.pages_checked} checked, ${summary.pages_failed} failed,
        ${summary.pages_skipped} skipped.
      </p>
      ${[...run.untrusted, ...coverageNotes(report)].map((note) => html`<p>${note}</p>`)}
    </html>`.text;
  for (const { link, problems, suggestion, places } of jobsOf(report).list) {
    yield html`<h2>${visible(link.url)}</h2>
      ${suggestion && html`<p>Use <code>${suggestion.url}</code> (${suggestion.safety})</p>`}
      ${problems.map(
        ({ code, reason, fix, citations }) =>
          html`<p><b>${code}</b> ${reason} ${fix}</p>
            ${citations.map(({ quote, title, url }) => html`<blockquote>${quote} ${linkTo(url, title)}</blockquote>`)}`,
      )}
      <ul>
        ${places.map((place) => html`<li>${placeName(place)}</li>`)}
      </ul>`.text;
  }
  for (const { url, outcome, cause } of report.pages) yield html`<p>${url}: ${outcome} ${cause}</p>`.text;
}
