import { offsetAt } from '../../excerpt.js';
import { Site, standInOrigin } from '../../uri/site.js';
import type { Source } from '../page-lint.js';
import type { FoundLink, Setting, Slot } from './found-link.js';
import { PageContext } from './link.js';

export const ANCHOR: Slot = { element: 'a', attribute: 'href', role: 'navigation' };

export const ROW: Setting = { element: 'row', attribute: '', role: 'navigation', carrier: 'row' };

/** Makes a link from a URL that comes from no document. */
export function loneLink(value: string, slot: Slot & Partial<Setting> = ANCHOR): FoundLink {
  const start = Math.max(0, value.search(/[^\t\n\f\r ]|$/));
  const text = value.slice(start).replace(/(?<![\t\n\f\r ])[\t\n\f\r ]+$/, '');
  return {
    ...slot,
    written: { text, start },
    untrimmed: text === value ? undefined : { text: value, start: 0 },
  };
}

/** For a lone link, the line is its row and the column counts from the start of its value. */
export const LONE: Source = {
  locate: (link, offset) => ({
    line: link.line ?? 1,
    column: offset - offsetAt(link.untrimmed ?? link.written, 0) + 1,
  }),
};

/** Makes the context of a page that is the only page of its site. Without `url`, it gets a stand-in address. */
export function lonePage(url = `${standInOrigin(1)}/`, encoding?: string): PageContext {
  const site = new Site({ hosts: [new URL(url).host], subdomains: false, mappedOrigins: {} });
  return new PageContext(site, url, url, encoding);
}
