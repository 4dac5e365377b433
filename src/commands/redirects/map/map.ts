import { validateOptions } from '../../../config/validate.js';
import { statOf } from '../../../disk/paths.js';
import { UserError } from '../../../errors.js';
import { describeHint } from '../../../messages/hints.js';
import { BOM, csvLine } from '../../../report/cells.js';
import { cannotWrite, prepareFile, writeWhole } from '../../../report/files.js';
import { readTraffic } from '../../../report/traffic/traffic.js';
import type { Cell } from '../../../tables/layout.js';
import { visible } from '../../../uri/characters.js';
import { withoutStandIn } from '../../../uri/site.js';
import { draftOf, type Draft, type DraftRow } from './draft.js';
import { readSide } from './sides.js';

export interface MappedRedirects extends Omit<Draft, 'notices'> {
  hints: string[];
}

/** Each header has the width of its column in a workbook. */
const COLUMNS = {
  'Old URL': 50,
  'New URL': 50,
  Confidence: 12,
  Reason: 50,
  Traffic: 10,
  'Second choice': 40,
  'Third choice': 40,
  'Page title': 40,
};

function cellsOf({ from, to = '', confidence, reason, traffic, others, title = '' }: DraftRow): Cell[] {
  return [from, to, confidence, reason, traffic ?? '', others[0] ?? '', others[1] ?? '', visible(title)];
}

export function* csvOf(rows: DraftRow[]): Generator<string> {
  yield csvLine(Object.keys(COLUMNS));
  for (const row of rows) yield csvLine(cellsOf(row));
}

/** A plan is edited by hand, so an existing file is never replaced. */
function preparePlan(path: string): void {
  if (!/\.(?:csv|xlsx)$/i.test(path)) throw cannotWrite(path, 'a plan is written as .xlsx or .csv');
  if (statOf(path)?.size) throw cannotWrite(path, 'it exists, and may hold a plan that someone reviewed');
  prepareFile(path);
}

async function writePlan(path: string, rows: DraftRow[]): Promise<void> {
  if (/\.csv$/i.test(path)) return writeWhole(path, [BOM, ...csvOf(rows)]);
  const { workbookOf } = await import('../../../report/formats/sheets/workbook.js');
  await writeWhole(path, [await workbookOf([{ name: 'Plan', columns: COLUMNS, rows: rows.map(cellsOf) }])]);
}

/** Drafts a redirect plan from the pages of the old site, in `file`, to those of the new one, in `config.to`. */
export async function mapRedirects(file: string, config: unknown): Promise<MappedRedirects> {
  const options = validateOptions(config);
  const { to, reports = [], traffic: trafficFiles = [] } = options;
  if (to === undefined) throw new UserError('Name the new site’s pages, such as: --to new.json');
  for (const path of reports) preparePlan(path);
  // When --traffic is given, --column and --metric apply to the traffic file.
  const old = await readSide(file, trafficFiles.length > 0 ? { metric: 'none' } : options);
  if (trafficFiles.length > 0) {
    const { table, ofSpelling, notices } = await readTraffic(options);
    for (const page of old.pages) page.traffic = ofSpelling(withoutStandIn(page.url));
    old.notices.push(...notices);
    table.close();
  }
  const fresh = await readSide(to, { metric: 'none' });
  if (!fresh.pages.some(({ isIndexable }) => isIndexable))
    throw new UserError(`${to} has no page to redirect to.`);
  const { rows, kept, notices } = draftOf(old, fresh);
  for (const path of reports) await writePlan(path, rows);
  return { rows, kept, hints: [...old.notices, ...fresh.notices, ...notices].map(describeHint) };
}
