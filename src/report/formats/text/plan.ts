import type { RedirectRow } from '../../../analysis/schema.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { baselineSentence } from '../../conclusion.js';
import { coverageNotes, scoreToShow } from '../../phrases.js';
import { columnsSentence, planSentence, shortAddress, statusesOf } from '../../plan.js';
import type { ReportView } from '../../schema.js';
import { paint, type Colors } from './issue.js';

/** If a plan has more rows than this, only the rows that need attention are shown. */
const ROWS_SHOWN = 100;

function columnsOf(verdict: string, row: string, traffic: string | undefined): string[] {
  return [
    verdict.padEnd('unchecked'.length),
    row.padEnd('row 1000'.length),
    ...(traffic === undefined ? [] : [traffic.padStart('traffic'.length)]),
  ];
}

function headingOver({ traffic }: RedirectRow): string {
  const columns = columnsOf('result', 'in plan', traffic === undefined ? undefined : 'traffic');
  return [...columns, 'old URL, statuses, where it ends, problems'].join(' ');
}

function lineOf(row: RedirectRow, { run }: ReportView, colors: Colors): string {
  const { line, from, final, hops, verdict, problems, cause, traffic } = row;
  const short = (url: string): string => shorten(shortAddress(url, run), 120);
  const label = {
    passed: colors.green,
    faulty: paint(colors, problems[0]?.severity ?? 'major'),
    unchecked: colors.yellow,
    excluded: colors.dim,
  }[verdict];
  const route = [short(from), statusesOf(row), hops.length > 0 && final !== null && short(final)]
    .filter(Boolean)
    .join('  ');
  const remarks = problems.map(({ code, note }) =>
    note === undefined || code === 'redirect_chain'
      ? code
      : `${code} (${note.replace(/https?:\S+/g, short)})`,
  );
  const [result = '', place = '', ...weight] = columnsOf(
    verdict,
    `row ${line}`,
    traffic === undefined ? undefined : number(traffic),
  );
  return [
    label(result),
    colors.cyan(place),
    ...weight,
    visible(route),
    colors.bold(visible([...remarks, ...(cause ? [cause] : [])].join('; '))),
  ]
    .join(' ')
    .trimEnd();
}

/** Yields one line for each row of the plan, and then what to do about each code. */
export function* planSection(report: ReportView, verbose: boolean, colors: Colors): Generator<string> {
  const { plan, redirects, codes, findings } = report;
  if (!plan) return;
  const showsAll = verbose || plan.rows <= ROWS_SHOWN;
  let shown = 0;
  for (const row of redirects) {
    if (!showsAll && shown >= ROWS_SHOWN) break;
    if (!showsAll && row.verdict !== 'faulty' && row.verdict !== 'unchecked') continue;
    if (shown++ === 0) yield colors.dim(headingOver(row));
    yield lineOf(row, report, colors);
  }
  if (shown < plan.rows)
    yield `… and ${count(plan.rows - shown, 'more row')}: see the reports, or pass --verbose.`;
  yield '';
  const fixes = new Map<string, string>();
  for (const { code, severity, fix } of findings)
    if (!fixes.has(code))
      fixes.set(
        code,
        `${paint(colors, severity)(visible(code))}: ${visible(`${codes[code]?.title}. ${fix}`)}`,
      );
  yield* fixes.size > 0 ? [...fixes.values(), ''] : [];
  const columns = columnsSentence(plan);
  if (columns) yield colors.dim(visible(columns));
  const score = scoreToShow(report);
  yield planSentence(plan) + (score === null ? '' : ` Score ${score} of 100.`);
  yield* [...coverageNotes(report).map(colors.dim), baselineSentence(report) ?? []].flat();
}
