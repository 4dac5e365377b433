import type { Report, ReportView } from '../../model/report.js';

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
export function* json({
  pages,
  findings,
  variant_groups,
  loose_groups,
  ...head
}: ReportView): Generator<string> {
  yield JSON.stringify(head, null, 2).slice(0, -'\n}'.length);
  for (const [name, items] of Object.entries({ pages, findings, variant_groups, loose_groups }))
    yield* list(name, items);
  yield '\n}\n';
}

/** The whole report in memory, exactly as its JSON file would read. */
export function collect({ pages, findings, variant_groups, loose_groups, ...head }: ReportView): Report {
  const plain = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data)) as Data;
  return {
    ...plain(head),
    pages: Array.from(pages, plain),
    findings: Array.from(findings, plain),
    variant_groups: Array.from(variant_groups, plain),
    loose_groups: Array.from(loose_groups, plain),
  };
}
