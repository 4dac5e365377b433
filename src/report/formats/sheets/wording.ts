// A spreadsheet cannot highlight part of a URL or open a card with details, so its cells must say everything.
import type { LinkIssue } from '../../issues/link-issue.js';
import type { ReportView } from '../../schema.js';

/** Lists an issue's problems, as in `Invalid hreflang code (hreflang="en-UK" is not valid; probably "en-GB")`. */
export function problemsOf({ codes }: ReportView, { problems }: LinkIssue): string {
  return problems
    .map(({ code, note }) => `${codes[code]?.title ?? code}${note ? ` (${note})` : ''}`)
    .join('; ');
}

/**
 * Returns what to do about a link issue. A rule's own fix addresses where the problem comes from, but someone who edits
 * a page only has to paste the suggested URL.
 */
export function remedyOf(
  { run, hasTrait }: ReportView,
  { link, problems: [problem], suggestion, places }: LinkIssue,
): string {
  const { code = '', fix = '' } = problem ?? {};
  if (run.mode === 'crawl' && link.carrier === 'row' && hasTrait(code, 'dead_end'))
    return 'This URL is from a list, not from a link. Restore the page, or redirect it.';
  if (!suggestion || places.some(({ variation }) => variation.audience !== 'content')) return fix;
  return suggestion.safety === 'safe'
    ? 'Replace the URL with the one under “Change to”.'
    : 'Check that the URL under “Change to” is the one that was meant, and use it.';
}
