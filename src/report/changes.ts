import { number } from '../messages/wording.js';
import type { BaselineEntry, PageChange } from './schema.js';

/** A link that the baseline had, with all of its codes. */
export interface EarlierLink extends Omit<BaselineEntry, 'code'> {
  codes: string[];
}

/** Groups baseline entries by URL, because a baseline counts pairs of code and URL, while people count links. */
export function earlierLinks(entries: BaselineEntry[] = []): EarlierLink[] {
  const links = new Map<string, EarlierLink>();
  for (const { code, url, pages } of entries)
    if (!links.get(url)?.codes.push(code)) links.set(url, { url, pages, codes: [code] });
  return [...links.values()];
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
