import { UserError } from '../errors.js';
import { hint } from '../model/hints.js';
import type { Cell, ListLayout, Row } from '../model/list.js';
import { shorten } from '../model/wording.js';
import { COUNTS_THINGS, isBlank, looksLikeUrl, metricColumn, namedColumn, urlColumn } from './columns.js';
import { isNumeric, numberOf, provenMark, type DecimalMark } from './numbers.js';
import { isTraffic, pairColumns, withTarget, type PairChoices } from './pairs.js';

export interface TableRecord {
  line: number;
  cells: Cell[];
}

export interface TableChoices {
  column?: string;
  metric?: string;
  decimal?: 'point' | 'comma';
  /** It is a redirect plan. */
  pairs?: PairChoices;
}

interface Columns {
  header: string[];
  url: number;
  target?: number;
  metric?: number;
  mark?: DecimalMark;
  isCount: boolean;
}

const SAMPLE = 200;
const GA4_PATH =
  /^(?:page path|landing page|seitenpfad|landingpage|chemin de la page|ruta de (?:la )?página|ページパス)/i;

export function isBanner([first]: Cell[]): boolean {
  return typeof first === 'string' && /^#(?:\s|-|$|[a-z])/i.test(first.trim()) && first.trim() !== '#';
}

function isTotal(cells: Cell[], url: number): boolean {
  const hasLabel = cells.some((cell) =>
    /^(?:grand |sub)?(?:totals?|gesamt\w*|summe|sum)\b/i.test(String(cell).trim()),
  );
  return hasLabel && !looksLikeUrl(cells[url]);
}

/** Turns the records of a sheet into rows. A `#` banner starts a new table, as in GA4's exports. */
export class TableReader {
  readonly #layout: ListLayout;
  readonly #choices: TableChoices;
  readonly #markOfDelimiter: DecimalMark | undefined;
  /** Those of the first table that holds URLs. */
  #chosen: Columns | undefined;
  /** Those of the current table: undefined while it is sampled, null if it is left out. */
  #current: Columns | null | undefined;
  #sample: TableRecord[] = [];
  #sawBanner = false;

  constructor(layout: ListLayout, choices: TableChoices, markOfDelimiter?: DecimalMark) {
    this.#layout = layout;
    this.#choices = choices;
    this.#markOfDelimiter = markOfDelimiter;
  }

  add(record: TableRecord): Row[] {
    if (record.cells.every(isBlank)) return [];
    if (isBanner(record.cells) && !record.cells.some(looksLikeUrl)) {
      const rows = this.endTable();
      this.#sawBanner = true;
      return rows;
    }
    if (this.#current === undefined) return this.#sample.push(record) < SAMPLE ? [] : this.#decide();
    return this.#current ? this.#rowsOf([record], this.#current) : [];
  }

  endTable(): Row[] {
    const rows = this.#decide();
    this.#current = undefined;
    return rows;
  }

  #decide(): Row[] {
    const sample = this.#sample.splice(0);
    if (sample.length === 0) return [];
    const firstUrl = sample.findIndex(
      ({ cells }) => cells.some(looksLikeUrl) && !this.#isTitle(cells, sample),
    );
    // Above the data stand titles, the header, and in some exports a row of totals.
    const above = sample.slice(0, Math.max(0, firstUrl));
    const headerAt = above.findLastIndex(
      ({ cells }) => !cells.some(isNumeric) && !this.#isTitle(cells, sample),
    );
    const header = above[headerAt]?.cells.map((cell) => String(cell).trim());
    const records = sample.slice(header ? headerAt + 1 : firstUrl);

    if (this.#chosen && firstUrl >= 0 && (!header || header.join() === this.#chosen.header.join()))
      this.#current = this.#chosen;
    else this.#current = this.#chosen || firstUrl < 0 ? null : this.#choose(header ?? [], records);
    if (this.#current) return this.#rowsOf(records, this.#current);
    const values = {
      start: shorten(String(sample[0]?.cells[0]), 40),
      row: sample[0]?.line ?? 0,
      columns: header?.join(', ') ?? '',
    };
    this.#layout.notices.push(hint(firstUrl < 0 ? 'table_without_urls' : 'table_with_other_columns', values));
    return [];
  }

  /** A lone cell above rows that have several. */
  #isTitle(cells: Cell[], sample: TableRecord[]): boolean {
    const isWide = (row: Cell[]): boolean => row.filter((cell) => !isBlank(cell)).length > 1;
    const headerFollows = sample.some(
      (other) => isWide(other.cells) && !other.cells.some((cell) => looksLikeUrl(cell) || isNumeric(cell)),
    );
    return (
      !isWide(cells) &&
      headerFollows &&
      sample.findIndex((other) => isWide(other.cells)) > sample.findIndex((other) => other.cells === cells)
    );
  }

  #choose(header: string[], records: TableRecord[]): Columns | null {
    const rows = records.map(({ cells }) => cells);
    const { column, metric: metricName, decimal, pairs } = this.#choices;
    const [url, target] = pairs
      ? pairColumns(header, rows, pairs)
      : [column === undefined ? urlColumn(header, rows) : namedColumn(column, header)];
    const metric =
      metricName === undefined
        ? metricColumn(header, rows, pairs && isTraffic)
        : namedColumn(metricName, header);
    this.#layout.header = header;
    if (url === undefined || (metric === undefined && metricName !== undefined && metricName !== 'none'))
      return null;

    const nameOf = (index: number): string => header[index] || `column ${index + 1}`;
    const isAbsolute = rows.some((row) => /^\s*https?:/i.test(String(row[url])));
    const isDecoded = !isAbsolute && (GA4_PATH.test(nameOf(url)) || (this.#sawBanner && header.length > 1));
    Object.assign(this.#layout, {
      column: nameOf(url),
      targetColumn: target === undefined ? undefined : nameOf(target),
      metric: metric === undefined ? undefined : nameOf(metric),
      isDecoded,
    });
    const mark = decimal
      ? decimal === 'comma'
        ? ','
        : '.'
      : (provenMark(rows.flat()) ?? this.#markOfDelimiter);
    return (this.#chosen = {
      header,
      url,
      target,
      metric,
      mark,
      isCount: !decimal && COUNTS_THINGS.test(header[metric ?? -1] ?? ''),
    });
  }

  #rowsOf(records: TableRecord[], { header, url: column, target, metric, mark, isCount }: Columns): Row[] {
    return records.flatMap(({ line, cells }): Row[] => {
      // A path that ends in a space is a page of its own in analytics, so only its start is trimmed.
      const url = String(cells[column] ?? '').trimStart();
      if (url.trim() === header[column] || isTotal(cells, column)) return [];
      const weight = metric === undefined ? 1 : numberOf(cells[metric] ?? '', mark, isCount, line);
      const row = { line, cells, url, weight: weight ?? 0 };
      if (!/[/:%.]|^(?:undefined|null)$/.test(url) || isNumeric(url))
        return [{ ...row, fault: url === '' ? 'it has no URL' : `“${url}” is not a URL` }];
      if (weight === undefined) return [{ ...row, fault: `“${cells[metric ?? 0]}” is not a number` }];
      return [this.#choices.pairs ? withTarget(row, target, header) : row];
    });
  }

  /** Call when all records are in. */
  assertUsed(): void {
    if (this.#chosen) return;
    const { column, metric } = this.#choices;
    const { header } = this.#layout;
    if (header.length === 0 && column === undefined) throw new UserError('no column holds URLs or paths');
    const missing = column !== undefined && namedColumn(column, header) === undefined ? column : metric;
    throw new UserError(
      `it has no column “${missing}”. Its columns are: ${header.join(', ') || 'unnamed, so give a number'}`,
    );
  }
}
