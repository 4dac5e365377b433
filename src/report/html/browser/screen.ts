import { count, number } from '../../../model/wording.js';
import type { Catalogue } from '../catalogue.js';
import { html } from '../markup.js';
import { FILTERS, fragmentFor, stateOf, type State } from '../state.js';
import { DRAW } from '../views/lists.js';

export function all<Found extends HTMLElement = HTMLElement>(selector: string): Found[] {
  return [...document.querySelectorAll<Found>(selector)];
}

function setCurrent(element: Element, isCurrent: boolean): void {
  element.setAttribute('aria-current', String(isCurrent));
}

export function announce(text: string): void {
  for (const status of all('[role=status]')) status.textContent = text;
}

export function showStatus(catalogue: Catalogue, state: State): void {
  const { data, done } = catalogue;
  const shown = `Showing ${number(catalogue.jobs(state).length)} of ${count(data.jobs.length, 'URL')}${state.page ? ` on ${state.page}` : ''}`;
  announce(state.view === 'jobs' ? `${shown}; ${number(done.size)} done.` : '');
}

/** Makes the page show `state`. Only the list is drawn anew, so controls keep their focus. */
export function show(catalogue: Catalogue, state: State, rows: number): void {
  document.body.dataset['showing'] = state.view;
  for (const section of all('.view')) {
    section.hidden = section.id !== state.view;
    const content = section.hidden ? undefined : DRAW[state.view](catalogue, state, rows);
    if (section.lastElementChild) section.lastElementChild.innerHTML = html`${content}`.text;
  }
  for (const tab of all('[data-view]')) setCurrent(tab, tab.dataset['view'] === state.view);
  for (const bar of all<HTMLAnchorElement>('[data-bar]')) {
    const own = stateOf(bar.hash);
    setCurrent(
      bar,
      FILTERS.some((name) => own[name] !== undefined && own[name] === state[name]),
    );
  }
  for (const name of FILTERS) {
    for (const control of all<HTMLInputElement>(`.toolbar [name=${name}]`))
      if (control.value !== (state[name] ?? '')) control.value = state[name] ?? '';
  }
  for (const clear of all<HTMLAnchorElement>('[data-clear]')) {
    clear.hidden = FILTERS.every((name) => !state[name]);
    clear.href = fragmentFor({ view: state.view });
  }
  showStatus(catalogue, state);
}
