import type { Extraction, FoundLink } from '../../../lint/links/found-link.js';

function identityOf({ element, attribute, written }: FoundLink): string {
  return `${element} ${attribute} ${written.text}`;
}

/**
 * Merges the served and the rendered page. The served links come first and keep their positions, followed by the
 * links that only scripts made. `leavesFor` is the URL to which a script navigated.
 */
export function withRendered(
  served: Extraction,
  rendered: Extraction,
  leavesFor: string | undefined,
): Extraction {
  const known = new Set(served.links.map(identityOf));
  const added = rendered.links.filter((link) => !known.has(identityOf(link)));
  const refreshes = rendered.links.some(({ element, role }) => element === 'meta' && role === 'navigation');
  if (leavesFor !== undefined && !refreshes)
    added.push({
      written: { text: leavesFor, start: -1 },
      element: 'script',
      attribute: 'location',
      role: 'navigation',
    });
  const links = [
    ...served.links.map((link): FoundLink => ({ ...link, found_in: 'served' })),
    ...added.map((link): FoundLink => ({
      ...link,
      written: { text: link.written.text, start: -1 },
      markup: undefined,
      found_in: 'rendered',
    })),
  ];
  return {
    ...rendered,
    base: rendered.base ?? served.base,
    noindex: rendered.noindex || served.noindex,
    nofollow: rendered.nofollow || served.nofollow,
    ids: [...new Set([...(served.ids ?? []), ...(rendered.ids ?? [])])],
    links,
  };
}
