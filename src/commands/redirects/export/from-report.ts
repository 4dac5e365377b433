import type { Occurrence } from '../../../lint/schema.js';
import { shorten } from '../../../messages/wording.js';
import { byPage } from '../../../report/issues/by-page.js';
import { groupByUrl } from '../../../report/issues/by-url.js';
import type { Finding, ReportView } from '../../../report/schema.js';
import { isHttp, parseAsBrowser } from '../../../uri/resolve.js';
import { serverOf, Site, withoutStandIn } from '../../../uri/site.js';
import { NO_HOST, type Move } from './moves.js';

const DEAD = ['broken_link', 'soft_404'];

/**
 * Returns a link's URL and its suggested replacement. The report does not keep the link's base URL, so a relative
 * suggestion is used only if that base was the page itself.
 */
function suggested(
  { url, resolved, suggestion }: Occurrence,
  page: string,
): [from: URL, to: URL] | undefined {
  const from = resolved === null ? undefined : parseAsBrowser(resolved, NO_HOST);
  const base = parseAsBrowser(page, NO_HOST)?.href;
  if (!from || !suggestion) return undefined;
  const isBasedOnPage = parseAsBrowser(url, base)?.href === from.href;
  if (!isBasedOnPage && !/^(?:https?:)?\//i.test(suggestion.url)) return undefined;
  const to = parseAsBrowser(suggestion.url, isBasedOnPage ? base : from.href);
  if (to) to.hash = '';
  return to && [from, to];
}

function* movesOn(findings: Finding[], withRenames: boolean): Generator<[from: URL, to: URL] | undefined> {
  for (const urlFindings of groupByUrl(findings)) {
    const isDead = urlFindings.some(({ finding }) => DEAD.includes(finding.code));
    // A suggestion of `broken_link` itself is always a URL that was seen to exist.
    const wanted = urlFindings.find(
      ({ finding: { code }, occurrences: [link] }) =>
        link?.suggestion &&
        (link.carrier === 'address'
          ? withRenames || code === 'moved_without_redirect'
          : code === 'duplicate_variants' ||
            code === 'broken_link' ||
            (isDead && link.suggestion.status === 200)),
    );
    const link = wanted?.occurrences[0];
    if (link) yield suggested(link, wanted.finding.page);
  }
}

/**
 * Returns the moves that a report implies: dead URLs whose replacement exists, duplicate spellings, the rows of a
 * verified plan and, with `withRenames`, the advised renames.
 */
export function movesInReport(report: ReportView, withRenames: boolean): Move[] {
  const site = new Site({ ...report.run.site, mappedOrigins: {} });
  const servers = new Set<string>();
  for (const { url } of report.pages) if (/^https?:/.test(url)) servers.add(serverOf(url));
  // If the report covers one server, its host is dropped, so that the rules also work under another host name.
  const portable = (url: URL): URL =>
    servers.size <= 1 && site.owns(url) ? new URL(NO_HOST + url.href.slice(url.origin.length)) : url;
  const moves = new Map<string, Move>();
  const add = (pair: [URL, URL?] | undefined, status: Move['status'] = 301): void => {
    const [from, to] = pair?.map((url) => url && portable(url)) ?? [];
    if (!from || (to ? !isHttp(to) : status !== 410) || /REDACTED|\*\*\*/.test(`${from.href} ${to?.href}`))
      return;
    from.hash = '';
    const source = shorten(withoutStandIn(from.href), 100);
    if (from.origin === NO_HOST || site.owns(from))
      moves.set(`${from.href} ${to?.href}`, { from, to, status, isToPath: to?.origin === NO_HOST, source });
  };
  if (report.plan)
    for (const { from, expected, expected_status } of report.redirects)
      add([new URL(from), expected === null ? undefined : new URL(expected)], expected_status);
  else
    for (const findings of byPage(report.findings))
      for (const pair of movesOn(findings, withRenames)) add(pair);
  return [...moves.values()];
}
