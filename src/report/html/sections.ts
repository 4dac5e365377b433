import { increment } from '../../maps.js';
import { compareText } from '../../strings.js';
import { withoutOrigin } from '../addresses.js';
import type { DataPage } from './data.js';

const DEEPEST_SECTION = 6;
/** With fewer pages below it, a folder is only the address of one post, perhaps with its comments. */
const PAGES_OF_A_SECTION = 2;

export function pathOfListed(url: string): string {
  return withoutOrigin(url).split('?', 1)[0] ?? '';
}

/** Returns the folders that a page lies in, with the page's own path if that ends in a slash. */
export function foldersAround({ kind, url }: DataPage): string[] {
  const path = kind === 'list' ? '' : pathOfListed(url);
  return Array.from(path.matchAll(/(?<!^)\//g), ({ index }) => path.slice(0, index + 1)).slice(
    0,
    DEEPEST_SECTION,
  );
}

/** Returns the folders that are sections of the site, each after its parent, with the number of pages below it. */
export function sectionsOf(pages: DataPage[]): Map<string, number> {
  const byPath = new Map(
    pages.filter(({ outcome }) => outcome === 'checked').map((page) => [pathOfListed(page.url), page]),
  );
  const totals = new Map<string, number>();
  for (const [path, page] of byPath)
    for (const folder of foldersAround(page)) if (folder !== path) increment(totals, folder);
  return new Map(
    [...totals].filter(([, total]) => total >= PAGES_OF_A_SECTION).sort(([a], [b]) => compareText(a, b)),
  );
}
