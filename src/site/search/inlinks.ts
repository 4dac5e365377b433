import { follow } from '../../model/follow.js';
import type { Store } from '../../store/store.js';
import type { Urls } from '../../store/urls.js';
import type { Routes } from '../routes.js';

/** Counts are added up in memory, this many URLs at a time. */
const COUNTED_AT_ONCE = 50_000;

/** For each URL that redirects, or finds a file that was read at another: the URL of its page. */
function aliasesIn(urls: Urls, { documentAt, maxHops }: Routes): Map<string, string> {
  const aliases = new Map<string, string>();
  for (const entry of urls.withOutcome(documentAt ? 'present' : 'redirected')) {
    const page = documentAt ? entry.answer?.readAt : follow(entry, urls, maxHops)[1]?.url;
    if (page !== undefined && page !== entry.url) aliases.set(entry.url, page);
  }
  return aliases;
}

/** Notes for each URL how many other documents link to it, and whether a sitemap lists it. */
export function countReach({ urls, documents, reach }: Store, routes: Routes): void {
  const aliases = aliasesIn(urls, routes);
  const counts = new Map<string, number>();
  for (const [url, targets] of documents.withLinks()) {
    const distinct = new Set(targets);
    if (aliases.size > 0) for (const target of targets) distinct.add(aliases.get(target) ?? target);
    distinct.delete(url);
    for (const target of distinct) counts.set(target, (counts.get(target) ?? 0) + 1);
    if (counts.size < COUNTED_AT_ONCE) continue;
    reach.addInlinks(counts);
    counts.clear();
  }
  reach.addInlinks(counts);
  if (!reach.hasSitemapEntries) return;
  reach.addRelations();
  for (const [alias, url] of aliases)
    reach.passOnListing(alias, url, routes.documentAt ? 'direct' : 'indirect');
}
