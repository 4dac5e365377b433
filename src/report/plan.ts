import type { PlanSummary, RedirectRow } from '../analysis/schema.js';
import { isRefresh } from '../lint/target.js';
import { count, number } from '../messages/wording.js';
import { withoutFragment } from '../uri/split.js';
import type { ReportHead, ReportView } from './schema.js';

// Wording for the rows of a redirect plan.

export const VERDICT_NAMES: Record<RedirectRow['verdict'], string> = {
  passed: 'Passed',
  faulty: 'Faulty',
  unchecked: 'Not checked',
  excluded: 'Excluded',
};

/** Shortens a URL on the site's own host to its path, and leaves other URLs whole. */
export function shortAddress(
  url: string,
  {
    site: {
      hosts: [host],
    },
  }: ReportHead['run'],
): string {
  return url.replace(/^https?:\/\/([^/]+)(?=\/)/, (origin, own) =>
    own === host || own === `www.${host}` ? '' : origin,
  );
}

/** Formats a row's statuses, as in `301 → 301 → 200`. */
export function statusesOf({ hops, status }: RedirectRow): string {
  const statuses = [
    ...hops.map((hop) => (isRefresh(hop) ? 'refresh' : hop.status)),
    ...(status === null ? [] : [status]),
  ];
  return (statuses.length > 5 ? [...statuses.slice(0, 3), '…', statuses.at(-1)] : statuses).join(' → ');
}

/** Says what to change for a row, or returns an empty string if all is well. */
export function remedyOfRow(
  row: RedirectRow,
  wordingOf: ReportView['wordingOf'],
  short: (url: string) => string = String,
): string {
  const { from, expected, expected_status: status = 301, final, problems, verdict } = row;
  if (verdict === 'unchecked') return 'Open it in a browser, and see where it ends.';
  if (problems.length === 0) return '';
  if (status === 410) return `Make ${short(from)} answer 410.`;
  const { cases, fix = '' } = wordingOf(problems[0]?.code ?? '');
  const endsElsewhere =
    verdict === 'faulty' && expected !== null && withoutFragment(final ?? '') !== withoutFragment(expected);
  const redirect = `Make ${short(from)} redirect straight to ${short(expected ?? '')}, with the status ${status}.`;
  return endsElsewhere ? redirect : (cases?.['plan'] ?? fix);
}

export function planSentence({ rows, passed, faulty, unchecked, excluded, unreadable }: PlanSummary): string {
  const others = Object.entries({ 'not checked': unchecked, excluded, 'not readable': unreadable }).filter(
    ([, total]) => total > 0,
  );
  const parts = [
    `${number(passed)} passed`,
    `${number(faulty)} faulty`,
    ...others.map(([name, total]) => `${number(total)} ${name}`),
  ];
  return `${count(rows + unreadable, 'row')}: ${parts.join(', ')}.`;
}

/** Returns a sentence that says how the plan's columns were read, so that the user can notice a wrong guess. */
export function columnsSentence({
  old_column,
  new_column,
  status_column,
  metric,
}: Pick<PlanSummary, 'old_column' | 'new_column' | 'status_column' | 'metric'>): string | undefined {
  if (old_column === undefined) return undefined;
  const others = Object.entries({ 'new ones': new_column, statuses: status_column, traffic: metric });
  return `Old URLs are from “${old_column}”${others.map(([what, column]) => (column === undefined ? '' : `, ${what} from “${column}”`)).join('')}.`;
}
