import type { ReportView } from '../../model/report.js';
import { count, number, shorten } from '../../model/wording.js';
import { visible } from '../../uri/characters.js';
import type { Job } from '../jobs.js';
import { baselineSentence, openJobs } from '../open-jobs.js';
import { coverageNotes, placeName, scoreToShow } from '../phrases.js';
import { planSentence } from '../plan.js';

/** A GitHub comment holds 65,536 characters. */
const MAX_LENGTH = 50_000;
const MAX_JOBS = 50;
const MAX_GROUPS = 10;

/** In a code span, a site's text makes no link, markup, emoji or mention. */
function code(text: string): string {
  const shown = visible(shorten(text, 400));
  const fence = '`'.repeat(1 + Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length)));
  return /^[` ]|[` ]$|^$/.test(shown) ? `${fence} ${shown} ${fence}` : fence + shown + fence;
}

function item(
  { codes }: ReportView,
  { severity, problems, link, suggestion, places: [place], pages }: Job,
): string {
  const titles = problems
    .filter((problem) => problem.severity === severity)
    .map((problem) => codes[problem.code]?.title);
  return [
    `- **${severity}**${link.new_check ? ' (new check)' : ''} ${titles.join('; ')}: ${code(link.url)}`,
    `  - ${link.text ? `${code(link.text)} on` : 'On'} ${code(place ? placeName(place) : '')}${pages > 1 ? ` and ${count(pages - 1, 'more page')}` : ''}`,
    `  - ${suggestion ? `Use ${code(suggestion.url)} (${suggestion.safety})` : problems[0]?.fix}\n`,
  ].join('\n');
}

function headline({ run, baseline }: ReportView, open: number): string {
  if (run.untrusted.length > 0) return 'the result cannot be trusted';
  return open === 0
    ? `nothing ${baseline ? 'new ' : ''}to fix`
    : `${count(open, baseline ? 'new URL' : 'URL')} to fix`;
}

/** Sized for a job summary or a comment on a pull request. */
export function* markdown(report: ReportView): Generator<string> {
  const { run, summary } = report;
  const jobs = openJobs(report);
  const looked = report.plan
    ? planSentence(report.plan)
    : `${count(summary.pages_checked, 'page')} checked, ${number(summary.pages_skipped)} skipped, ${number(summary.pages_failed)} failed.`;
  const coverage = `${looked} Score ${scoreToShow(report) ?? '–'} of 100.`;
  const opening = [
    `## hreflint: ${headline(report, jobs.filter(({ link }) => !link.new_check).length)}`,
    ...run.untrusted.map((reason) => `> ${code(reason)}`),
    [`${code(run.targets.join(', '))}: ${coverage}`, baselineSentence(report), ...coverageNotes(report)]
      .filter(Boolean)
      .join(' '),
  ];
  let text = `${opening.join('\n\n')}\n\n`;
  let shown = 0;
  for (const job of jobs.slice(0, MAX_JOBS)) {
    if (text.length > MAX_LENGTH) break;
    text += item(report, job);
    shown++;
  }
  if (shown < jobs.length)
    text += `\n… and ${count(jobs.length - shown, 'more URL')}, in the HTML and JSON reports.\n`;
  if (report.list) {
    for (const [heading, groups] of [
      ['One page, several spellings', report.variant_groups],
      ['Probably one page too', report.loose_groups],
    ] as const) {
      let listed = 0;
      for (const { canonical, total, variants } of groups) {
        if (listed === 0) text += `\n### ${heading}\n\n`;
        text +=
          ++listed > MAX_GROUPS
            ? '- … and more, in the HTML and JSON reports.\n'
            : `- ${code(canonical)}: ${number(total)} over ${count(variants.length, 'spelling')}\n`;
        if (listed > MAX_GROUPS) break;
      }
    }
  }
  yield text;
}
