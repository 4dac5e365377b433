import picocolors from 'picocolors';
import type { ReportView } from '../../../model/report.js';
import { SEVERITIES } from '../../../model/severity.js';
import { count, number, shorten } from '../../../model/wording.js';
import { visible } from '../../../uri/characters.js';
import { jobsOf, kindOf, type Job } from '../../jobs.js';
import { baselineSentence, openJobs } from '../../open-jobs.js';
import { coverageNotes, scoreToShow } from '../../phrases.js';
import type { Display } from '../render.js';
import { jobLine, jobLines, paint, type Colors } from './job.js';
import { planSection } from './plan.js';
import { listSection } from './variants.js';

const BLOCKS = 12;
const BLOCKS_OF_A_KIND = 3;
const LINES = 8;
const FAILURES_SHOWN = 5;

function* jobSection(report: ReportView, { verbose }: Display, colors: Colors): Generator<string> {
  const { list, leftOut } = jobsOf(report);
  const wanted = verbose ? list : openJobs(report);
  const shownOfKind = new Map<string, number>();
  const others: Job[] = [];
  let blocks = 0;
  for (const job of wanted) {
    const earlier = shownOfKind.get(kindOf(job)) ?? 0;
    if (!verbose && (earlier >= BLOCKS_OF_A_KIND || blocks >= BLOCKS)) others.push(job);
    else {
      shownOfKind.set(kindOf(job), earlier + 1);
      blocks++;
      yield* [...jobLines(job, report.codes, colors), ''];
    }
  }
  if (others.length > 0) {
    yield `${colors.bold(count(others.length, 'more URL'))} (--verbose and the reports show each in full)`;
    for (const job of others.slice(0, LINES)) yield `  ${jobLine(job, colors)}`;
    yield* others.length > LINES ? ['  …', ''] : [''];
  }
  if (verbose && leftOut > 0) yield* [`… and ${count(leftOut, 'more occurrence')}: see the JSON report.`, ''];
}

function* adviceSection(report: ReportView, colors: Colors): Generator<string> {
  const pages = [...jobsOf(report).advice].sort(([, a], [, b]) => b - a);
  if (pages.length === 0) return;
  yield colors.bold('Advice') + ' (info; --verbose lists it)';
  const width = Math.max(...pages.map(([code]) => code.length));
  for (const [code, total] of pages) {
    yield `  ${colors.blue(visible(code).padEnd(width))} ${report.list ? '' : count(total, 'page').padStart(12)}  ${visible(report.codes[code]?.title ?? '')}`;
  }
  yield '';
}

/** The first few of `lines`, unless all are asked for. */
function* shortList(heading: string, lines: Iterable<string>, { verbose }: Display): Generator<string> {
  let seen = 0;
  for (const line of lines) {
    if (seen === 0) yield heading;
    if (seen++ < FAILURES_SHOWN || verbose) yield visible(`  ${line}`);
  }
  if (seen > FAILURES_SHOWN && !verbose)
    yield `  … and ${number(seen - FAILURES_SHOWN)} more: see the report.`;
  if (seen > 0) yield '';
}

function* failureLines({ pages, summary }: ReportView): Generator<string> {
  if (summary.pages_failed === 0 || summary.pages_checked === 0) return;
  for (const { outcome, file, url, cause } of pages)
    if (outcome === 'failed') yield `${file ?? url}: ${cause}`;
}

function* unverifiedLines({ unverified }: ReportView): Generator<string> {
  for (const { url, cause } of unverified) yield `${shorten(url, 200)}: ${cause}`;
}

function* summarySection(report: ReportView, colors: Colors): Generator<string> {
  const { run, summary } = report;
  const gaps = [
    summary.pages_failed > 0 && `${number(summary.pages_failed)} failed`,
    summary.pages_skipped > 0 && `${number(summary.pages_skipped)} skipped`,
  ].filter(Boolean);
  const seconds = (run.duration_ms / 1000).toFixed(1);
  if (!report.list)
    yield `Checked ${count(summary.pages_checked, 'page')} and ${count(summary.urls_checked, 'URL')} in ${seconds} s${gaps.length > 0 ? `; ${gaps.join(', ')}` : ''}.`;
  yield* coverageNotes(report).map(colors.dim);

  const totals = SEVERITIES.toReversed().flatMap((severity) => {
    const total = summary.by_severity[severity];
    return total ? [paint(colors, severity)(`${number(total)} ${severity}`)] : [];
  });
  if (summary.score !== null) {
    const findings =
      totals.length > 0
        ? `Findings, one per page and code: ${totals.join(', ')}.`
        : run.untrusted.length > 0
          ? 'No findings so far.'
          : colors.green('No findings.');
    yield scoreToShow(report) === null ? findings : `${findings} Score ${summary.score} of 100.`;
  }
  const comparison = baselineSentence(report);
  if (comparison) yield comparison;
}

/** The terminal view: one block per distinct URL, advice as counts, then the summary. */
export function* text(report: ReportView, display: Display): Generator<string> {
  const colors = picocolors.createColors(display.color ?? false);
  const sections = report.plan
    ? [planSection(report, display.verbose ?? false, colors)]
    : [
        jobSection(report, display, colors),
        display.verbose ? [] : adviceSection(report, colors),
        shortList(colors.bold('Could not be checked'), failureLines(report), display),
        shortList(
          `${colors.bold('Unverified on other sites')} (these fail nothing)`,
          unverifiedLines(report),
          display,
        ),
        listSection(report, display.verbose ?? false, colors),
        summarySection(report, colors),
      ];
  for (const section of sections) for (const line of section) yield `${line}\n`;
}
