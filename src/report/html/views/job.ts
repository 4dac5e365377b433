import type { Citation } from '../../../model/report.js';
import { count, number } from '../../../model/wording.js';
import { visible } from '../../../uri/characters.js';
import { AUDIENCES, linkName, placeName } from '../../phrases.js';
import { nameOf, type Catalogue, type Spot } from '../catalogue.js';
import type { DataJob, DataProblem } from '../data.js';
import { html, linkTo, type Content, type Markup } from '../markup.js';
import { badge, marked, pageLink, quoted, readablePath } from './parts.js';

const SPOTS_SHOWN = 20;
const REGION_NAMES = {
  nav: 'in the navigation of',
  header: 'in the header of',
  footer: 'in the footer of',
  main: 'on',
};

/** The part of `after` that is not in `before`. */
function changedSpan(before: string, after: string): [number, number] {
  let start = 0;
  let tail = 0;
  while (start < after.length && after[start] === before[start]) start++;
  while (tail < Math.min(before.length, after.length) - start && after.at(-tail - 1) === before.at(-tail - 1))
    tail++;
  return [start, after.length - tail];
}

function where({ link, pages, occurrences }: DataJob, spot: Spot | undefined): Markup {
  const page = spot && pageLink(spot.page);
  if (link.carrier === 'row')
    return html`Row ${spot?.line} of
    ${page}${occurrences > 1 && `, and ${count(occurrences - 1, 'more row')}`}`;
  const text = link.text && html` <strong>“${quoted(link.text)}”</strong>`;
  const preposition = link.carrier === 'address' ? 'of' : REGION_NAMES[link.region ?? 'main'];
  return html`${linkName(link)}${text} ${preposition}
  ${page}${pages > 1 && ` and ${count(pages - 1, 'more page')}`}`;
}

function change({ link, suggestion, problems }: DataJob, index: number, texts: string[]): Markup {
  const pointed = problems.find(({ span }) => span);
  const notes = problems.flatMap(({ note, severity }) =>
    note && (severity !== 'info' || problems[0]?.severity === 'info') ? [visible(note)] : [],
  );
  const isSafe = suggestion?.safety === 'safe';
  const advice = isSafe
    ? 'Safe: it leads to the same place.'
    : `Review: ${suggestion?.status === 200 ? 'it opens, but ' : ''}check that it is the page you meant.`;
  return html`<dl class="change">
    <dt>Now</dt>
    <dd class="before">
      ${link.url === '' ? html`<code>(empty)</code>` : marked(link.url, pointed?.span)}${notes.length > 0 && html`<small>${notes.join(' · ')}</small>`}
    </dd>
    ${
      suggestion
        ? html`<dt>Change to</dt>
            <dd class="after">
              ${marked(suggestion.url, changedSpan(link.url, suggestion.url))}
              <button type="button" class="js" data-copy="${index}">Copy</button>
              <small class="${suggestion.safety}"
                >${link.carrier === 'address' ? texts[problems[0]?.fix ?? 0] : advice}</small
              >
            </dd>`
        : html`<dt>To do</dt>
            <dd>${texts[problems[0]?.fix ?? 0]}</dd>`
    }
  </dl>`;
}

export function quotation({ quote, title, section, url, last_updated, retrieved }: Citation): Markup {
  const date = last_updated ? ` (${last_updated})` : retrieved && ` (retrieved ${retrieved})`;
  return html`<blockquote>
    <p>“${quote}”</p>
    <cite>${linkTo(url, title)}, ${section}${date}</cite>
  </blockquote>`;
}

function grounds({ code, severity, reason, fix, citations }: DataProblem, { data }: Catalogue): Content {
  const quotations = citations.flatMap((id) => (data.citations[id] ? [quotation(data.citations[id])] : []));
  return html`<p>${badge(severity)} <code>${code}</code></p>
    <p>${quoted(data.texts[reason] ?? '')}</p>
    <p>${data.texts[fix]}</p>
    ${quotations.length > 0 ? quotations : html`<p>This is hreflint's own check; no source is quoted.</p>`}`;
}

export function jobCard(catalogue: Catalogue, index: number, preferredPage?: string): Content {
  const { data, done } = catalogue;
  const job = data.jobs[index];
  if (!job) return undefined;
  const { severity, problems, link, traffic, audience, occurrences } = job;
  const spots =
    preferredPage === undefined
      ? catalogue.spotsOf(job, SPOTS_SHOWN)
      : catalogue
          .spotsOf(job)
          .filter(({ page }) => nameOf(page) === preferredPage)
          .slice(0, SPOTS_SHOWN);
  const gravest = problems
    .filter((problem) => problem.severity === severity)
    .flatMap(({ code }) => data.codes[code] ?? []);
  const isWhole = job.places.length / 3 === occurrences;
  return html`<article class="card job ${severity}" id="job-${index}">
    <header>
      ${badge(severity)}
      <h3>${gravest.map(({ title }) => title).join(' · ')}</h3>
      <p class="tags">
        ${link.baseline && html`<span class="tag ${link.baseline}">${link.baseline === 'new' ? 'New' : 'Known'}</span>`}
        ${link.new_check && html`<span class="tag">New check</span>`}
        ${link.found_in === 'rendered' && html`<span class="tag">Added by a script</span>`}
        ${traffic !== undefined && html`<span class="tag">Traffic ${number(traffic)}</span>`}
        <span class="tag">${AUDIENCES[audience]}</span>
        <label class="js tick"
          ><input type="checkbox" data-tick="${index}" ${done.has(index) && html`checked`} /> Done</label
        >
      </p>
    </header>
    <p class="where">${where(job, spots[0])}</p>
    ${link.written_in && html`<p class="where">Written in <code>${visible(placeName({ page: '', ...link.written_in }))}</code></p>`}
    ${change(job, index, data.texts)}
    <p class="why">${gravest.map(({ why }) => why).join(' ')}</p>
    <details>
      <summary>${count(occurrences, 'place')}, codes and sources</summary>
      <ul class="spots">
        ${spots.map(({ page, line, column }) => html`<li>${linkTo(page.url, readablePath(page))} ${line > 0 && html`<small>line ${line}, column ${column}</small>`}</li>`)}
      </ul>
      ${occurrences > spots.length && html`<p>${count(occurrences - spots.length, 'more place')}: see ${isWhole ? '“Export CSV” or ' : ''}the JSON report.</p>`}
      ${problems.map((problem) => grounds(problem, catalogue))}
    </details>
  </article>`;
}
