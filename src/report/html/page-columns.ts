// The columns of the table of pages, by which it is sorted and filtered.
import { compareText } from '../../strings.js';
import type { DataPage } from './data.js';
import type { Filters, PAGE_FILTERS } from './state.js';

type Value = string | number | undefined;

export interface PageColumn {
  key: (typeof PAGE_FILTERS)[number] | 'score';
  label: string;
  isNumber?: boolean;
  /** The filter offers ranges of the value, since it has too many. */
  hasRanges?: boolean;
  valueOf: (page: DataPage) => Value;
}

export function indexingOf({ kind, outcome, soft_404, noindex, canonical }: DataPage): Value {
  if (kind !== 'html') return undefined;
  if (outcome === 'redirected') return 'Redirects';
  if (outcome === 'missing' || soft_404) return 'Missing';
  if (outcome !== 'checked') return 'Unknown';
  return noindex ? 'Noindex' : canonical ? 'Not canonical' : 'Indexable';
}

function canonicalOf({ kind, outcome, canonical }: DataPage): Value {
  if (kind !== 'html' || outcome !== 'checked') return undefined;
  return canonical === undefined ? 'None' : canonical === '' ? 'Itself' : 'Another page';
}

export const PAGE_COLUMNS: PageColumn[] = [
  { key: 'http', label: 'HTTP status', isNumber: true, valueOf: ({ status }) => status },
  { key: 'indexing', label: 'Indexability', valueOf: indexingOf },
  { key: 'canonical', label: 'Canonical', valueOf: canonicalOf },
  {
    key: 'sitemap',
    label: 'In sitemap',
    valueOf: ({ in_sitemap, kind }) =>
      in_sitemap === undefined || kind !== 'html' ? undefined : in_sitemap ? 'Yes' : 'No',
  },
  { key: 'depth', label: 'Depth', isNumber: true, valueOf: ({ depth }) => depth },
  { key: 'inlinks', label: 'Inlinks', isNumber: true, hasRanges: true, valueOf: ({ inlinks }) => inlinks },
  { key: 'traffic', label: 'Traffic', isNumber: true, hasRanges: true, valueOf: ({ traffic }) => traffic },
  { key: 'score', label: 'Score', isNumber: true, valueOf: ({ score }) => score },
];

const RANGES: [least: number, name: string][] = [
  [1000, '1000 or more'],
  [100, '100 to 999'],
  [10, '10 to 99'],
  [2, '2 to 9'],
  [Number.MIN_VALUE, '1'],
  [0, '0'],
];

/** Returns the choice of the column's filter that selects this page. */
export function choiceOf({ valueOf, hasRanges }: PageColumn, page: DataPage): string | undefined {
  const value = valueOf(page);
  return hasRanges && typeof value === 'number'
    ? RANGES.find(([least]) => value >= least)?.[1]
    : value?.toString();
}

export function passesColumns(page: DataPage, filters: Filters): boolean {
  return PAGE_COLUMNS.every(
    (column) =>
      column.key === 'score' || !filters[column.key] || choiceOf(column, page) === filters[column.key],
  );
}

/** `sort` is the key of a column or `page`, with a minus before it for the highest first. Pages without a value come last. */
export function pageOrder(sort = 'score'): (a: DataPage, b: DataPage) => number {
  const direction = sort.startsWith('-') ? -1 : 1;
  const valueOf =
    PAGE_COLUMNS.find(({ key }) => key === sort.replace(/^-/, ''))?.valueOf ?? (({ url }) => url);
  return (a, b) => {
    const [x, y] = [valueOf(a), valueOf(b)];
    if (x === y) return (b.traffic ?? 0) - (a.traffic ?? 0);
    if (x === undefined || y === undefined) return x === undefined ? 1 : -1;
    return direction * (typeof x === 'number' ? x - Number(y) : compareText(x, String(y)));
  };
}
