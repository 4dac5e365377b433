import type { Documents } from '../graph/documents.js';
import { bySeverityThenCode, type LinkCounts, type StoredFinding, type Verdict } from '../lint/result.js';
import { unifySuggestions } from './issues/by-url.js';

/** A rule with several hooks may report one code in both verdicts. */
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
  verdict?: Verdict & LinkCounts;
  siteVerdict?: Verdict;
  /** The findings of both, with one for each code. */
  findings: StoredFinding[];
}

export function resultsOf({ results, siteResults }: Documents, id: number): PageResults {
  const [verdict, siteVerdict] = [results.get(id), siteResults.get(id)];
  const byCode = new Map<string, StoredFinding>();
  for (const finding of [...(verdict?.findings ?? []), ...(siteVerdict?.findings ?? [])]) {
    const first = byCode.get(finding.code);
    byCode.set(finding.code, first ? merged(first, finding) : finding);
  }
  const findings = [...byCode.values()].sort(bySeverityThenCode);
  // A page's own findings share one suggestion already, but each finding about a target brings its own.
  if (siteVerdict) unifySuggestions(findings);
  return { verdict, siteVerdict, findings };
}
