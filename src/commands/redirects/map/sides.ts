// Reads the pages of the old site or the new one, from a JSON report, a sitemap or any list.
import { pagesOfReport, SitePages } from '../../../baseline/pages/site-pages.js';
import { withSavedReport } from '../../../baseline/saved-report.js';
import { builtInRuleSet } from '../../../config/load-rules.js';
import type { Options } from '../../../config/options.js';
import { entriesOfSitemap } from '../../../document/sitemap-rows.js';
import type { KnownPage } from '../../../matching/features.js';
import { hint, type Hint } from '../../../messages/hints.js';
import { Fingerprints } from '../../../report/fingerprint.js';
import type { ReportView } from '../../../report/schema.js';
import type { ListLayout, Row } from '../../../tables/layout.js';
import { ListRows } from '../../../tables/list-rows.js';
import { withSlashes } from '../../../uri/bare-host.js';
import { withoutTracking } from '../../../uri/parameters.js';
import { isHttp, parseAsBrowser, requestUrl } from '../../../uri/resolve.js';
import { withStandIn } from '../../../uri/site.js';
import { NO_HOST } from '../export/moves.js';
import { isReport } from '../report-rows.js';

export interface ListedPage extends KnownPage {
  traffic?: number;
  /** Whether search engines may show the page. Only such a page is a place to redirect to. */
  isIndexable: boolean;
  /** Whether the URL leads to a page, perhaps by a redirect. */
  works: boolean;
}

/** Each URL is absolute. One that was written as a path has the stand-in origin. */
export interface Side {
  pages: ListedPage[];
  isReport: boolean;
  notices: Hint[];
}

const TITLE =
  /^(?:(?:page|seo|meta|old|new)[ _-]?)?(?:title|titel|titre|título|titolo)\b(?!.*(?:length|width))|^seitentitel/i;
const STATUS = /^(?:http[ _-]?)?status(?:[ _-]?code)?$/i;
/** A log lists these too, and a redirect plan is not about them. */
const PART_OF_A_PAGE = /\.(?:css|m?js|map|png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf|eot)$/i;

function sideOfReport(report: ReportView, file: string): Side {
  const all = [...pagesOfReport(report.pages)];
  const site = new SitePages(all, new Fingerprints(report.run.site, report.hasTrait));
  const pages = all.map((page) => ({
    url: withStandIn(page.url),
    title: page.title,
    contentHash: page.content_hash,
    traffic: page.traffic,
    isIndexable: site.isIndexable(page),
    works: (page.outcome === 'checked' || page.outcome === 'redirected') && !site.leadsNowhere(page),
  }));
  return {
    pages,
    isReport: true,
    notices: report.run.complete ? [] : [hint('map_of_partial_run', { file })],
  };
}

/** A crawler's export has further columns, which say what each URL answered. */
function pageInRow({ cells, weight }: Row, url: string, { header, metric, kind }: ListLayout): ListedPage {
  const cell = (name: RegExp): string => String(cells[header.findIndex((title) => name.test(title))] ?? '');
  const status = parseInt(cell(STATUS)) || 200;
  return {
    url,
    title: cell(TITLE) || undefined,
    traffic: metric !== undefined || kind === 'log' ? weight : undefined,
    isIndexable: status < 300 && !/^no/i.test(cell(/^indexab/i)),
    works: status < 400,
  };
}

export async function readSide(file: string, { column, metric, decimal }: Partial<Options>): Promise<Side> {
  if (await isReport(file))
    return withSavedReport(file, 'report', builtInRuleSet(), (report) => sideOfReport(report, file));
  const list = new ListRows(file, {
    metric,
    decimal,
    pairs: { old: column, new: 'none' },
    readXml: entriesOfSitemap,
  });
  const pages = new Map<string, ListedPage>();
  await list.readAll((row) => {
    const parsed = parseAsBrowser(withoutTracking(withSlashes(row.url)), NO_HOST);
    if (!parsed || !isHttp(parsed) || parsed.username || parsed.password)
      row.fault = 'it is not an http or https URL without a password';
    else if (!row.isStray && !PART_OF_A_PAGE.test(parsed.pathname)) {
      const page = pageInRow(row, requestUrl(parsed), list.layout);
      const first = pages.get(page.url);
      if (!first) pages.set(page.url, page);
      else if (page.traffic !== undefined) first.traffic = (first.traffic ?? 0) + page.traffic;
    }
  });
  return { pages: [...pages.values()], isReport: false, notices: list.notices() };
}
