import { visible } from '../../uri/characters.js';
import { byPage } from '../issues/by-page.js';
import { firstInSources, oneLineOf } from '../issues/for-ci.js';
import { placeToEdit } from '../phrases.js';
import type { ReportView } from '../schema.js';

/** Yields one line for each place, in the form of a compiler's message. What a baseline knows is left out. */
export function* compact(report: ReportView): Generator<string> {
  const isFirst = firstInSources();
  for (const findings of byPage(report.findings)) {
    const lines = findings.flatMap((finding) =>
      finding.occurrences
        .filter((occurrence) => occurrence.baseline !== 'known' && isFirst(finding.code, occurrence))
        .map((occurrence) => {
          const { file, page, line, column } = placeToEdit({ ...finding, ...occurrence });
          const message = `${finding.severity} ${finding.code} ${oneLineOf(report, finding, occurrence)}`;
          return { file: file ?? page, line: line ?? 1, column: column ?? 1, message };
        }),
    );
    for (const { file, line, column, message } of lines.sort(
      (a, b) => a.line - b.line || a.column - b.column,
    ))
      yield `${visible(file)}:${line}:${column}: ${message}\n`;
  }
}
