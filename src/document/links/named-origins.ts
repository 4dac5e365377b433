import type { FoundLink } from '../../lint/links/found-link.js';
import type { PageContext } from '../../lint/links/link.js';
import { isHttp } from '../../uri/resolve.js';

/**
 * Counts a document's sitemap entries and alternates by origin, and adds the counts to `origins`. URLs of the site
 * itself are counted under the empty string.
 */
export function originsNamedBy(
  links: FoundLink[],
  page: PageContext,
  origins?: Record<string, number>,
): Record<string, number> | undefined {
  for (const link of links) {
    const url =
      link.role === 'hreflang' || link.role === 'sitemap-entry' || link.role === 'sitemap'
        ? page.resolve(link.written.text, link)
        : undefined;
    if (!url || !isHttp(url)) continue;
    const origin = page.site.owns(url) ? '' : url.origin;
    (origins ??= {})[origin] = (origins[origin] ?? 0) + 1;
  }
  return origins;
}
