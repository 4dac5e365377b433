import { ListRows } from '../lists/list-rows.js';
import type { Hint } from '../model/hints.js';
import type { Options } from '../model/options.js';
import { Spellings } from '../store/spellings.js';
import { split } from '../uri/split.js';

export interface Traffic {
  /** The export's total for the spellings that are probably this page. */
  of(url: string): number;
  notices: Hint[];
  close(): void;
}

/** The host is left out, so that an export from production weighs the pages of staging too. */
function withoutHost(url: string): string {
  const absolute = /^(?:[a-z\d-]+\.)+[a-z]{2,}\//i.test(url) ? `//${url}` : url;
  return absolute.slice(split(absolute).pathStart).replace(/\/index\.html?(?=$|\?)/, '/') || '/';
}

export async function readTraffic(file: string, options: Options): Promise<Traffic> {
  const spellings = new Spellings({ level: 'analytics', stripTracking: true });
  const list = new ListRows(file, options);
  try {
    await list.readAll((row) => spellings.add({ ...row, url: withoutHost(row.url) }, false));
    spellings.finish();
  } catch (error) {
    spellings.close();
    throw error;
  }
  return {
    of: (url) => spellings.weightOf(withoutHost(url), url),
    notices: list.notices(),
    close: () => spellings.close(),
  };
}
