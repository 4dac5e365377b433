import { withSavedReport } from '../../baseline/saved-report.js';
import { builtInRuleSet } from '../../config/load-rules.js';
import { fileMatching } from '../../disk/own-files.js';
import { statOf } from '../../disk/paths.js';
import { SIGNATURES } from '../../disk/signatures.js';
import { UserError } from '../../errors.js';
import type { ReportView } from '../../report/schema.js';
import type { Row } from '../../tables/layout.js';
import type { readList } from '../../tables/read-list.js';
import { pageAddressOf, pathAndQuery } from '../../uri/resolve.js';
import { serverOf } from '../../uri/site.js';

/** Whether a file is a JSON report of hreflint, as opposed to a plan in JSON. */
export async function isReport(file: string): Promise<boolean> {
  return statOf(file)?.isFile() === true && fileMatching(SIGNATURES.json)(file);
}

/** A report of a plan gives its rows again. Any other gives the pages that worked, and the redirects that led to them. */
function rowsIn({ plan, redirects, pages }: ReportView): Pick<Row, 'url' | 'target' | 'status' | 'weight'>[] {
  if (plan)
    return Array.from(redirects, ({ from, expected, expected_status, traffic = 1 }) => ({
      url: from,
      target: expected ?? undefined,
      status: expected_status,
      weight: traffic,
    }));
  const rows = [];
  for (const { url, kind, outcome, file, copy_of, traffic = 1 } of pages)
    if (kind === 'html' && (outcome === 'checked' || outcome === 'redirected') && copy_of === undefined)
      rows.push({ url: pageAddressOf({ url, file }), weight: traffic });
  // The URLs of one server become paths, so that they are requested from the site that --site names.
  const servers = new Set(rows.flatMap(({ url }) => (url.startsWith('http') ? serverOf(url) : [])));
  return servers.size === 1 ? rows.map((row) => ({ ...row, url: pathAndQuery(row.url) })) : rows;
}

/** Reads an earlier JSON report as a list of old URLs. */
export function rowsOfReport(file: string): ReturnType<typeof readList> {
  async function* rows(): AsyncGenerator<Row[]> {
    const found = await withSavedReport(file, 'report', builtInRuleSet(), rowsIn);
    if (found.length === 0) throw new UserError(`The report ${file} has no page that worked.`);
    yield found.map((row, index) => ({ ...row, line: index + 1, cells: [row.url] }));
  }
  return { layout: { kind: 'list', header: [], isDecoded: false, notices: [] }, rows: rows() };
}
