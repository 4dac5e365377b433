import { readableAddress } from '../../addresses.js';
import { CHANGE_NAMES } from '../../changes.js';
import { splitPages } from '../../splits.js';
import { uncheckedIn, type UncheckedOutcome } from '../../unchecked.js';
import { pageNamesIn, type Table } from './table.js';

function yesOrNo(fact: boolean | undefined): string {
  return fact === undefined ? '' : fact ? 'yes' : 'no';
}

export const PAGES: Table = {
  columns: {
    Page: 52,
    Title: 40,
    Kind: 10,
    Result: 12,
    Status: 8,
    Canonical: 52,
    Noindex: 9,
    'In sitemap': 11,
    Depth: 8,
    Inlinks: 9,
    Traffic: 10,
    Score: 8,
  },
  *rows(report) {
    const nameOf = pageNamesIn(report);
    for (const page of report.pages) {
      const {
        url,
        file,
        title,
        kind,
        outcome,
        status,
        canonical,
        noindex,
        in_sitemap,
        depth,
        inlinks,
        traffic,
        score,
      } = page;
      if ((kind !== 'list' || report.list) && (outcome === 'checked' || outcome === 'missing'))
        yield [
          nameOf(url, file),
          title ?? '',
          kind,
          outcome,
          status ?? '',
          readableAddress(canonical ?? ''),
          yesOrNo(noindex),
          yesOrNo(in_sitemap),
          depth ?? '',
          inlinks ?? '',
          traffic ?? '',
          score ?? '',
        ];
    }
  },
};

export const REDIRECTS: Table = {
  columns: { From: 52, Status: 8, To: 52, Inlinks: 9, 'Linked from': 52 },
  *rows({ pages }) {
    for (const { url, outcome, status, location = '', inlinks, linked_from = '' } of pages)
      if (outcome === 'redirected')
        yield [
          readableAddress(url),
          status ?? '',
          readableAddress(location),
          inlinks ?? '',
          readableAddress(linked_from),
        ];
  },
};

const RESULTS: Partial<Record<UncheckedOutcome, string>> = {
  partly: 'in part',
  unreadable: 'not read',
  unbuilt: 'needs a build',
};

export const UNCHECKED: Table = {
  columns: { What: 52, Result: 12, Why: 70, 'Linked from': 52 },
  *rows(report) {
    const nameOf = pageNamesIn(report);
    for (const { outcome, url, file, cause, linkedFrom = '' } of uncheckedIn(report))
      yield [nameOf(url, file), RESULTS[outcome] ?? outcome, cause, readableAddress(linkedFrom)];
  },
};

export const VARIANTS: Table = {
  columns: {
    'Spelling to keep': 48,
    Level: 10,
    'Group total': 13,
    Spelling: 48,
    Value: 10,
    'Differs by': 32,
    'Linked from': 48,
    Traffic: 10,
  },
  *rows(report) {
    for (const { canonical, level, total, variants } of splitPages(report))
      for (const { url, value, differs_by, linked_from = [], traffic } of variants)
        yield [
          canonical,
          level,
          total,
          url,
          value,
          differs_by.join(', '),
          linked_from.map(readableAddress).join(', '),
          traffic ?? '',
        ];
  },
};

export const CHANGES: Table = {
  columns: { Page: 60, Change: 20, 'Now at': 60, Title: 50 },
  rows: ({ baseline }) =>
    (baseline?.page_changes ?? []).map(({ url, change, to = '', title = '' }) => [
      url,
      CHANGE_NAMES[change],
      to,
      title,
    ]),
};
