import type { FoundLink } from '../../lint/links/found-link.js';
import { PageContext } from '../../lint/links/link.js';
import { LONE, loneLink, ROW } from '../../lint/links/lone-url.js';
import type { Linter } from '../../lint/linter.js';
import type { LinkCounts, LintResult, StoredFinding } from '../../lint/result.js';
import type { Severity } from '../../lint/rule-api/severity.js';
import { increment } from '../../maps.js';
import { isHttp, parseAsBrowser } from '../../uri/resolve.js';
import { Site, standInOrigin, type SiteDefinition } from '../../uri/site.js';

const BATCH = 2000;
/** A finding is held in memory as a whole, so occurrences beyond these limits are only counted. */
const KEPT_OCCURRENCES: Record<Severity, number> = { major: 25_000, minor: 25_000, info: 5_000 };

interface ListedUrl {
  url: string;
  lines: number[];
}

function* batchesOf(urls: Iterable<ListedUrl>, everyLine: boolean): Generator<FoundLink[]> {
  const batch: FoundLink[] = [];
  for (const { url, lines } of urls) {
    const link = loneLink(url, ROW);
    for (const line of everyLine ? lines : lines.slice(0, 1)) batch.push({ ...link, line });
    if (batch.length >= BATCH) yield batch.splice(0);
  }
  yield batch;
}

/** URLs without a host count as the site's own, and so do those on the most frequent host at the start of the list. */
function siteOf(links: FoundLink[], hosts: string[]): SiteDefinition {
  const times = new Map<string, number>();
  for (const { written } of links) {
    const url = parseAsBrowser(written.text);
    if (url && isHttp(url)) increment(times, url.host);
  }
  const main = [...times]
    .sort(([, a], [, b]) => b - a)
    .slice(0, 1)
    .map(([host]) => host);
  return { hosts: [new URL(standInOrigin(1)).host, ...main, ...hosts], subdomains: false, mappedOrigins: {} };
}

function merge(into: StoredFinding[], finding: StoredFinding): void {
  let known = into.find(({ code }) => code === finding.code);
  if (!known) into.push((known = { ...finding, n: 0, occurrences: [] }));
  const room = KEPT_OCCURRENCES[finding.severity] - known.occurrences.length;
  known.n += finding.n;
  known.citations = [...new Set([...known.citations, ...finding.citations])];
  known.occurrences.push(...finding.occurrences.slice(0, room));
  if (finding.occurrences.length > room)
    known.omitted = (known.omitted ?? 0) + finding.occurrences.length - room;
}

/** Lints the distinct URLs of a list as the links of one page. */
export function lintList(
  urls: Iterable<ListedUrl>,
  everyLine: boolean,
  linter: Linter,
  hosts: string[],
): { lintResult: LintResult & LinkCounts; site: SiteDefinition } {
  const lintResult: LintResult & LinkCounts = {
    findings: [],
    ignored: 0,
    errors: [],
    observed: {},
    urlsChecked: 0,
    externalUrls: 0,
  };
  let site: SiteDefinition | undefined;
  for (const batch of batchesOf(urls, everyLine)) {
    site ??= siteOf(batch, hosts);
    const part = linter.lintLinks(new PageContext(new Site(site), `${standInOrigin(1)}/`), batch, LONE);
    for (const finding of part.findings) merge(lintResult.findings, finding);
    for (const [name, value] of Object.entries(part.observed))
      lintResult.observed[name] = (lintResult.observed[name] ?? 0) + value;
    lintResult.ignored = Math.max(lintResult.ignored, part.ignored);
    if (lintResult.errors.length === 0) lintResult.errors = part.errors;
    lintResult.urlsChecked += part.urlsChecked;
    lintResult.externalUrls += part.externalUrls;
  }
  for (const { occurrences } of lintResult.findings)
    occurrences.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { lintResult, site: site ?? siteOf([], hosts) };
}
