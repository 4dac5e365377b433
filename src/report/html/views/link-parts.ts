// The parts of a card that say where a link stands and what to do about it.
import { capitalized, number } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { changedSpan } from '../../addresses.js';
import { AUDIENCES, linkName } from '../../phrases.js';
import { trafficIn, type Catalogue, type Match, type Spot } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, type Markup } from '../markup.js';
import { queryFor, type Filters } from '../state.js';
import { copyButton, marked, pageLink, quoted } from './parts.js';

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

function after(
  { issue: { suggestion }, spots: [{ variation }] }: Match,
  { texts }: Data,
  canCopy: boolean,
): Markup | undefined {
  if (!suggestion) return undefined;
  const advice =
    suggestion.safety === 'safe'
      ? 'It leads to the same place.'
      : `${suggestion.status === 200 ? 'It opens, but check' : 'Check'} that it is the one you meant.`;
  const difference = texts[variation.difference ?? -1];
  return html`<dt>Change to</dt>
    <dd class="after">
      ${marked(suggestion.url, changedSpan(variation.link.url, suggestion.url))}
      ${canCopy && copyButton(suggestion.url)}
      <small class="${suggestion.safety}"
        >${difference} ${variation.link.carrier !== 'address' && advice}</small
      >
    </dd>`;
}

/** Draws the link as it is and as it should be. `todo` is left out where a card says it once for several links. */
export function change(
  match: Match,
  data: Data,
  { todo, canCopy = true }: { todo?: string; canCopy?: boolean },
): Markup {
  const { link, problems } = match.spots[0].variation;
  const pointed = problems.find(({ span }) => span);
  const notes = problems.flatMap(({ note, severity }) =>
    note && (severity !== 'info' || match.issue.severity === 'info') ? [visible(note)] : [],
  );
  return html`<dl class="change">
    <dt>Now</dt>
    <dd class="before">
      ${marked(link.url, pointed?.span)}${notes.length > 0 && html`<small>${notes.join(' · ')}</small>`}
    </dd>
    ${after(match, data, canCopy)}
    ${
      todo &&
      html`<dt>To do</dt>
        <dd class="todo">${todo}</dd>`
    }
  </dl>`;
}

export function todoOf({ spots: [{ variation }] }: Match, { texts }: Data): string {
  return texts[variation.todo] ?? '';
}

/** Draws a checkbox for the places of `matches`. `card` holds the filter that narrows the list to them. */
export function tickBox(matches: Match[], { ticks }: Catalogue, card: Filters): Markup {
  const isDone = matches.every(({ issue, spots }) => spots.every(({ index }) => ticks.has(issue, index)));
  return html`<label class="js tick"
    ><input
      type="checkbox"
      data-key="tick ${queryFor(card)}"
      data-tick="${queryFor(card)}"
      ${isDone && html`checked`}
    />
    Done</label
  >`;
}

/** Draws the tags that describe `matches` as a whole, and then `last`. */
export function tags(matches: Match[], last?: Markup): Markup {
  const audiences = new Set(matches.flatMap(({ spots }) => spots.map(({ variation }) => variation.audience)));
  const { mark = '' } = matches[0]?.issue ?? {};
  const traffic = trafficIn(matches);
  return html`<p class="tags">
    ${mark && html`<span class="tag ${mark === 'new' && 'new'}">${capitalized(mark)}</span>`}
    ${matches[0]?.spots[0].variation.link.found_in === 'rendered' && html`<span class="tag">Added by a script</span>`}
    ${traffic !== undefined && html`<span class="tag">Traffic ${number(traffic)}</span>`}
    ${Array.from(audiences, (audience) => html`<span class="tag">${AUDIENCES[audience]}</span>`)} ${last}
  </p>`;
}
