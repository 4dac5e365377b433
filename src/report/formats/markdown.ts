import { count, number, shorten } from '../../messages/wording.js';
import { visible } from '../../uri/characters.js';
import { baselineSentence, conclusionOf, partOfSite } from '../conclusion.js';
import { extentOf, linksIn, openCauses } from '../issues/for-ci.js';
import type { RootCause } from '../issues/root-causes.js';
import { coverageNotes, placeName, scoreToShow } from '../phrases.js';
import { planSentence } from '../plan.js';
import type { ReportView } from '../schema.js';
import { splitPages } from '../splits.js';

/** A GitHub comment holds 65,536 characters. */
const MAX_LENGTH = 50_000;
const MAX_CAUSES = 50;
const MAX_GROUPS = 10;

/** Wraps a site's text in a code span, where it cannot form a link, markup, an emoji or a mention. */
function code(text: string): string {
  const shown = visible(shorten(text, 400));
  const fence = '`'.repeat(1 + Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length)));
  return /^[` ]|[` ]$|^$/.test(shown) ? `${fence} ${shown} ${fence}` : fence + shown + fence;
}

function item({ codes }: ReportView, cause: RootCause): string {
  const {
    severity,
    problems,
    link,
    suggestion,
    places: [place],
    pages,
  } = cause.issues[0];
  const titles = problems
    .filter((problem) => problem.severity === severity)
    .map((problem) => codes[problem.code]?.title);
  return [
    `- **${severity}**${link.new_check ? ' (new check)' : ''} ${titles.join('; ')}: ${code(link.url)}`,
    ...(cause.issues.length > 1 ? [`  - One cause, ${extentOf(cause)}: ${code(cause.title)}`] : []),
    `  - ${link.text ? `${code(link.text)} on` : 'On'} ${code(place ? placeName(place) : '')}${pages > 1 ? ` and ${count(pages - 1, 'more page')}` : ''}`,
    `  - ${suggestion ? `Use ${code(suggestion.url)} (${suggestion.safety})` : cause.fix}\n`,
  ].join('\n');
}

function headline(report: ReportView, open: number): string {
  const { run, list } = report;
  const baseline = report.baseline && !report.baseline.is_first;
  if (run.untrusted.length > 0) return 'the result cannot be trusted';
  if (list?.decoded) return code(conclusionOf(report).headline);
  const links = `${run.complete ? '' : 'at least '}${count(open, baseline ? 'new link' : 'link')}`;
  return `${open === 0 ? `nothing${baseline ? ' new' : ''}` : links} to fix${partOfSite(report)}`;
}

/** Yields a report that is short enough for a CI job summary or a comment on a pull request. */
export function* markdown(report: ReportView): Generator<string> {
  const { run, summary } = report;
  const causes = openCauses(report);
  const looked = report.plan
    ? planSentence(report.plan)
    : `${count(summary.pages_checked, 'page')} checked, ${number(summary.pages_skipped)} skipped, ${number(summary.pages_failed)} failed.`;
  const coverage = `${looked} Score ${scoreToShow(report) ?? '–'} of 100.`;
  const opening = [
    `## hreflint: ${headline(report, linksIn(causes.filter(({ link }) => !link.new_check)))}`,
    ...run.untrusted.map((reason) => `> ${code(reason)}`),
    [`${code(run.targets.join(', '))}: ${coverage}`, baselineSentence(report), ...coverageNotes(report)]
      .filter(Boolean)
      .join(' '),
  ];
  let text = `${opening.join('\n\n')}\n\n`;
  let shown = 0;
  for (const cause of causes.slice(0, MAX_CAUSES)) {
    if (text.length > MAX_LENGTH) break;
    text += item(report, cause);
    shown++;
  }
  if (shown < causes.length)
    text += `\n… and ${count(linksIn(causes.slice(shown)), 'more link')}, in the HTML and JSON reports.\n`;
  let listed = 0;
  for (const { canonical, total, variants, level } of report.list ? splitPages(report) : []) {
    if (listed === 0) text += '\n### One page, several spellings\n\n';
    text +=
      ++listed > MAX_GROUPS
        ? '- … and more, in the HTML and JSON reports.\n'
        : `- ${code(canonical)}: ${number(total)} over ${count(variants.length, 'spelling')}${level === 'loose' ? ' (probably)' : ''}\n`;
    if (listed > MAX_GROUPS) break;
  }
  yield text;
}
