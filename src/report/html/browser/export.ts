import { BOM, csvLine } from '../../cells.js';
import type { Catalogue } from '../catalogue.js';
import type { State } from '../state.js';
import { applying, TABS } from '../views/tabs.js';

/** Saves the list that is on screen, with the rows that "Show more" would add. */
export function exportCsv(catalogue: Catalogue, state: State): void {
  const tab = TABS[state.view];
  const lines = tab.exported(catalogue, applying(state)).map((cells) => csvLine(cells));
  const href = URL.createObjectURL(new Blob([BOM, lines.join('')], { type: 'text/csv' }));
  const download = `hreflint-${tab.label.toLowerCase().replaceAll(' ', '-')}.csv`;
  Object.assign(document.createElement('a'), { href, download }).click();
}
