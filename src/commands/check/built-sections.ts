import type { SiteGraph } from '../../graph/site-graph.js';
import { addTo } from '../../maps.js';
import { originOf } from '../../uri/resolve.js';

/** One dead link can be a slip. Links to this many pages of one section show that the section exists. */
const PAGES_OF_A_SECTION = 2;

/**
 * Marks the links into a section with no source file as unchecked, since the build must make it. That does not hold if
 * one of the files that a change `removed` lay in a folder of that name.
 */
export function uncheckBuiltSections(graph: SiteGraph, removed: string[]): void {
  const sections = new Map<string, { id: number; page: string }[]>();
  for (const { id, url, answer } of graph.entries('missing')) {
    const { mayBeBuilt, missingFolder = '' } = answer ?? {};
    const name = missingFolder.split('/').at(-2)?.toLowerCase();
    if (!mayBeBuilt || removed.some((path) => `/${path.toLowerCase()}`.includes(`/${name}/`))) continue;
    addTo(sections, originOf(url) + missingFolder, {
      id,
      page: url.replace(/(?:\/index)?(?:\.html|\/)$/, ''),
    });
  }
  for (const links of sections.values())
    if (new Set(links.map(({ page }) => page)).size >= PAGES_OF_A_SECTION)
      for (const { id } of links)
        graph.settle(id, { outcome: 'present', reason: { code: 'section_without_source' } });
}
