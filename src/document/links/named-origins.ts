import type { FoundLink } from '../../lint/links/found-link.js';
import type { PageContext } from '../../lint/links/link.js';
import { isHttp } from '../../uri/resolve.js';

/** How many of a document's sitemap entries and alternates lie on each origin. The site's own count under the empty name. They are added to `origins`. */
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
