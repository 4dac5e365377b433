import { shorten } from '../../../messages/wording.js';
import { pageOf, type LinkIssue } from '../../issues/link-issue.js';
import type { Page, ReportView } from '../../schema.js';
import { nameOf, type DataPage } from '../data.js';
import { LONGEST_URL, type Room } from './room.js';

function dataOf(page: Page): DataPage {
  const { file, kind, outcome, status, title, location, soft_404, depth, inlinks, noindex } = page;
  const { url, canonical, in_sitemap, score, traffic, observed } = page;
  return {
    file,
    kind,
    outcome,
    status,
    title,
    location,
    soft_404,
    depth,
    inlinks,
    noindex,
    in_sitemap,
    score,
    traffic,
    url: shorten(url, LONGEST_URL),
    canonical: canonical === url ? '' : canonical,
    counts: observed && [observed['url_count'] ?? 0, observed['non_ascii_count'] ?? 0],
  };
}

/** Returns the pages that fit. Those with link issues have their own room, and the first page of each issue is always kept. */
export function packPages(report: ReportView, issues: LinkIssue[], ofIssues: Room, others: Room): DataPage[] {
  const firstPlaces = new Set(issues.flatMap(({ places: [first] }) => (first ? [pageOf(first)] : [])));
  const withIssues = new Set<string>();
  for (const { places } of issues) for (const place of places) withIssues.add(pageOf(place));
  const kept: [DataPage, sources: string[]][] = [];
  for (const page of report.plan ? [] : report.pages) {
    const [name, sources] = [nameOf(page), page.inlinks_from ?? []];
    if (page.outcome === 'skipped' && !withIssues.has(name)) continue;
    const data = dataOf(page);
    const room = withIssues.has(name) ? ofIssues : others;
    if (firstPlaces.has(name) || room.takes([data, sources.map(() => kept.length)]))
      kept.push([data, sources]);
  }
  const indexes = new Map(kept.map(([{ url }], index) => [url, index]));
  return kept.map(([page, sources]) =>
    Object.assign(page, { sources: sources.flatMap((url) => indexes.get(url) ?? []) }),
  );
}
