// A spreadsheet cannot highlight part of a URL or open a card with details, so its cells must say everything.
import { instructionFor } from '../../issues/instructions.js';
import { variationsOf, type LinkIssue } from '../../issues/link-issue.js';
import type { ReportView } from '../../schema.js';

/** Lists an issue's problems, as in `Invalid hreflang code (hreflang="en-UK" is not valid; probably "en-GB")`. */
export function problemsOf({ codes }: ReportView, { problems }: LinkIssue): string {
  return problems
    .map(({ code, note }) => `${codes[code]?.title ?? code}${note ? ` (${note})` : ''}`)
    .join('; ');
}

export function remedyOf(report: ReportView, { places, suggestion }: LinkIssue): string {
  const instructions = variationsOf({ places }).map((variation) =>
    instructionFor(variation, suggestion, report),
  );
  return [...new Set(instructions)].join(' ');
}
