import { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { fragmentFor, stateOf, type Filters, type State } from '../state.js';
import { Ticks } from '../ticks.js';
import { applying, viewsOf } from '../views/tabs.js';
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

/** Where the reader was in a view. Each entry of the browser's history keeps one, for Back. */
interface Position {
  rows: number;
  top: number;
}

function go(next: State, method?: 'pushState' | 'replaceState', position?: Position): void {
  if (method === 'pushState') history.replaceState({ rows, top: scrollY } satisfies Position, '');
  state = next;
  rows = position?.rows ?? ROWS;
  isTyping = false;
  if (method) history[method](null, '', fragmentFor(state));
  catalogue.refresh();
  show(catalogue, state, rows);
  if (position) scrollTo({ top: position.top });
}

function restore(): void {
  go(stateOf(location.hash, views), undefined, (history.state as Position | null) ?? undefined);
}

function follow(link: HTMLAnchorElement): void {
  const own = stateOf(link.hash, views);
  const filter = link.dataset['bar'] as keyof Filters | undefined;
  // Clicking the bar that is already selected removes its filter.
  go(filter && state[filter] === own[filter] ? { ...state, [filter]: undefined } : own, 'pushState');
  if (link.matches('[data-view], [data-stay]')) return;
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

function storedTicks(): Ticks {
  return new Ticks(recall(ticksKey) ?? String(catalogue.ticks));
}

/** Ticks the places that a card shows. Another browser tab may have changed the ticks, so this starts from the stored ones. */
function tick(card: string, isDone: boolean): void {
  const ticks = (catalogue.ticks = storedTicks());
  const filters = { ...applying(state), ...Object.fromEntries(new URLSearchParams(card)) };
  for (const { issue, spots } of catalogue.matches(filters))
    ticks.set(
      issue,
      spots.map(({ index }) => index),
      isDone,
    );
  const isStored = remember(ticksKey, String(ticks));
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
  if (dataset['tick'] !== undefined) return tick(dataset['tick'], checked);
  go({ ...state, [name]: value || undefined }, name === 'q' && isTyping ? 'replaceState' : 'pushState');
  isTyping = name === 'q';
});
addEventListener('storage', () => {
  catalogue.ticks = storedTicks();
  show(catalogue, state, rows);
});
addEventListener('popstate', restore);
addEventListener('beforeprint', () => show(catalogue, state, (rows = Math.max(rows, PRINTED_ROWS))));

catalogue.ticks = storedTicks();
const scheme = recall('scheme');
if (scheme) root.dataset['scheme'] = scheme;
root.classList.add('has-js');
history.scrollRestoration = 'manual';
restore();
