import { remedyOfRow, VERDICT_NAMES } from '../../plan.js';
import type { Table } from './table.js';

export const PLAN: Table = {
  columns: {
    Row: 8,
    Result: 12,
    'Old URL': 48,
    'Planned URL': 48,
    'Final URL': 48,
    Status: 8,
    Hops: 7,
    Route: 60,
    Traffic: 10,
    Problem: 60,
    Codes: 24,
    'To do': 70,
  },
  *rows({ redirects, codes, wordingOf }) {
    for (const row of redirects) {
      const { line, verdict, from, expected, final, status, hops, traffic, problems, cause } = row;
      const remarks = problems.map(
        ({ code, note }) => `${codes[code]?.title ?? code}${note ? ` (${note})` : ''}`,
      );
      yield [
        line,
        VERDICT_NAMES[verdict],
        from,
        expected ?? '',
        final ?? '',
        status ?? '',
        hops.length,
        hops.map((hop) => `${hop.status} to ${hop.location}`).join(', '),
        traffic ?? '',
        [...remarks, ...(cause ? [cause] : [])].join('; '),
        problems.map(({ code }) => code).join(' '),
        remedyOfRow(row, wordingOf),
      ];
    }
  },
};
