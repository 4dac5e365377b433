import type { Cell } from '../../../tables/layout.js';
import type { Catalogue } from '../catalogue.js';
import type { Content } from '../markup.js';
import type { Filter, State } from '../state.js';

/** One tab of the report. */
export interface Tab {
  label: string;
  /** The filters that apply to it. It is given no others, and the toolbar shows no others. */
  filters: readonly Filter[];
  /** Returns how many items `draw` lists without a limit. Each item has the attribute `data-item`. */
  size(catalogue: Catalogue, state: State): number;
  /** Draws at most `limit` items of each of its lists. */
  draw(catalogue: Catalogue, state: State, limit: number): Content;
  /** Returns its list as the rows of a CSV file, with a header. */
  exported(catalogue: Catalogue, state: State): Cell[][];
  /** The message to show when the tab is empty and no filter is set. */
  whenEmpty: string;
}
