import { number } from '../../../messages/wording.js';
import type { Catalogue } from '../catalogue.js';
import type { Data } from '../data.js';
import { html, type Content, type Markup } from '../markup.js';
import { fragmentFor, queryFor, type State, type View } from '../state.js';
import { causesTab } from './causes.js';
import { changesTab } from './changes.js';
import { issuesTab } from './issue.js';
import { pagesTab } from './pages.js';
import { empty } from './parts.js';
import { redirectsTab } from './plan.js';
import { rulesTab } from './rules.js';
import { uncheckedTab } from './unchecked.js';
import { variantsTab } from './variants.js';
import type { Tab } from './view.js';

export const TABS: Record<View, Tab> = {
  causes: causesTab,
  jobs: issuesTab,
  pages: pagesTab,
  rules: rulesTab,
  variants: variantsTab,
  unchecked: uncheckedTab,
  changes: changesTab,
  redirects: redirectsTab,
};

/** Returns the report's views. The report opens on the first, which for a list with variants is the variants view. */
export function viewsOf({ plan, list, baseline, groups }: Data): View[] {
  const last: View[] = baseline ? ['unchecked', 'changes'] : ['unchecked'];
  if (plan) return plan.unreadable > 0 ? ['redirects', 'unchecked'] : ['redirects'];
  if (list?.decoded) return ['variants', 'unchecked'];
  if (list && groups.length > 0) return ['variants', 'causes', 'jobs', 'pages', 'rules', ...last];
  return ['causes', 'jobs', 'pages', 'rules', 'variants', ...last];
}

/** Returns the state with only the filters that apply to its view. The address keeps the others, for when the reader returns. */
export function applying(state: State): State {
  return {
    view: state.view,
    ...Object.fromEntries(TABS[state.view].filters.map((name) => [name, state[name]])),
  };
}

function sizeOf(catalogue: Catalogue, state: State): number {
  return TABS[state.view].size(catalogue, applying(state));
}

/** Draws the links to the tabs. Each link keeps the current filters, and shows how many items pass them. */
export function tabLinks(catalogue: Catalogue, state: State): Markup[] {
  return viewsOf(catalogue.data).map((view) => {
    const own = { ...state, view };
    const size = sizeOf(catalogue, own);
    return html`<a
      data-view="${view}"
      data-key="tab ${view}"
      data-count="${size}"
      aria-current="${String(view === state.view)}"
      href="${fragmentFor(own)}"
      >${TABS[view].label} <span>${number(size)}</span></a
    >`;
  });
}

/** Draws the current view. If a search leaves it empty, it links to the other views that have results. */
export function drawView(catalogue: Catalogue, state: State, limit: number): Content {
  const tab = TABS[state.view];
  const own = applying(state);
  const drawn = tab.draw(catalogue, own, limit);
  if (tab.size(catalogue, own) > 0) return drawn;
  if (queryFor(own) === '') return [empty(tab.whenEmpty), state.view === 'rules' && drawn];
  const elsewhere = viewsOf(catalogue.data).flatMap((view) => {
    const size = sizeOf(catalogue, { ...state, view });
    return size === 0 || !state.q
      ? []
      : html` <a data-count="${size}" href="${fragmentFor({ ...state, view })}"
          >${TABS[view].label} has ${number(size)}.</a
        >`;
  });
  return html`<p class="card empty">Nothing here matches the search and the filters.${elsewhere}</p>`;
}
