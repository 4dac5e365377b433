import type picocolors from 'picocolors';
import stringWidth from 'string-width';
import type { Severity } from '../../../lint/rule-api/severity.js';
import { count, number, shorten } from '../../../messages/wording.js';
import { visible } from '../../../uri/characters.js';
import { markOf } from '../../failing.js';
import type { LinkIssue } from '../../issues/link-issue.js';
import { placeName, sourceName, surroundings } from '../../phrases.js';
import type { ReportHead } from '../../schema.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

const CONTEXT = 70;
const LONGEST_QUOTE = 100;

export function paint(colors: Colors, severity: Severity): (text: string) => string {
  return { major: colors.red, minor: colors.yellow, info: colors.blue }[severity];
}

/** Returns the link as it appears in its source, cut to the part around the problem, with a mark under the problem. */
function frame({ link, problems, severity }: LinkIssue, colors: Colors): string[] {
  const pointed = problems.find((problem) => problem.span);
  const span = pointed?.span;
  // A problem with the whole link, such as its status, has no mark of its own, so its note follows.
  const notes = [pointed, problems.find((problem) => !problem.span && problem.note)];
  const note = notes.flatMap((problem) => problem?.note ?? []).join('; ');
  const [start, end] = span ?? [0, link.url.length];
  const [before, after] = surroundings({ ...link, text: link.text && shorten(link.text, 40) });
  const lead = visible(
    before + (start > CONTEXT ? '…' : '') + link.url.slice(Math.max(0, start - CONTEXT), start),
  );
  const marked = visible(shorten(link.url.slice(start, end), 2 * CONTEXT));
  const source = lead + marked + visible(shorten(link.url.slice(end), CONTEXT) + after);
  if (!span && !note) return [source];
  const mark = `${'^'.repeat(span ? Math.max(1, stringWidth(marked)) : 1)} ${visible(note)}`.trimEnd();
  return [source, ' '.repeat(stringWidth(lead)) + paint(colors, severity)(mark)];
}

function remedy({ suggestion, problems }: LinkIssue, colors: Colors): string {
  if (!suggestion) return `fix: ${visible(problems[0]?.fix ?? '')}`;
  const answer = suggestion.status === undefined ? '' : `; it answers ${suggestion.status}`;
  return `use ${colors.green(visible(shorten(suggestion.url, 2000)))}${suggestion.safety === 'review' ? ` (review first${answer})` : ''}`;
}

/** Returns one link issue as lines for a terminal. No control character from the site reaches the terminal. */
export function issueLines(issue: LinkIssue, { codes, baseline }: ReportHead, colors: Colors): string[] {
  const mark = baseline?.is_first ? '' : markOf(issue.link);
  const headings = issue.problems.map(
    ({ code, severity }) =>
      `${colors.bold(paint(colors, severity)(`${mark} ${severity} ${visible(code)}`.trim()))}: ${colors.bold(visible(codes[code]?.title ?? ''))}`,
  );
  const place = issue.places.find(({ written_in }) => written_in) ?? issue.places[0];
  const elsewhere =
    issue.pages > 1
      ? `, and on ${count(issue.pages - 1, 'more page')}`
      : issue.occurrences > 1
        ? `, and ${count(issue.occurrences - 1, 'more time')} there`
        : '';
  // The quotation belongs to the problem that the mark points at.
  const citation = (issue.problems.find(({ span }) => span) ?? issue.problems[0])?.citations[0];
  const body = [
    ...(place
      ? [
          colors.cyan(visible(placeName(place))) +
            elsewhere +
            (issue.traffic === undefined ? '' : `; traffic ${number(issue.traffic)}`) +
            (issue.link.found_in === 'rendered' ? ' (only after rendering)' : ''),
        ]
      : []),
    ...frame(issue, colors),
    remedy(issue, colors),
    colors.dim(
      citation
        ? visible(`${sourceName(citation)}, ${citation.section}: “${shorten(citation.quote, LONGEST_QUOTE)}”`)
        : 'This is a check of hreflint’s own, so no standard is quoted.',
    ),
  ];
  return [...headings, ...body.map((line) => `  ${line}`)];
}

export function issueLine(
  { severity, problems, link, places: [place], suggestion }: LinkIssue,
  colors: Colors,
): string {
  const change =
    visible(shorten(link.url, 80)) +
    (suggestion ? ` → ${colors.green(visible(shorten(suggestion.url, 80)))}` : '');
  return `${paint(colors, severity)(visible(problems[0]?.code ?? ''))} ${change}  ${colors.cyan(place ? visible(placeName(place)) : '')}`;
}
