import type { Options } from '../../config/options.js';
import { entriesOfSitemap } from '../../document/sitemap-rows.js';
import type { ListLayout, Row } from '../../tables/layout.js';
import { ListRows } from '../../tables/list-rows.js';
import { withSlashes } from '../../uri/bare-host.js';
import { isHttp, parseAsBrowser } from '../../uri/resolve.js';
import { isReport, rowsOfReport } from './report-rows.js';

/** A row whose URLs are resolved. */
export interface PlanRow extends Pick<Row, 'line' | 'weight' | 'status'> {
  written: string;
  from: URL;
  to?: URL;
  /** Whether the row's new URL is a path, without a host. */
  isToPath: boolean;
}

function resolved(written: string, site: URL): URL | undefined {
  const url = parseAsBrowser(withSlashes(written), site.href);
  return url && isHttp(url) && !url.username && !url.password ? url : undefined;
}

interface PlanReading {
  use: (row: PlanRow, layout: ListLayout) => void;
  /** This is called for each row that cannot be used. */
  skip?: (row: Row) => void;
  signal?: AbortSignal;
}

/**
 * Reads a plan in any layout. Paths are resolved against `site`. Returns the
 * list, which has counted the readable and the unreadable rows.
 */
export async function readPlan(
  file: string,
  site: URL,
  { old_column, new_column, column, metric, decimal, traffic }: Options,
  { use, skip, signal }: PlanReading,
): Promise<ListRows> {
  // When --traffic is given, --column and --metric apply to the traffic file and not to the plan.
  const own = !traffic?.length ? { column, metric } : { metric: 'none' };
  const pairs = { old: old_column ?? own.column, new: new_column };
  const choices = { metric: own.metric, decimal, pairs, readXml: entriesOfSitemap };
  const list = new ListRows(file, choices, (await isReport(file)) ? rowsOfReport(file) : undefined);
  const take = (row: Row): void => {
    const { line, weight, url, target, status } = row;
    // A server refuses a path with a bare `%` before it looks for a rule, so a rule can only mean `%25`.
    const old =
      target === undefined ? url : url.replace(/^[^?]*/, (path) => path.replace(/%(?![\da-f]{2})/gi, '%25'));
    const [from, to] = [resolved(old, site), target === undefined ? undefined : resolved(target, site)];
    const isToPath = /^\/(?![/\\])/.test(target ?? '');
    if (from && (to || target === undefined))
      use({ line, weight, status, written: url, from, to, isToPath }, list.layout);
    else row.fault = `“${from ? target : url}” is not an http or https URL without a password`;
  };
  for await (const batch of list.read(take, signal))
    for (const row of batch) if (row.fault !== undefined) skip?.(row);
  return list;
}
