import type { SiteGraph } from '../../graph/site-graph.js';
import { describeReason, isUncheckedReason } from '../../messages/reasons.js';
import { withoutStandIn } from '../../uri/site.js';
import type { UncheckedLink } from '../schema.js';

/** Yields the links in source files whose targets only the built site can show. */
export function* uncheckedLinksIn(graph: SiteGraph): Generator<UncheckedLink> {
  const isUnchecked = (id: number): boolean => isUncheckedReason(graph.answers.typeOf(id)?.reason?.code);
  if (!graph.entryIds().some(isUnchecked)) return;
  for (const { id, url: page, file } of graph.entries('checked'))
    for (const list of graph.documents.linksOf(id)) {
      const links: UncheckedLink[] = [];
      const placesOf = graph.documents.placesIn(list);
      for (const [index, target] of list.targets.entries()) {
        const reason = graph.answers.typeOf(target)?.reason;
        if (!reason || !isUnchecked(target)) continue;
        for (const { url, line, column } of placesOf(index))
          links.push({
            url,
            page: withoutStandIn(page),
            file,
            line,
            column,
            cause: describeReason(reason),
            cause_code: reason.code,
          });
      }
      yield* links.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
    }
}
