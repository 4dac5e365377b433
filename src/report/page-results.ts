import type { Documents } from '../graph/documents.js';
import { bySeverityThenCode, type LinkCounts, type LintResult, type StoredFinding } from '../lint/result.js';
import { unifySuggestions } from './issues/by-url.js';

/** A rule with several hooks may report the same code in both lint results. */
function merged(first: StoredFinding, second: StoredFinding): StoredFinding {
  const occurrences = [...first.occurrences, ...second.occurrences];
  return {
    ...first,
    n: new Set(occurrences.map(({ url }) => url)).size,
    citations: [...new Set([...first.citations, ...second.citations])],
    occurrences,
  };
}

/** All that the rules said about one document. */
export interface PageResults {
  lintResult?: LintResult & LinkCounts;
  siteResult?: LintResult;
  /** The findings of both lint results, merged so that there is one for each code. */
  findings: StoredFinding[];
}

export function resultsOf({ results, siteResults }: Documents, id: number): PageResults {
  const [lintResult, siteResult] = [results.get(id), siteResults.get(id)];
  const byCode = new Map<string, StoredFinding>();
  for (const finding of [...(lintResult?.findings ?? []), ...(siteResult?.findings ?? [])]) {
    const first = byCode.get(finding.code);
    byCode.set(finding.code, first ? merged(first, finding) : finding);
  }
  const findings = [...byCode.values()].sort(bySeverityThenCode);
  // A page's own findings share one suggestion already, but each finding about a target brings its own.
  if (siteResult) unifySuggestions(findings);
  return { lintResult, siteResult, findings };
}
