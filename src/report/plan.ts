import type { PlanSummary, RedirectRow } from '../analysis/schema.js';
import { isRefresh } from '../lint/target.js';
import { count, number } from '../messages/wording.js';
import type { ReportHead } from './schema.js';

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
