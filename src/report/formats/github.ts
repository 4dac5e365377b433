import type { Severity } from '../../lint/rule-api/severity.js';
import { count } from '../../messages/wording.js';
import { visible } from '../../uri/characters.js';
import { percentEncode } from '../../uri/percent.js';
import { baselineSentence } from '../conclusion.js';
import { linksIn, oneLineOf, openCauses, pathInRepository } from '../issues/for-ci.js';
import { placeName, placeToEdit, uncheckedNotes } from '../phrases.js';
import type { ReportView } from '../schema.js';

const COMMANDS: Record<Severity, string> = { major: 'error', minor: 'warning', info: 'notice' };
/** GitHub shows 10 annotations of each level for a step, and the rest appear only in the log. */
const MAX_ANNOTATIONS = 200;

/** Formats a workflow command. `visible` removes the line breaks that could start another command. */
function command(
  name: string,
  properties: Record<string, string | number | null | undefined>,
  message: string,
): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? [`${key}=${visible(String(value)).replace(/[%:,]/g, percentEncode)}`] : [],
  );
  return `::${name} ${pairs.join(',')}::${visible(message).replaceAll('%', '%25')}\n`;
}

/** Yields annotations for GitHub Actions: one for each root cause, at its first occurrence. */
export function* github(report: ReportView): Generator<string> {
  for (const reason of report.run.untrusted) yield command('error', { title: 'hreflint' }, reason);
  const causes = openCauses(report);
  for (const cause of causes.slice(0, MAX_ANNOTATIONS)) {
    const { severity, places, suggestion, occurrences } = cause.issues[0];
    const place = places.find(({ written_in }) => written_in) ?? places[0];
    const [problem] = place?.variation.problems ?? [];
    if (!place || !problem) continue;
    const { url, new_check } = place.variation.link;
    const level = COMMANDS[new_check ? 'info' : severity];
    const message = oneLineOf(report, problem, { url, note: problem.note, suggestion }, cause);
    const more = occurrences - places.length + new Set(places.map(placeName)).size - 1;
    const others = more > 0 ? ` (and in ${count(more, 'more place')})` : '';
    const { file, line, column: col } = placeToEdit(place);
    yield file === undefined
      ? command(level, { title: problem.code }, `${placeName(place)}${others}: ${message}`)
      : command(level, { file: pathInRepository(file), line, col, title: problem.code }, message + others);
  }
  for (const note of uncheckedNotes(report)) yield `${note}\n`;
  const unshown = linksIn(causes.slice(MAX_ANNOTATIONS));
  const rest = unshown > 0 ? ` The reports have ${count(unshown, 'more link')}.` : '';
  yield (
    `hreflint checked ${count(report.summary.pages_checked, 'page')}: ${count(linksIn(causes), 'link')} to fix, which have ${count(causes.length, 'cause')}.${rest} ${baselineSentence(report) ?? ''}`.trimEnd() +
    '\n'
  );
}
