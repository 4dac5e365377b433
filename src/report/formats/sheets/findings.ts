import type { Occurrence } from '../../../lint/schema.js';
import { earlierLinks, earlierPagesOf } from '../../changes.js';
import { markOf } from '../../failing.js';
import { issuesOf } from '../../issues/collector.js';
import { rootCausesOf, withCauses } from '../../issues/root-causes.js';
import { AUDIENCES, placeName } from '../../phrases.js';
import type { ReportView } from '../../schema.js';
import { pageNamesIn, type Table } from './table.js';
import { problemsOf, remedyOf } from './wording.js';

function writtenIn(place: Pick<Occurrence, 'written_in'> | undefined): string {
  return place?.written_in ? placeName({ page: '', ...place.written_in }) : '';
}

/** Returns a function that looks up a page's title. It must be called for the pages in the report's order. */
function titlesInOrder({ pages }: ReportView): (url: string) => string {
  const rest = pages[Symbol.iterator]();
  let page = rest.next();
  return (url) => {
    while (!page.done && page.value.url !== url) page = rest.next();
    return (!page.done && page.value.title) || '';
  };
}

export const CAUSES_TABLE: Table = {
  columns: {
    Cause: 7,
    Severity: 10,
    'What is wrong': 70,
    'What to change': 70,
    Links: 8,
    Pages: 8,
    Traffic: 10,
    Example: 48,
    'Change to': 48,
    'Link text': 24,
    'First page': 44,
    Baseline: 10,
  },
  *rows(report) {
    const nameOf = pageNamesIn(report);
    for (const [index, { severity, title, fix, issues, pages, traffic, link }] of rootCausesOf(
      report,
    ).entries()) {
      const [first] = issues;
      const [place] = first.places;
      const words = issues.length > 1 ? [title, fix] : [problemsOf(report, first), remedyOf(report, first)];
      yield [
        index + 1,
        severity,
        ...words,
        issues.length,
        pages,
        traffic ?? '',
        link.url,
        first.suggestion?.url ?? '',
        link.text ?? '',
        place ? nameOf(place.page, place.file) : '',
        markOf(link),
      ];
    }
  },
};

export const ISSUES: Table = {
  columns: {
    Severity: 10,
    Problem: 60,
    URL: 48,
    'Change to': 48,
    Safety: 9,
    'Link text': 24,
    'First page': 44,
    Line: 7,
    Pages: 8,
    Traffic: 10,
    For: 30,
    'Why it matters': 60,
    'How to fix': 60,
    Codes: 24,
    Baseline: 10,
    'Written in': 36,
    'Title of the first page': 36,
    Cause: 7,
  },
  *rows(report) {
    const nameOf = pageNamesIn(report);
    const titles = new Map(
      issuesOf(report).list.map(({ places }): [string | undefined, string | undefined] => [
        places[0]?.page,
        undefined,
      ]),
    );
    for (const { url, title } of report.pages) if (titles.has(url)) titles.set(url, title);
    for (const [index, { issues }] of rootCausesOf(report).entries()) {
      for (const issue of issues) {
        const { severity, problems, link, suggestion, places, pages, traffic } = issue;
        const [place] = places;
        const codes = problems.map(({ code }) => code);
        const audiences = new Set(places.map(({ variation }) => AUDIENCES[variation.audience]));
        yield [
          severity,
          problemsOf(report, issue),
          link.url,
          suggestion?.url ?? '',
          suggestion?.safety ?? '',
          link.text ?? '',
          place ? nameOf(place.page, place.file) : '',
          place?.line ?? '',
          pages,
          traffic ?? '',
          [...audiences].join('; '),
          report.codes[codes[0] ?? '']?.why ?? '',
          remedyOf(report, issue),
          codes.join(' '),
          markOf(link),
          writtenIn(place),
          titles.get(place?.page) ?? '',
          index + 1,
        ];
      }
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
    'Page title': 36,
    'Readable page': 44,
    'Shared cause': 60,
    Detail: 48,
  },
  *rows(report) {
    const [titleOf, nameOf] = [titlesInOrder(report), pageNamesIn(report)];
    for (const [findings, causes] of withCauses(report)) {
      for (const { severity, code, page, file, traffic, occurrences } of findings) {
        for (const occurrence of occurrences) {
          const { line, column, url, suggestion, text, element, attribute, region } = occurrence;
          yield [
            severity,
            code,
            report.codes[code]?.title ?? '',
            file === undefined ? page : nameOf(page, file),
            line ?? '',
            column ?? '',
            url,
            suggestion?.url ?? '',
            suggestion?.safety ?? '',
            text ?? '',
            `${element} ${attribute}`.trim(),
            region ?? '',
            traffic === undefined ? '' : traffic + (occurrence.traffic ?? 0),
            markOf(occurrence),
            writtenIn(occurrence),
            titleOf(page),
            nameOf(page, report.list ? file : undefined),
            causes.get(occurrence)?.title ?? '',
            occurrence.note ?? '',
          ];
        }
      }
    }
  },
};

export const FIXED: Table = {
  columns: { URL: 48, 'What was wrong': 48, 'It was on': 60, Result: 24 },
  rows: ({ baseline, codes: known }) =>
    Object.entries({ Fixed: baseline?.fixed, 'Not checked this time': baseline?.not_checked }).flatMap(
      ([result, entries]) =>
        earlierLinks(entries).map((link) => [
          link.url,
          link.codes.map((code) => known[code]?.title ?? code).join('; '),
          earlierPagesOf(link),
          result,
        ]),
    ),
};
