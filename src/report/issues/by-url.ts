import { rank } from '../../lint/rules/severity.js';
import type { Occurrence, Suggestion } from '../../lint/schema.js';
import { markOf } from '../failing.js';
import type { Finding } from '../schema.js';

/** One URL's faults on one page, each with its occurrences of that URL. The gravest comes first. */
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
  // A cause that can be pointed at goes before its symptom, the 404, and one with a fix before one without.
  return Array.from(groups.values(), (urlFindings) =>
    urlFindings.sort(
      (a, b) =>
        rank(b.finding.severity) - rank(a.finding.severity) ||
        Number(!a.occurrences[0]?.span) - Number(!b.occurrences[0]?.span) ||
        Number(!a.occurrences[0]?.suggestion) - Number(!b.occurrences[0]?.suggestion),
    ),
  );
}

/** Where the gravest fault has no fix, a tidier spelling would only hide it, unless the site has answered it. */
export function suggestionOf(urlFindings: UrlFindings<Graded>): Suggestion | undefined {
  // The mark and its note explain this fix, and where the link leads by accident does not change what was meant.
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

/** Gives a URL one suggestion. Where that needs review, it replaces those of the URL's other findings, and their edits. */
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
