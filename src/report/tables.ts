import { markOf } from '../model/failing.js';
import type { Cell } from '../model/list.js';
import type { Occurrence, ReportView } from '../model/report.js';
import { visible } from '../uri/characters.js';
import { BOM, csvLine } from './cells.js';
import { jobsOf } from './jobs.js';
import { AUDIENCES, placeName } from './phrases.js';
import { VERDICT_NAMES } from './plan.js';

/** A report as rows, for CSV and for the sheets of a workbook. */
export interface Table {
  /** Each with its width in characters. */
  columns: Record<string, number>;
  rows: (report: ReportView) => Iterable<Cell[]>;
}

function writtenIn(place: Pick<Occurrence, 'written_in'> | undefined): string {
  return place?.written_in ? placeName({ page: '', ...place.written_in }) : '';
}

export const JOBS: Table = {
  columns: {
    Severity: 10,
    Problem: 36,
    URL: 48,
    'Change to': 48,
    Safety: 9,
    'Link text': 24,
    'First page': 44,
    Line: 7,
    Pages: 8,
    Traffic: 10,
    For: 24,
    'Why it matters': 60,
    'How to fix': 60,
    Codes: 24,
    Baseline: 10,
    'Written in': 36,
  },
  *rows(report) {
    for (const {
      severity,
      problems,
      link,
      suggestion,
      places: [place],
      pages,
      traffic,
      audience,
    } of jobsOf(report).list) {
      const codes = problems.map(({ code }) => code);
      const about = report.codes[codes[0] ?? ''];
      const titles = codes.map((code) => report.codes[code]?.title).join('; ');
      const where = [
        link.text ?? '',
        place?.file ?? place?.page ?? '',
        place?.line ?? '',
        pages,
        traffic ?? '',
      ];
      yield [
        severity,
        titles,
        link.url,
        suggestion?.url ?? '',
        suggestion?.safety ?? '',
        ...where,
        AUDIENCES[audience],
        about?.why ?? '',
        problems[0]?.fix ?? '',
        codes.join(' '),
        markOf(link),
        writtenIn(place),
      ];
    }
  },
};

export const OCCURRENCES: Table = {
  columns: {
    Severity: 10,
    Code: 24,
    Problem: 36,
    Page: 44,
    Line: 7,
    Column: 9,
    URL: 48,
    'Change to': 48,
    Safety: 9,
    'Link text': 24,
    Element: 16,
    Region: 9,
    Traffic: 10,
    Baseline: 10,
    'Written in': 36,
  },
  *rows({ findings, codes }) {
    for (const { severity, code, page, file, traffic, occurrences } of findings) {
      for (const occurrence of occurrences) {
        const { line, column, url, suggestion, text, element, attribute, region } = occurrence;
        const change = [url, suggestion?.url ?? '', suggestion?.safety ?? ''];
        yield [
          severity,
          code,
          codes[code]?.title ?? '',
          file ?? page,
          line ?? '',
          column ?? '',
          ...change,
          text ?? '',
          `${element} ${attribute}`.trim(),
          region ?? '',
          traffic ?? '',
          markOf(occurrence),
          writtenIn(occurrence),
        ];
      }
    }
  },
};

export const VARIANTS: Table = {
  columns: {
    Canonical: 48,
    Level: 10,
    'Group total': 13,
    Spelling: 48,
    Value: 10,
    'Differs by': 32,
    'Linked from': 48,
  },
  *rows({ variant_groups, loose_groups }) {
    for (const groups of [variant_groups, loose_groups]) {
      for (const { canonical, level, total, variants } of groups) {
        for (const { url, value, differs_by, linked_from = [] } of variants)
          yield [canonical, level, total, url, value, differs_by.join(', '), linked_from.join(' ')];
      }
    }
  },
};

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
  },
  *rows({ redirects, codes }) {
    for (const {
      line,
      verdict,
      from,
      expected,
      final,
      status,
      hops,
      traffic,
      problems,
      cause,
    } of redirects) {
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
      ];
    }
  },
};

/** One row for each occurrence, or for each row of a plan. */
export function* csv(report: ReportView): Generator<string> {
  const { columns, rows } = report.plan ? PLAN : OCCURRENCES;
  yield BOM + csvLine(Object.keys(columns));
  for (const row of rows(report))
    yield csvLine(row.map((cell) => (typeof cell === 'string' ? visible(cell) : cell)));
}
