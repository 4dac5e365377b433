import type { ReportView } from './schema.js';

export type UncheckedOutcome = 'failed' | 'skipped' | 'partly' | 'unverified' | 'unreadable' | 'unbuilt';

export interface Unchecked {
  outcome: UncheckedOutcome;
  /** A URL, or the name of a row. */
  url: string;
  file?: string;
  code?: string;
  cause: string;
  linkedFrom?: string;
}

/** Yields each row, page and link that the report names as not checked. */
export function* uncheckedIn({
  list,
  plan,
  pages,
  unverified,
  unchecked_links,
}: ReportView): Generator<Unchecked> {
  for (const { line, cause } of (list ?? plan)?.unreadable_rows ?? [])
    yield { outcome: 'unreadable', url: `Row ${line}`, cause };
  for (const { url, file, outcome, cause, cause_code: code, linked_from: linkedFrom } of plan ? [] : pages)
    if (cause !== undefined && outcome !== 'missing' && outcome !== 'redirected')
      yield { outcome: outcome === 'checked' ? 'partly' : outcome, url, file, code, cause, linkedFrom };
  for (const { url, cause, cause_code: code, linked_from: linkedFrom } of unverified)
    yield { outcome: 'unverified', url, code, cause, linkedFrom };
  for (const { url, cause, cause_code: code, page, file = page } of unchecked_links)
    yield { outcome: 'unbuilt', url, code, cause, linkedFrom: file };
}
