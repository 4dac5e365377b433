import { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { FILTERS, fragmentFor, stateOf, type State } from '../state.js';
import { exportCsv } from './export.js';
import { recall, remember } from './memory.js';
import { all, announce, show, showStatus } from './screen.js';

const ROWS = 50;
const PRINTED_ROWS = 500;

const root = document.documentElement;
const catalogue = new Catalogue(JSON.parse(document.getElementById('data')?.textContent ?? '') as Data);
// Ticks belong to one run: a link that a later run still finds is not done.
const ticksKey = `${catalogue.data.run.started_at} ${catalogue.data.run.targets[0]}`;
const firstView = catalogue.data.plan ? 'redirects' : 'jobs';
let state = stateOf(location.hash, firstView);
let rows = ROWS;

function go(next: State, history?: 'pushState' | 'replaceState'): void {
  state = next;
  rows = ROWS;
  if (history) window.history[history](null, '', fragmentFor(state));
  show(catalogue, state, rows);
}

/** A bar adds its filter to the others, or takes it away again. */
function toggled(own: State): State {
  const next: State = { ...state, view: 'jobs' };
  for (const name of FILTERS) if (own[name]) next[name] = state[name] === own[name] ? undefined : own[name];
  return next;
}

function follow(link: HTMLAnchorElement): void {
  const own = stateOf(link.hash);
  go('bar' in link.dataset ? toggled(own) : own, 'pushState');
  if ('view' in link.dataset) return;
  all('nav')[0]?.scrollIntoView();
  if (!('bar' in link.dataset)) all(`#${state.view}-title`)[0]?.focus({ preventScroll: true });
}

async function copy(button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(
      catalogue.data.jobs[Number(button.dataset['copy'])]?.suggestion?.url ?? '',
    );
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = 'Copy'), 2000);
  } catch {
    // A report that is served over plain http has no clipboard.
    getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
    button.textContent = 'Press Ctrl+C';
  }
}

function showMore(): void {
  const ROW = '.view:not([hidden]) :is(article, tbody tr)';
  const shown = all(ROW).length;
  show(catalogue, state, (rows += 4 * ROWS));
  const firstNew = all(ROW)[shown];
  firstNew?.querySelector<HTMLElement>('a, input, summary')?.focus();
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
  if (dataset['tick'] === undefined)
    return go({ ...state, [name]: value || undefined }, name === 'q' ? 'replaceState' : 'pushState');
  catalogue.done[checked ? 'add' : 'delete'](Number(dataset['tick']));
  if (remember(ticksKey, [...catalogue.done].join())) showStatus(catalogue, state);
  else announce('This browser does not let the report remember ticks.');
});

addEventListener('hashchange', () => go(stateOf(location.hash, firstView)));
addEventListener('beforeprint', () => show(catalogue, state, Math.max(rows, PRINTED_ROWS)));

for (const index of recall(ticksKey)?.match(/\d+/g) ?? []) catalogue.done.add(Number(index));
const scheme = recall('scheme');
if (scheme) root.dataset['scheme'] = scheme;
root.classList.add('has-js');
document.body.classList.toggle('no-jobs', catalogue.data.jobs.length === 0);
// A list without findings is about its variants.
go(
  location.hash === '' && catalogue.data.list && catalogue.data.jobs.length === 0
    ? { view: 'variants' }
    : state,
);
