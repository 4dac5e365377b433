import { rank } from '../lint/rule-api/severity.js';
import { count, number } from '../messages/wording.js';
import { readableAddress } from './addresses.js';
import type { BaselineEntry, PageChange } from './schema.js';

/** A link that the baseline had, with all of its codes. */
export interface EarlierLink extends Pick<BaselineEntry, 'url' | 'pages' | 'page_count' | 'severity'> {
  codes: string[];
}

/** The pages that a baseline file keeps for a link: enough to tell "fixed" from "not checked", and few enough to keep diffs small. */
export const PAGES_KEPT = 3;

/** Groups baseline entries by URL, because a baseline counts pairs of code and URL, while people count links. */
export function earlierLinks(entries: BaselineEntry[] = []): EarlierLink[] {
  const links = new Map<string, EarlierLink>();
  for (const { code, url, written, pages, other_pages = [], page_count, severity } of entries) {
    const link = links.get(url) ?? {
      url,
      pages: [...pages, ...other_pages],
      page_count,
      severity,
      codes: [],
    };
    link.codes.push(code);
    link.url = written ?? link.url;
    if (severity && rank(severity) > rank(link.severity ?? 'info')) link.severity = severity;
    links.set(url, link);
  }
  return [...links.values()];
}

/** Names the first pages that had a link, and says how many more there were. */
export function earlierPagesOf({ pages, page_count }: EarlierLink): string {
  const named = pages.slice(0, PAGES_KEPT).map(readableAddress).join(', ');
  if (page_count === undefined) return pages.length < PAGES_KEPT ? named : `${named}, and perhaps more pages`;
  return page_count > PAGES_KEPT ? `${named}, and ${count(page_count - PAGES_KEPT, 'more page')}` : named;
}

export const CHANGE_NAMES: Record<PageChange['change'], string> = {
  gone: 'gone',
  not_reached: 'no longer reached',
  redirected: 'now redirected',
  noindex: 'now noindex',
  added: 'added',
};

/** Returns a sentence such as `Pages: 2 gone, 3 added.`, or an empty string if no page changed. */
export function pageChangesSentence(changes: PageChange[] = []): string {
  const parts = Object.entries(CHANGE_NAMES).flatMap(([kind, name]) => {
    const total = changes.filter(({ change }) => change === kind).length;
    return total > 0 ? `${number(total)} ${name}` : [];
  });
  return parts.length > 0 ? `Pages: ${parts.join(', ')}.` : '';
}
