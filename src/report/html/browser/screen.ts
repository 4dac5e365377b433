import type { Catalogue } from '../catalogue.js';
import { html, type Content } from '../markup.js';
import { fragmentFor, queryFor, type Filter, type State } from '../state.js';
import { charts } from '../views/charts.js';
import { choicesIn, statusOf, type Choice } from '../views/filters.js';
import { applying, drawView, tabLinks } from '../views/tabs.js';

export function all<Found extends HTMLElement = HTMLElement>(selector: string): Found[] {
  return [...document.querySelectorAll<Found>(selector)];
}

export function announce(text: string): void {
  for (const status of all('[role=status]')) status.textContent = text;
}

function fill(element: Element | null | undefined, content: Content): void {
  if (element) element.innerHTML = html`${content}`.text;
}

/** The keys of the cards that the reader has opened. */
const opened = new Set<string | undefined>();

/** Calls `draw`, and then restores the open cards and the focus. Elements are matched by their `data-key`. */
function keepingPlace(draw: () => void): void {
  const focused = (document.activeElement as HTMLElement | null)?.dataset['key'];
  for (const { open, dataset } of all<HTMLDetailsElement>('details[data-key]'))
    opened[open ? 'add' : 'delete'](dataset['key']);
  draw();
  for (const element of all('[data-key]')) {
    if (element instanceof HTMLDetailsElement) element.open = opened.has(element.dataset['key']);
    else if (element.dataset['key'] === focused) element.focus({ preventScroll: true });
  }
}

let choices: Choice[] | undefined;

/** Makes the page show `state`. */
export function show(catalogue: Catalogue, state: State, rows: number): void {
  document.body.dataset['showing'] = state.view;
  keepingPlace(() => {
    for (const section of all('.view')) {
      section.hidden = section.id !== state.view;
      fill(section.lastElementChild, !section.hidden && drawView(catalogue, state, rows));
    }
    fill(all('nav')[0], tabLinks(catalogue, state));
    fill(all('.charts')[0], charts(catalogue, state));
  });
  const own = applying(state);
  for (const control of all<HTMLInputElement>('.toolbar [name]')) {
    const name = control.name as Filter;
    if (control.value !== (state[name] ?? '')) control.value = state[name] ?? '';
    if (control.parentElement) control.parentElement.hidden = !(name in own);
  }
  for (const clear of all<HTMLAnchorElement>('[data-clear]')) {
    clear.hidden = queryFor(own) === '';
    clear.href = fragmentFor({ view: state.view });
  }
  announce(statusOf(catalogue, own, (choices ??= choicesIn(catalogue))));
}
