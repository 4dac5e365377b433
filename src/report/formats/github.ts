import type { ReportView } from '../../model/report.js';
import type { Severity } from '../../model/severity.js';
import { count } from '../../model/wording.js';
import { visible } from '../../uri/characters.js';
import { percentEncode } from '../../uri/percent.js';
import { baselineSentence, oneLineOf, openJobs } from '../open-jobs.js';
import { placeName, placeToEdit } from '../phrases.js';

const COMMANDS: Record<Severity, string> = { major: 'error', minor: 'warning', info: 'notice' };
const MAX_ANNOTATIONS = 200;
const PLACES_OF_A_JOB = 10;

/** A workflow command. `visible` has removed the line breaks that could start another. */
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

/** Annotations for GitHub Actions: at each place in a file, or once for a URL of a crawled site. */
export function* github(report: ReportView): Generator<string> {
  for (const reason of report.run.untrusted) yield command('error', { title: 'hreflint' }, reason);
  const jobs = openJobs(report);
  let annotations = 0;
  let shown = 0;
  for (const {
    severity,
    problems: [problem],
    link,
    suggestion,
    places,
    occurrences,
  } of jobs) {
    if (!problem || annotations >= MAX_ANNOTATIONS) break;
    shown++;
    const level = COMMANDS[link.new_check ? 'info' : severity];
    const message = oneLineOf(report, problem, { url: link.url, note: problem.note, suggestion });
    const distinct = [...new Map(places.map((place) => [placeName(place), placeToEdit(place)])).values()];
    const inFiles = distinct.filter(({ file }) => file !== undefined);
    const annotated = inFiles.length > 0 ? inFiles.slice(0, PLACES_OF_A_JOB) : distinct.slice(0, 1);
    const more = occurrences - (places.length - distinct.length) - annotated.length;
    const others = more > 0 ? ` (and in ${count(more, 'more place')})` : '';
    for (const place of annotated) {
      const { file, line, column: col } = place;
      annotations++;
      yield file === undefined
        ? command(level, { title: problem.code }, `${placeName(place)}${others}: ${message}`)
        : command(level, { file, line, col, title: problem.code }, message + others);
    }
  }
  const rest = shown < jobs.length ? ` The reports have ${count(jobs.length - shown, 'more URL')}.` : '';
  yield (
    `hreflint checked ${count(report.summary.pages_checked, 'page')}: ${count(jobs.length, 'URL')} to fix.${rest} ${baselineSentence(report) ?? ''}`.trimEnd() +
    '\n'
  );
}
