import type { Occurrence } from '../../lint/schema.js';
import { visible } from '../../uri/characters.js';
import { failsRun, isExcused } from '../failing.js';
import { escapeText } from '../html/markup.js';
import { oneLineOf } from '../issues/for-ci.js';
import { withCauses, type RootCause } from '../issues/root-causes.js';
import { uncheckedNotes } from '../phrases.js';
import type { Finding, Page, ReportView } from '../schema.js';

type Causes = Map<Occurrence, RootCause> | undefined;

/** XML 1.0 has no way to hold most control characters, so they become labels. */
function xml(text: string): string {
  return escapeText(visible(text));
}

/** GitLab shows an element's content, and Jenkins its message, so both say it. */
function remark(element: 'error' | 'skipped', text: string): string {
  return `<${element} message="${xml(text)}">${xml(text)}</${element}>`;
}

function testCase(name: string, content: string): string {
  return `    <testcase classname="hreflint" name="${xml(name)}">${content}</testcase>\n`;
}

/** Yields each page with those of its findings that fail the run. */
function* casesOf(report: ReportView): Generator<[Page, Finding[], Causes]> {
  const { pages, run, plan } = report;
  const groups = withCauses(report);
  let next = groups.next();
  for (const page of pages) {
    const own =
      !next.done && next.value[0][0]?.page === page.url && (plan || next.value[0][0].file === page.file)
        ? next.value
        : undefined;
    if (own) next = groups.next();
    const failing = own?.[0].filter((finding) => failsRun(finding, run.fail_on)) ?? [];
    if (failing.length > 0 || (page.outcome !== 'redirected' && page.outcome !== 'missing'))
      yield [page, failing, own?.[1]];
  }
}

function failureOf(report: ReportView, findings: Finding[], causes: Causes): string {
  const lines = findings.flatMap((finding) =>
    finding.occurrences
      .filter((occurrence) => !isExcused(occurrence))
      .map((occurrence) =>
        xml(
          `${occurrence.line === null ? '' : `${occurrence.line}:${occurrence.column} `}${finding.severity} ${finding.code}: ${oneLineOf(report, finding, occurrence, causes?.get(occurrence))}`,
        ),
      ),
  );
  return `<failure message="${xml(findings.map(({ code }) => code).join(', '))}">${lines.join('\n')}</failure>`;
}

/** Writes one test for each page. A run that cannot be trusted adds an error, so that it never appears to pass. */
export function* junit(report: ReportView): Generator<string> {
  const { untrusted, targets, duration_ms } = report.run;
  const notes = uncheckedNotes(report);
  const totals = {
    tests: untrusted.length + notes.length,
    failures: 0,
    errors: untrusted.length,
    skipped: notes.length,
  };
  for (const [{ outcome }, failing] of casesOf(report)) {
    totals.tests++;
    if (failing.length > 0) totals.failures++;
    else if (outcome !== 'checked') totals.skipped++;
  }
  const counts = Object.entries(totals)
    .map(([name, total]) => `${name}="${total}"`)
    .join(' ');
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="hreflint" ${counts}>\n`;
  yield `  <testsuite name="${xml(targets.join(', '))}" ${counts} time="${duration_ms / 1000}">\n`;
  for (const reason of untrusted) yield testCase('The result can be trusted', remark('error', reason));
  for (const note of notes) yield testCase('Every link was checked', remark('skipped', note));
  for (const [{ url, file, outcome, cause = '' }, failing, causes] of casesOf(report)) {
    const skipped = outcome === 'checked' ? '' : remark('skipped', `${outcome}: ${cause}`);
    yield testCase(file ?? url, failing.length > 0 ? failureOf(report, failing, causes) : skipped);
  }
  yield '  </testsuite>\n</testsuites>\n';
}
