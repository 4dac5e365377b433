import { bySeverityThenCode } from '../lint/describe.js';
import type { StoredFinding } from '../model/verdict.js';
import type { StoredPage } from '../store/judged-pages.js';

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

export function findingsOf({ verdict, siteVerdict }: StoredPage): StoredFinding[] {
  const byCode = new Map<string, StoredFinding>();
  for (const finding of [...(verdict?.findings ?? []), ...(siteVerdict?.findings ?? [])]) {
    const first = byCode.get(finding.code);
    byCode.set(finding.code, first ? merged(first, finding) : finding);
  }
  return [...byCode.values()].sort(bySeverityThenCode);
}
