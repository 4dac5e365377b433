import { reportedCauses } from '../issues/root-causes.js';
import { endsItem, jsonLineOf, SavedList } from '../saved-list.js';
import { headOf, listsIn, type Report, type ReportView } from '../schema.js';

function* jsonLinesOf(items: Iterable<object>): Generator<string> {
  if (items instanceof SavedList) yield* items.json();
  else for (const item of items) yield* jsonLineOf(item);
}

function* list(name: string, items: Iterable<object>): Generator<string> {
  let separator = '\n    ';
  yield `,\n  "${name}": [`;
  for (const piece of jsonLinesOf(items)) {
    yield separator;
    yield endsItem(piece) ? piece.slice(0, -1) : piece;
    separator = endsItem(piece) ? ',\n    ' : '';
  }
  yield '\n  ]';
}

/** Root causes are always derived from the findings, even for a saved report. */
function listsOf(report: ReportView): [string, Iterable<object>][] {
  return [
    ['causes', reportedCauses(report)],
    ...listsIn(report).map((name): [string, Iterable<object>] => [name, report[name]]),
  ];
}

/** Writes one page or finding per line, so that the report can be streamed and two reports diff well. */
export function* json(report: ReportView): Generator<string> {
  yield JSON.stringify(headOf(report), null, 2).slice(0, -'\n}'.length);
  for (const [name, items] of listsOf(report)) yield* list(name, items);
  yield '\n}\n';
}

/** Returns the whole report in memory, exactly as its JSON file would read. */
export function collect(report: ReportView): Report {
  const plain = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;
  const lists = listsOf(report).map(([name, items]) => [name, Array.from(items, plain)]);
  return { ...plain(headOf(report)), ...Object.fromEntries(lists) } as Report;
}
