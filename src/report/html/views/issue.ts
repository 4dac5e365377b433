import type { Citation } from '../../../lint/schema.js';
import { fill } from '../../../messages/template.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { changedSpan } from '../../addresses.js';
import { AUDIENCES, linkName, placeName } from '../../phrases.js';
import { pagesIn, trafficIn, type Catalogue, type Match, type Spot } from '../catalogue.js';
import type { DataIssue, DataProblem, DataVariation } from '../data.js';
import { html, linkTo, type Content, type Markup } from '../markup.js';
import type { State } from '../state.js';
import { badge, counter, cut, marked, pageLink, quoted, readablePath } from './parts.js';
import type { Tab } from './view.js';

const SPOTS_SHOWN = 20;
const REGION_NAMES = {
  nav: 'in the navigation of',
  header: 'in the header of',
  footer: 'in the footer of',
  main: 'on',
};

export function where({ page, line, variation: { link } }: Spot): Markup {
  if (link.carrier === 'row') return html`Row ${line} of ${pageLink(page)}`;
  const text = link.text && link.element !== 'link' && html` <strong>“${quoted(link.text)}”</strong>`;
  const preposition = link.carrier === 'address' ? 'of' : REGION_NAMES[link.region ?? 'main'];
  return html`${linkName(link)}${text} ${preposition} ${pageLink(page)}`;
}

export function change(
  { suggestion }: DataIssue,
  { link, problems }: DataVariation,
  fix: string | undefined,
): Markup {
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
              <button type="button" class="js" data-copy="${suggestion.url}">Copy</button>
              <small class="${suggestion.safety}">${link.carrier === 'address' ? fix : advice}</small>
            </dd>`
        : fix &&
          html`<dt>To do</dt>
            <dd>${fix}</dd>`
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

function grounds(problem: DataProblem, { page, variation }: Spot, { data }: Catalogue): Content {
  const { code, severity, reason, fix, citations, values } = problem;
  const quotations = citations.flatMap((id) => (data.citations[id] ? [quotation(data.citations[id])] : []));
  const own = { ...values, n: 1, urls: '1 URL', url: page.url, example: shorten(variation.link.url, 500) };
  return html`<p>${badge(severity)} <code>${code}</code></p>
    ${reason !== undefined && html`<p>${quoted(fill(data.texts[reason] ?? '', own))}</p>`}
    <p>${data.texts[fix]}</p>
    ${quotations.length > 0 ? quotations : html`<p>No source is quoted for this link.</p>`}`;
}

function spotLine(spot: Spot, shown: DataVariation): Markup {
  const {
    page,
    line,
    column,
    variation: { link, audience },
  } = spot;
  const details = [
    page.title && readablePath(page),
    line > 0 && link.carrier !== 'row' && `line ${line}, column ${column}`,
    audience !== shown.audience && AUDIENCES[audience].toLowerCase(),
  ];
  return html`<li>
    ${where(spot)}${link.url !== shown.link.url && html`, as ${marked(link.url)}`}
    <small>${details.filter(Boolean).join(' · ')}</small>
  </li>`;
}

/** Draws the tags that describe `matches` as a whole, and a checkbox that ticks them all off. */
export function tags(matches: Match[], { done }: Catalogue, key: string): Markup {
  const audiences = new Set(matches.flatMap(({ spots }) => spots.map(({ variation }) => variation.audience)));
  const { mark = '' } = matches[0]?.issue ?? {};
  const traffic = trafficIn(matches);
  const ids = matches.map(({ issue }) => issue.id);
  return html`<p class="tags">
    ${mark && html`<span class="tag ${mark === 'new' && 'new'}">${mark.replace(/^./, (first) => first.toUpperCase())}</span>`}
    ${matches[0]?.spots[0].variation.link.found_in === 'rendered' && html`<span class="tag">Added by a script</span>`}
    ${traffic !== undefined && html`<span class="tag">Traffic ${number(traffic)}</span>`}
    ${Array.from(audiences, (audience) => html`<span class="tag">${AUDIENCES[audience]}</span>`)}
    <label class="js tick"
      ><input
        type="checkbox"
        data-key="tick ${key}"
        data-tick="${ids.join()}"
        ${ids.every((id) => done.has(id)) && html`checked`}
      />
      Done</label
    >
  </p>`;
}

/** Draws a link issue with the link text, spelling and problems of its first occurrence that passes the filters. */
export function issueCard(catalogue: Catalogue, match: Match, state: State): Markup {
  const { data } = catalogue;
  const { issue, spots } = match;
  const [first] = spots;
  const { link, problems } = first.variation;
  const gravest = problems
    .filter(({ severity }) => severity === issue.severity)
    .flatMap(({ code }) => data.codes[code] ?? []);
  const pages = pagesIn([match]).size;
  const unkept = issue.occurrences - issue.places.length / 4;
  return html`<article class="card job ${issue.severity}" data-item>
    <header>
      ${badge(issue.severity)}
      <h3>${gravest.map(({ title }) => title).join(' · ')}</h3>
      ${tags([match], catalogue, issue.id)}
    </header>
    <p class="where">
      ${where(first)}${pages > 1 && html`, one of ${counter(pages, 'page', { ...state, view: 'pages', job: issue.id })}`}
    </p>
    ${link.written_in && html`<p class="where">Written in <code>${visible(placeName({ page: '', ...link.written_in }))}</code></p>`}
    ${change(issue, first.variation, data.texts[problems[0]?.fix ?? 0])}
    <p class="why">${gravest.map(({ why }) => why).join(' ')}</p>
    <details data-key="job ${issue.id}">
      <summary>${count(spots.length, 'place')}, codes and sources</summary>
      <ul class="spots">
        ${spots.slice(0, SPOTS_SHOWN).map((spot) => spotLine(spot, first.variation))}
      </ul>
      ${spots.length > SPOTS_SHOWN && html`<p>“Export CSV” has the other ${number(spots.length - SPOTS_SHOWN)}.</p>`}
      ${unkept > 0 && html`<p>${count(unkept, 'more place')} did not fit in this file. The JSON report has all.</p>`}
      ${problems.map((problem) => grounds(problem, first, catalogue))}
    </details>
  </article>`;
}

export const issuesTab: Tab = {
  label: 'Links',
  size: (catalogue, state) => catalogue.matches(state).length,
  draw(catalogue, state, limit) {
    const found = catalogue.matches(state);
    const { leftOut } = catalogue.data;
    return [
      found.slice(0, limit).map((match) => issueCard(catalogue, match, state)),
      cut(found.length - limit, leftOut.issues, 'link'),
      cut(0, leftOut.occurrences, 'occurrence'),
    ];
  },
  whenEmpty: 'There is nothing to change in what was checked.',
};
