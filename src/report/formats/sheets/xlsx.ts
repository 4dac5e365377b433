import { count } from '../../../messages/wording.js';
import type { Cell } from '../../../tables/layout.js';
import { withoutOwnFolders } from '../../addresses.js';
import { conclusionOf } from '../../conclusion.js';
import { issuesOf } from '../../issues/collector.js';
import { coverageNotes, scoreToShow } from '../../phrases.js';
import { planSentence } from '../../plan.js';
import type { ReportView } from '../../schema.js';
import { CAUSES_TABLE, FIXED, ISSUES, OCCURRENCES } from './findings.js';
import { CHANGES, PAGES, REDIRECTS, UNCHECKED, VARIANTS } from './pages.js';
import { PLAN } from './plan.js';
import type { Table } from './table.js';
import { workbookOf } from './workbook.js';

/** Rows are limited because a workbook is built in memory. The CSV and JSON reports stream, and have no such limit. */
const MAX_ROWS = 100_000;

function rowsOf({ rows }: Table, report: ReportView): Cell[][] {
  const data: Cell[][] = [];
  let leftOut = 0;
  for (const row of rows(report)) {
    if (data.length >= MAX_ROWS) leftOut++;
    else data.push(row);
  }
  return leftOut > 0
    ? [...data, [`${count(leftOut, 'more row')} did not fit. The JSON report has all.`]]
    : data;
}

function resultOf(report: ReportView): string {
  const { headline, detail } = conclusionOf(report);
  return `${headline}. ${detail}`;
}

/** The sheet that tells a reader what was checked, which they must know before trusting an empty sheet. */
const ABOUT: Table = {
  columns: { 'About this check': 22, Value: 100 },
  rows: (report) => [
    ['Checked', report.run.targets.map(withoutOwnFolders(report)).join(', ')],
    ['Result', resultOf(report)],
    ['Started', report.run.started_at],
    ['Score', scoreToShow(report) ?? ''],
    ...(report.baseline?.score === undefined ? [] : [['Score of the baseline', report.baseline.score]]),
    ...(report.plan
      ? [['Plan', planSentence(report.plan)]]
      : [
          ['Pages checked', report.summary.pages_checked],
          ['Pages skipped', report.summary.pages_skipped],
          ['Pages failed', report.summary.pages_failed],
          [
            'Sheets',
            'Causes has one row for each edit to make, Jobs one for each link, and Occurrences one for each place.',
          ],
          [
            'Safety',
            'safe: the new URL leads to the same place. review: it is probably what was meant, so check it.',
          ],
        ]),
    ...report.run.untrusted.map((reason) => ['Incomplete', reason]),
    ...coverageNotes(report).map((note) => ['Note', note]),
    ...(issuesOf(report).leftOut > 0
      ? [
          [
            'Note',
            `${count(issuesOf(report).leftOut, 'occurrence')} did not fit in the jobs. The JSON report has all.`,
          ],
        ]
      : []),
  ],
};

export async function* xlsx(report: ReportView): AsyncGenerator<Uint8Array> {
  const closing = {
    'Not checked': UNCHECKED,
    ...(report.baseline && { Fixed: FIXED }),
    ...(report.baseline?.page_changes && { 'Page changes': CHANGES }),
    About: ABOUT,
  };
  const sheets = Object.entries<Table>(
    report.plan
      ? { Redirects: PLAN, ...closing }
      : {
          Causes: CAUSES_TABLE,
          Jobs: ISSUES,
          Occurrences: OCCURRENCES,
          Pages: PAGES,
          Redirects: REDIRECTS,
          Variants: VARIANTS,
          ...closing,
        },
  ).map(([name, table]) => ({ name, columns: table.columns, rows: rowsOf(table, report) }));
  yield await workbookOf(sheets);
}
