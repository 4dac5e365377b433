import type { BaselineEntry } from './schema.js';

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
