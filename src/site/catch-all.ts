import type { Entry } from '../model/entry.js';
import type { CatchAll } from '../results/gathered.js';
import type { Urls } from '../store/urls.js';
import { pathOf } from '../uri/resolve.js';

/** Gives a test for the end of a link: whether that is the site's way of saying 404. */
export function softMissingIn(
  urls: Urls,
  catchAll: CatchAll | undefined,
): (end: Entry | undefined, isRedirected: boolean) => boolean {
  // An app that serves one shell everywhere says nothing by it.
  if (!catchAll || !urls.hasPageWithout('isLikeMissing')) return () => false;
  const startPaths = new Set(
    catchAll.startUrls.flatMap((url) => [pathOf(url), pathOf(urls.entryOf(url)?.answer?.location ?? url)]),
  );
  return (end, isRedirected) => {
    if (end?.answer?.outcome !== 'checked' || end.answer.looksLike) return false;
    const path = pathOf(end.url).replace(/\/index\.\w+$/, '/');
    const isMissing = end.answer.isLikeMissing === true || (isRedirected && end.url === catchAll.redirectsTo);
    return isMissing && path !== '/' && !startPaths.has(path);
  };
}
