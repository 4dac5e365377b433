import { headOf, listsIn, type Finding, type Report, type ReportView } from '../../model/report.js';
import { reportedCauses } from '../jobs/causes.js';

const OCCURRENCES_AT_ONCE = 1000;

function isLongFinding(item: object): item is Finding {
  return 'occurrences' in item && (item as Finding).occurrences.length > OCCURRENCES_AT_ONCE;
}

/** As `JSON.stringify` would give it. No string can hold the key with its quotes, which it would escape. */
function* inPieces(finding: Finding): Generator<string> {
  const [before, after] = JSON.stringify({ ...finding, occurrences: [] }).split('"occurrences":[');
  yield `${before}"occurrences":[`;
  for (const [index, occurrence] of finding.occurrences.entries())
    yield (index > 0 ? ',' : '') + JSON.stringify(occurrence);
  yield after ?? '';
}

function* list(name: string, items: Iterable<object>): Generator<string> {
  let separator = '\n    ';
  yield `,\n  "${name}": [`;
  for (const item of items) {
    yield separator;
    if (isLongFinding(item)) yield* inPieces(item);
    else yield JSON.stringify(item);
    separator = ',\n    ';
  }
  yield '\n  ]';
}

/** Causes are derived from the findings, also for a saved report. */
function listsOf(report: ReportView): [string, Iterable<object>][] {
  return [
    ['causes', reportedCauses(report)],
    ...listsIn(report).map((name): [string, Iterable<object>] => [name, report[name]]),
  ];
}

/** One page or finding to a line, so that it streams, and two reports diff well. */
export function* json(report: ReportView): Generator<string> {
  yield JSON.stringify(headOf(report), null, 2).slice(0, -'\n}'.length);
  for (const [name, items] of listsOf(report)) yield* list(name, items);
  yield '\n}\n';
}

/** The whole report in memory, exactly as its JSON file would read. */
export function collect(report: ReportView): Report {
  const plain = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;
  const lists = listsOf(report).map(([name, items]) => [name, Array.from(items, plain)]);
  return { ...plain(headOf(report)), ...Object.fromEntries(lists) } as Report;
}
