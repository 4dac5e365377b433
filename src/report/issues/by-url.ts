import { rank } from '../../lint/rule-api/severity.js';
import type { Occurrence, Suggestion } from '../../lint/schema.js';
import { markOf } from '../failing.js';
import type { Finding } from '../schema.js';

/** One URL's findings on one page, each with its occurrences of that URL. The most severe finding comes first. */
export type UrlFindings<Found = Finding> = { finding: Found; occurrences: Occurrence[] }[];

type Graded = Pick<Finding, 'severity' | 'occurrences'>;

/** Regroups one page's findings by the URL that they are about. */
export function groupByUrl<Found extends Graded>(findings: Found[]): UrlFindings<Found>[] {
  const groups = new Map<string, UrlFindings<Found>>();
  for (const finding of findings) {
    for (const occurrence of finding.occurrences) {
      const key = `${markOf(occurrence)}\n${occurrence.carrier === 'address' ? '' : ` ${occurrence.url}`}`;
      let urlFindings = groups.get(key);
      if (!urlFindings) groups.set(key, (urlFindings = []));
      const last = urlFindings.at(-1);
      if (last?.finding === finding) last.occurrences.push(occurrence);
      else urlFindings.push({ finding, occurrences: [occurrence] });
    }
  }
  // At equal severity, a finding that marks characters in the URL comes before its symptom, such as a 404. After that,
  // a finding with a suggestion comes before one without.
  return Array.from(groups.values(), (urlFindings) =>
    urlFindings.sort(
      (a, b) =>
        rank(b.finding.severity) - rank(a.finding.severity) ||
        Number(!a.occurrences[0]?.span) - Number(!b.occurrences[0]?.span) ||
        Number(!a.occurrences[0]?.suggestion) - Number(!b.occurrences[0]?.suggestion),
    ),
  );
}

/**
 * Chooses one suggestion for a URL. If the most severe finding has none, a tidier spelling from a less severe finding
 * would only hide the problem, so it is used only if the site answered it with 200.
 */
export function suggestionOf(urlFindings: UrlFindings<Graded>): Suggestion | undefined {
  // This suggestion wins because the mark and its note explain it. A page that the link reaches by accident does not
  // change what its author meant.
  const [pointed] = urlFindings[0]?.occurrences ?? [];
  if (pointed?.span && pointed.suggestion?.safety === 'review') return pointed.suggestion;
  let best: Suggestion | undefined;
  for (const { finding, occurrences } of urlFindings) {
    const suggestion = occurrences[0]?.suggestion;
    if (suggestion?.status === 200) return suggestion;
    if (
      suggestion &&
      finding.severity === urlFindings[0]?.finding.severity &&
      best?.safety !== 'review' &&
      (!best || suggestion.safety === 'review')
    )
      best = suggestion;
  }
  return best;
}

/**
 * Chooses one suggestion for each URL. If that suggestion needs review, it replaces the suggestions of the URL's other
 * findings, and their edits are removed.
 */
export function unifySuggestions(findings: Graded[]): void {
  for (const urlFindings of findings.length > 1 ? groupByUrl(findings) : []) {
    const chosen = suggestionOf(urlFindings);
    if (chosen?.safety !== 'review') continue;
    for (const { occurrences } of urlFindings) {
      if (occurrences[0]?.suggestion?.url === chosen.url && occurrences[0].suggestion.safety === 'review')
        continue;
      for (const occurrence of occurrences)
        if (occurrence.suggestion) Object.assign(occurrence, { suggestion: { ...chosen }, edit: undefined });
    }
  }
}
