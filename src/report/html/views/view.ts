import type { Catalogue } from '../catalogue.js';
import type { Content } from '../markup.js';
import type { State } from '../state.js';

/** One tab of the report. */
export interface Tab {
  label: string;
  /** Returns how many items `draw` lists without a limit. Each item has the attribute `data-item`. */
  size(catalogue: Catalogue, state: State): number;
  /** Draws at most `limit` items of each of its lists. */
  draw(catalogue: Catalogue, state: State, limit: number): Content;
  /** The message to show when the tab is empty and no filter is set. */
  whenEmpty: string;
}
