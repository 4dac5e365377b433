import picocolors from 'picocolors';
import { SEVERITIES, type Severity } from '../../../lint/rule-api/severity.js';
import { increment } from '../../../maps.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { baselineSentence, linksBySeverity, partOfSite } from '../../conclusion.js';
import { issuesOf } from '../../issues/collector.js';
import { extentOf, linksIn, openCauses } from '../../issues/for-ci.js';
import { kindOf } from '../../issues/link-issue.js';
import { rootCausesOf, type RootCause } from '../../issues/root-causes.js';
import { coverageNotes, placeName, scoreToShow } from '../../phrases.js';
import type { ReportView } from '../../schema.js';
import type { Display } from '../render.js';
import { issueLine, issueLines, paint, type Colors } from './issue.js';
import { planSection } from './plan.js';
import { listSection } from './variants.js';

const BLOCKS = 12;
const BLOCKS_OF_A_KIND = 3;
const LINES = 8;
const FAILURES_SHOWN = 5;
const PATTERNS_SHOWN = 5;
const SMALL_CRAWL = 500;

function* causeLines(
  cause: RootCause,
  report: ReportView,
  verbose: boolean,
  colors: Colors,
): Generator<string> {
  const { issues, title, fix, severity } = cause;
  if (issues.length > 1) {
    yield `${colors.bold(paint(colors, severity)('one cause'))}: ${colors.bold(visible(title))}`;
    yield* [`  ${extentOf(cause)}. ${visible(fix)}`, `  ${verbose ? 'Its links are:' : 'For example:'}`];
  }
  for (const issue of verbose ? issues : issues.slice(0, 1))
    yield* [...issueLines(issue, report, colors), ''];
}

function* foldedLines(causes: RootCause[], severity: Severity, colors: Colors): Generator<string> {
  if (causes.length === 0) return;
  yield `${colors.bold(count(linksIn(causes), `more ${severity} link`))} (--verbose and the reports show each in full)`;
  for (const { issues } of causes.slice(0, LINES))
    yield `  ${issueLine(issues[0], colors)}${issues.length > 1 ? `, and ${number(issues.length - 1)} more of one cause` : ''}`;
  yield* causes.length > LINES ? ['  …', ''] : [''];
}

/** Each severity has its own list of folded causes, so that no major finding stands below a minor one. */
function* causeSection(report: ReportView, { verbose = false }: Display, colors: Colors): Generator<string> {
  const { leftOut } = issuesOf(report);
  const causes = verbose ? rootCausesOf(report) : openCauses(report);
  const shownOfKind = new Map<string, number>();
  let blocks = 0;
  for (const severity of SEVERITIES.toReversed()) {
    const folded: RootCause[] = [];
    for (const cause of causes.filter((one) => one.severity === severity)) {
      const kind = kindOf(cause.issues[0]);
      const earlier = shownOfKind.get(kind) ?? 0;
      if (!verbose && (earlier >= BLOCKS_OF_A_KIND || blocks >= BLOCKS)) folded.push(cause);
      else {
        shownOfKind.set(kind, earlier + 1);
        blocks++;
        yield* causeLines(cause, report, verbose, colors);
      }
    }
    yield* foldedLines(folded, severity, colors);
  }
  if (verbose && leftOut > 0) yield* [`… and ${count(leftOut, 'more occurrence')}: see the JSON report.`, ''];
}

function* adviceSection(report: ReportView, colors: Colors): Generator<string> {
  const totals = new Map<string, number>();
  for (const {
    severity,
    link,
    problems: [{ code = '' } = {}],
  } of issuesOf(report).list)
    if (severity === 'info' && link.baseline !== 'known') increment(totals, code);
  if (totals.size === 0) return;
  yield colors.bold('Advice') + ' (--verbose lists it)';
  const width = Math.max(...Array.from(totals.keys(), ({ length }) => length));
  for (const [code, total] of [...totals].sort(([, a], [, b]) => b - a))
    yield `  ${colors.blue(visible(code).padEnd(width))} ${count(total, 'link').padStart(12)}  ${visible(report.codes[code]?.title ?? '')}`;
  yield '';
}

/** Yields the heading and the first few of `lines`, or all of them in verbose mode. */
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

function* uncheckedLines({ unchecked_links }: ReportView): Generator<string> {
  for (const link of unchecked_links) yield `${placeName(link)} ${shorten(link.url, 200)}: ${link.cause}`;
}

/** A small crawl that left nothing out needs no table. */
function* patternSection(
  { url_patterns: all = [], summary }: ReportView,
  { verbose }: Display,
  colors: Colors,
): Generator<string> {
  if (all.length === 0 || !(verbose || summary.left_out_of_traps || summary.pages_checked > SMALL_CRAWL))
    return;
  const row = (cells: string[], name: string): string =>
    `${cells.map((cell) => cell.padStart(14)).join('')}  ${name}`;
  yield colors.bold('Where the requests went');
  yield colors.dim(row(['requested', 'had content', 'left out'], 'URL pattern'));
  for (const { pattern, requested, with_content, left_out } of verbose ? all : all.slice(0, PATTERNS_SHOWN))
    yield row([requested, with_content, left_out].map(number), visible(pattern));
  yield '';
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

  const links = linksBySeverity(report);
  const totals = SEVERITIES.toReversed().flatMap((severity) => {
    const total = links[severity];
    return total ? [paint(colors, severity)(`${number(total)} ${severity}`)] : [];
  });
  if (summary.score !== null && !report.list?.decoded) {
    const findings =
      totals.length > 0
        ? `Links with findings${partOfSite(report)}: ${!run.complete || issuesOf(report).leftOut > 0 ? 'at least ' : ''}${totals.join(', ')}.`
        : run.untrusted.length > 0
          ? 'No findings so far.'
          : colors.green(`No findings${partOfSite(report)}.`);
    yield scoreToShow(report) === null ? findings : `${findings} Score ${summary.score} of 100.`;
  }
  const comparison = baselineSentence(report);
  if (comparison) yield comparison;
  if (report.baseline?.new === 0 && run.exit_code === 0) yield colors.green('Passed.');
}

/** Yields the terminal view: one block for each root cause, advice as counts, and then the summary. */
export function* text(report: ReportView, display: Display): Generator<string> {
  const colors = picocolors.createColors(display.color ?? false);
  const sections = report.plan
    ? [planSection(report, display.verbose ?? false, colors)]
    : [
        causeSection(report, display, colors),
        display.verbose ? [] : adviceSection(report, colors),
        shortList(colors.bold('Could not be checked'), failureLines(report), display),
        shortList(
          `${colors.bold('Unverified on other sites')} (these fail nothing)`,
          unverifiedLines(report),
          display,
        ),
        display.verbose ? shortList(colors.bold('Unchecked links'), uncheckedLines(report), display) : [],
        listSection(report, display.verbose ?? false, colors),
        patternSection(report, display, colors),
        summarySection(report, colors),
      ];
  for (const section of sections) for (const line of section) yield `${line}\n`;
}
