import { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { fragmentFor, stateOf, type Filters, type State } from '../state.js';
import { viewsOf } from '../views/tabs.js';
import { exportCsv } from './export.js';
import { recall, remember } from './memory.js';
import { all, announce, show } from './screen.js';

const ROWS = 50;
const PRINTED_ROWS = 500;

const root = document.documentElement;
const catalogue = new Catalogue(JSON.parse(document.getElementById('data')?.textContent ?? '') as Data);
const views = viewsOf(catalogue.data);
// Ticks are stored per run, because a link that a later run still finds is not done.
const ticksKey = `${catalogue.data.run.started_at} ${catalogue.data.run.targets[0]}`;
let state = stateOf(location.hash, views);
let rows = ROWS;
/** Whether the latest history entry is a search that is still being typed. */
let isTyping = false;

function go(next: State, history?: 'pushState' | 'replaceState'): void {
  state = next;
  rows = ROWS;
  isTyping = false;
  if (history) window.history[history](null, '', fragmentFor(state));
  show(catalogue, state, rows);
}

function follow(link: HTMLAnchorElement): void {
  const own = stateOf(link.hash, views);
  const filter = link.dataset['bar'] as keyof Filters | undefined;
  // Clicking the bar that is already selected removes its filter.
  go(filter && state[filter] === own[filter] ? { ...state, [filter]: undefined } : own, 'pushState');
  if ('view' in link.dataset) return;
  all('nav')[0]?.scrollIntoView();
  if (!filter) all(`#${state.view}-title`)[0]?.focus({ preventScroll: true });
}

async function copy(button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(button.dataset['copy'] ?? '');
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = 'Copy'), 2000);
  } catch {
    // A report that is served over plain http has no clipboard.
    getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
    button.textContent = 'Press Ctrl+C';
  }
}

function showMore(): void {
  const ITEM = '.view:not([hidden]) [data-item]';
  const shown = all(ITEM).length;
  show(catalogue, state, (rows += 4 * ROWS));
  all(ITEM)[shown]?.querySelector<HTMLElement>('a, input, summary')?.focus();
}

function storedTicks(): Set<string> {
  return new Set(recall(ticksKey)?.split(',').filter(Boolean) ?? catalogue.done);
}

/** Another browser tab may have changed the ticks, so this starts from the stored ones. */
function tick(ids: string[], isDone: boolean): void {
  const done = storedTicks();
  for (const id of ids) done[isDone ? 'add' : 'delete'](id);
  catalogue.done = done;
  const isStored = remember(ticksKey, [...done].join());
  show(catalogue, state, rows);
  if (!isStored) announce('This browser does not let the report remember ticks.');
}

function switchTheme(): void {
  const isDark =
    (root.dataset['scheme'] ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : '')) === 'dark';
  remember('scheme', (root.dataset['scheme'] = isDark ? 'light' : 'dark'));
}

document.addEventListener('click', (event) => {
  const target = (event.target as Element).closest<HTMLElement>('a[href^="#"], button');
  if (target instanceof HTMLAnchorElement) {
    event.preventDefault();
    follow(target);
  } else if (target?.matches('[data-copy]')) void copy(target);
  else if (target?.matches('[data-more]')) showMore();
  else if (target?.matches('[data-export]')) exportCsv(catalogue, state);
  else if (target?.matches('[data-theme]')) switchTheme();
});

document.addEventListener('input', (event) => {
  const { name, value, checked, dataset } = event.target as HTMLInputElement;
  if (dataset['tick'] !== undefined) return tick(dataset['tick'].split(','), checked);
  go({ ...state, [name]: value || undefined }, name === 'q' && isTyping ? 'replaceState' : 'pushState');
  isTyping = name === 'q';
});
addEventListener('storage', () => {
  catalogue.done = storedTicks();
  show(catalogue, state, rows);
});
addEventListener('hashchange', () => go(stateOf(location.hash, views)));
addEventListener('beforeprint', () => show(catalogue, state, (rows = Math.max(rows, PRINTED_ROWS))));

catalogue.done = storedTicks();
const scheme = recall('scheme');
if (scheme) root.dataset['scheme'] = scheme;
root.classList.add('has-js');
go(state);
