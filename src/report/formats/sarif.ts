import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Citation, Finding, Occurrence, ReportView } from '../../model/report.js';
import type { Severity } from '../../model/severity.js';
import { encodeUrl } from '../../uri/encode.js';
import { byPage } from '../by-page.js';
import { fingerprintHash, Fingerprints } from '../fingerprint.js';
import type { JobPlace } from '../jobs.js';
import { firstInSources, oneLineOf } from '../open-jobs.js';
import { placeToEdit } from '../phrases.js';

const LEVELS: Record<Severity, string> = { major: 'error', minor: 'warning', info: 'note' };

interface SeenCode extends Pick<Finding, 'fix' | 'severity'> {
  index: number;
  citations: Map<string, Citation>;
}

function uriOf({ file, page }: JobPlace): string {
  if (file === undefined) return encodeUrl(page);
  return isAbsolute(file)
    ? pathToFileURL(file).href
    : file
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
  fingerprint: string,
): object {
  const { suggestion, baseline, written_in } = occurrence;
  const place = placeToEdit({ ...finding, ...occurrence });
  const { line, column } = place;
  // An edit is one of the built file.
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
    message: plainText(oneLineOf(report, finding, occurrence)),
    locations: [
      {
        physicalLocation: {
          artifactLocation,
          region: line === null ? undefined : { startLine: line, startColumn: column },
        },
      },
    ],
    partialFingerprints: { 'hreflint/v1': fingerprint },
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
      markdown: [
        why,
        fix,
        ...quotations.map(
          ({ quote, title, section, url }) =>
            `> ${quote.replace(/[<\\`]/g, '\\$&')}\n>\n> [${title}](${url}), ${section}`,
        ),
      ].join('\n\n'),
    },
    helpUri: quotations[0]?.url,
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

/** One result for each occurrence. The rules come last, since only then is it known which were used. */
export function* sarif(report: ReportView): Generator<string> {
  const { run, tool } = report;
  const fingerprints = new Fingerprints(run.site, report.hasTrait);
  const seen = new Map<string, SeenCode>();
  const isFirst = firstInSources();
  yield '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":[';
  let separator = '\n';
  for (const findings of byPage(report.findings)) {
    for (const [finding, occurrence, url] of fingerprints.of(findings)) {
      const { code, fix, severity, citations } = finding;
      if (!isFirst(code, occurrence)) continue;
      const rule = seen.get(code) ?? {
        index: seen.size,
        fix,
        severity,
        citations: new Map<string, Citation>(),
      };
      seen.set(code, rule);
      for (const citation of citations) rule.citations.set(citation.id, citation);
      yield (
        separator +
        JSON.stringify(resultOf(report, finding, occurrence, rule.index, fingerprintHash(code, url)))
      );
      separator = ',\n';
    }
  }
  const rest = {
    tool: { driver: { ...tool, rules: Array.from(seen, ([code, rule]) => ruleOf(report, code, rule)) } },
    columnKind: 'utf16CodeUnits',
    invocations: [
      {
        executionSuccessful: run.untrusted.length === 0,
        toolExecutionNotifications: run.untrusted.map((reason) => ({
          level: 'error',
          message: plainText(reason),
        })),
      },
    ],
  };
  yield `\n],${JSON.stringify(rest).slice(1)}]}\n`;
}
