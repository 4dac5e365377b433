import { SEVERITIES, type Severity } from '../../lint/rule-api/severity.js';
import type { Citation, Occurrence } from '../../lint/schema.js';
import { number } from '../../messages/wording.js';
import { visible } from '../../uri/characters.js';
import { encodeUrl } from '../../uri/encode.js';
import { decodeLeniently } from '../../uri/percent.js';
import { isExcused } from '../failing.js';
import { fingerprintHash, Fingerprints } from '../fingerprint.js';
import { firstInSources, oneLineOf, pathInRepository, pathOfPage } from '../issues/for-ci.js';
import type { Location } from '../issues/link-issue.js';
import { withCauses, type RootCause } from '../issues/root-causes.js';
import { placeToEdit, quotationInMarkdown, uncheckedNotes } from '../phrases.js';
import type { Finding, ReportView } from '../schema.js';

const LEVELS: Record<Severity, string> = { major: 'error', minor: 'warning', info: 'note' };

interface SeenCode extends Pick<Finding, 'fix' | 'severity'> {
  index: number;
  citations: Map<string, Citation>;
}

/** GitHub accepts up to 25,000 results and 10 MB of gzip, but shows only the 5,000 most severe results. */
const MOST_RESULTS = 5000;

/** GitHub refuses a location with a scheme. */
function uriOf({ file, page }: Location): string {
  const path = file === undefined ? decodeLeniently(pathOfPage(page)) : pathInRepository(file);
  return path
    .split('/')
    .map((segment) => encodeUrl(segment, { as: 'path-segment' }))
    .join('/');
}

/** SARIF 2.1.0, 3.11.5 and 3.11.6: braces are placeholders, and brackets start links. */
function plainText(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replace(/[[\]\\]/g, '\\$&') };
}

function resultOf(
  report: ReportView,
  finding: Finding,
  occurrence: Occurrence,
  ruleIndex: number,
  [fingerprint, nth]: [hash: string, nthOnPage: number],
  cause: RootCause | undefined,
): object {
  const { suggestion, baseline, written_in } = occurrence;
  const place = placeToEdit({ ...finding, ...occurrence });
  const { line, column } = place;
  // An edit applies to the built file, so it is left out when the result points at a source file.
  const edit = written_in ? undefined : occurrence.edit;
  const artifactLocation = { uri: uriOf(place) };
  const deletedRegion = edit && {
    startLine: edit.line,
    startColumn: edit.column,
    endLine: edit.end_line,
    endColumn: edit.end_column,
  };
  return {
    ruleId: finding.code,
    ruleIndex,
    level: LEVELS[occurrence.new_check ? 'info' : finding.severity],
    message: plainText(
      (place.file === undefined ? `${visible(place.page)}: ` : '') +
        oneLineOf(report, finding, occurrence, cause),
    ),
    locations: [
      {
        physicalLocation: {
          artifactLocation,
          region: { startLine: line ?? 1, startColumn: column ?? 1 },
        },
      },
    ],
    partialFingerprints: {
      'hreflint/v1': fingerprint,
      primaryLocationLineHash: `${fingerprint.slice(0, 16)}:${nth}`,
    },
    baselineState: baseline && (baseline === 'new' ? 'new' : 'unchanged'),
    fixes: edit &&
      suggestion && [
        {
          description: plainText(`Use ${suggestion.url} (${suggestion.safety})`),
          artifactChanges: [
            { artifactLocation, replacements: [{ deletedRegion, insertedContent: { text: edit.text } }] },
          ],
        },
      ],
  };
}

function ruleOf({ codes }: ReportView, id: string, { fix, severity, citations }: SeenCode): object {
  const { title = id, why = '' } = codes[id] ?? {};
  const quotations = [...citations.values()];
  return {
    id,
    shortDescription: plainText(title),
    fullDescription: plainText(why),
    help: {
      text: [
        why,
        fix,
        ...quotations.map(({ quote, title, section, url }) => `“${quote}” (${title}, ${section}, ${url})`),
      ].join('\n\n'),
      markdown: [why, fix, ...quotations.map(quotationInMarkdown)].join('\n\n'),
    },
    helpUri: quotations[0]?.url,
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** Returns how many results of each urgency fit, and how many are left out. The most urgent get room first. */
function roomIn(report: ReportView): { room: number[]; leftOut: number } {
  const totals = Array<number>(2 * SEVERITIES.length).fill(0);
  const isFirst = firstInSources();
  for (const finding of report.findings)
    for (const occurrence of finding.occurrences)
      if (isFirst(finding.code, occurrence))
        totals[urgencyOf(finding, occurrence)] = (totals[urgencyOf(finding, occurrence)] ?? 0) + 1;
  let left = MOST_RESULTS;
  const room = totals.map((total) => Math.min(total, Math.max(0, (left -= total) + total)));
  return { room, leftOut: Math.max(0, -left) };
}

function urgencyOf({ severity }: Finding, occurrence: Occurrence): number {
  return 2 * SEVERITIES.toReversed().indexOf(severity) + Number(isExcused(occurrence));
}

/**
 * Writes one result for each occurrence, the most severe first. The rules come last, because only then is it known
 * which of them were used.
 */
export function* sarif(report: ReportView): Generator<string> {
  const { run, tool } = report;
  const fingerprints = new Fingerprints(run.site, report.hasTrait);
  const seen = new Map<string, SeenCode>();
  const isFirst = firstInSources();
  const { room, leftOut } = roomIn(report);
  const results = room.map((): string[] => []);
  for (const [findings, causes] of withCauses(report)) {
    const repeats = new Map<string, number>();
    for (const [finding, occurrence, url] of fingerprints.of(findings)) {
      const { code, fix, severity, citations } = finding;
      const urgency = urgencyOf(finding, occurrence);
      if (!isFirst(code, occurrence) || results[urgency]?.length === room[urgency]) continue;
      const rule = seen.get(code) ?? {
        index: seen.size,
        fix,
        severity,
        citations: new Map<string, Citation>(),
      };
      seen.set(code, rule);
      for (const citation of citations) rule.citations.set(citation.id, citation);
      const hash = fingerprintHash(code, url);
      const nth = (repeats.get(hash) ?? 0) + 1;
      repeats.set(hash, nth);
      results[urgency]?.push(
        JSON.stringify(
          resultOf(report, finding, occurrence, rule.index, [hash, nth], causes.get(occurrence)),
        ),
      );
    }
  }
  yield '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":[';
  for (const [index, result] of results.flat().entries()) yield (index === 0 ? '\n' : ',\n') + result;
  const cut = `The ${number(MOST_RESULTS)} most severe results are here, and ${number(leftOut)} more in the JSON report.`;
  const rest = {
    tool: { driver: { ...tool, rules: Array.from(seen, ([code, rule]) => ruleOf(report, code, rule)) } },
    columnKind: 'utf16CodeUnits',
    invocations: [
      {
        executionSuccessful: run.untrusted.length === 0,
        toolExecutionNotifications: [
          ...run.untrusted.map((reason) => ({ level: 'error', message: plainText(reason) })),
          ...uncheckedNotes(report).map((note) => ({ level: 'note', message: plainText(note) })),
          ...(leftOut > 0 ? [{ level: 'warning', message: plainText(cut) }] : []),
        ],
      },
    ],
  };
  yield `\n],${JSON.stringify(rest).slice(1)}]}\n`;
}
