import { concat, slice, type Excerpt } from '../../excerpt.js';
import type { FoundLink } from '../../lint/links/found-link.js';
import type { Flavor } from './markdown/flavor.js';

/** Marks the links that hold template code. If one of `linkTags` names the target, that becomes the link's URL. */
export function markTemplates(
  links: FoundLink[],
  isTemplate: (url: Excerpt) => boolean,
  linkTags: Flavor['linkTags'] = [],
): void {
  for (const link of links) {
    const { written } = link;
    if (!isTemplate(written)) continue;
    link.isTemplate = true;
    for (const [pattern, tag] of linkTags) {
      const { path, rest } = pattern.exec(written.text)?.indices?.groups ?? {};
      if (!path) continue;
      const pieces = (rest ? [path, rest] : [path]).map((span) => slice(written, ...span));
      Object.assign(link, { tag, written: concat(pieces), markup: undefined, untrimmed: undefined });
      break;
    }
  }
}
