import type { Report, ReportView } from '../model/report.js';

function* list(name: string, items: Iterable<unknown>): Generator<string> {
  let separator = '\n    ';
  yield `,\n  "${name}": [`;
  for (const item of items) {
    yield separator + JSON.stringify(item);
    separator = ',\n    ';
  }
  yield '\n  ]';
}

/** One page or finding to a line, so that it streams, and two reports diff well. */
export function* json({ pages, findings, ...head }: ReportView): Generator<string> {
  yield JSON.stringify(head, null, 2).slice(0, -'\n}'.length);
  yield* list('pages', pages);
  yield* list('findings', findings);
  yield '\n}\n';
}

/** The whole report in memory, exactly as its JSON file would read. */
export function collect({ pages, findings, ...head }: ReportView): Report {
  const plain = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;
  return { ...plain(head), pages: Array.from(pages, plain), findings: Array.from(findings, plain) };
}
