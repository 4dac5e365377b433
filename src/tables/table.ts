import { UserError } from '../errors.js';
import { hint } from '../messages/hints.js';
import { shorten } from '../messages/wording.js';
import { isBlank, looksLikeUrl, namedColumn, noSuchColumn, urlColumn } from './columns.js';
import { couldBeHeader, isBanner, isLoneText, splitAtHeader, type TableRecord } from './headers.js';
import type { Cell, ListLayout, Row } from './layout.js';
import { isNumeric, numberOf, provenMark, type DecimalMark } from './numbers.js';
import { planColumns, type PairChoices, type PlanColumns } from './plans/columns.js';
import { slashAdder } from './plans/plugin-paths.js';
import { ruleInCells } from './plans/rule.js';
import { countsThings, metricColumn, metricHints } from './weights.js';

export interface TableChoices {
  column?: string;
  metric?: string;
  decimal?: 'point' | 'comma';
  /** This is set if the table is a redirect plan. */
  pairs?: PairChoices;
}

interface Columns extends PlanColumns {
  header: string[];
  url: number;
  metric?: number;
  mark?: DecimalMark;
  isCount: boolean;
}

const SAMPLE = 200;
const MARKS = { point: '.', comma: ',' } as const;
const GA4_PATH =
  /^(?:page path|landing page|seitenpfad|landingpage|chemin de la page|ruta de (?:la )?página|ページパス)/i;

function isTotal(cells: Cell[], url: number): boolean {
  const hasLabel = cells.some((cell) =>
    /^(?:grand |sub)?(?:totals?|gesamt\w*|summe|sum)\b/i.test(String(cell).trim()),
  );
  return hasLabel && !looksLikeUrl(cells[url]);
}

/**
 * Turns the records of a sheet into rows. A sheet may hold several tables: a new one starts at a `#` banner, as in
 * GA4's exports, or at a title, as in Matomo's.
 */
export class TableReader {
  readonly #layout: ListLayout;
  readonly #choices: TableChoices;
  readonly #markOfDelimiter: DecimalMark | undefined;
  readonly #withSlashes = slashAdder();
  /** The columns of the first table that holds URLs. */
  #chosen: Columns | undefined;
  /** The columns of the current table. It is undefined while the table is sampled, and null if the table is left out. */
  #current: Columns | null | undefined;
  #sample: TableRecord[] = [];
  /** The name of a column that the user asked for, but that a table with URLs does not have. */
  #missing: string | undefined;
  #sawBanner = false;
  #hasData = false;
  /** A single-cell row that came after data. It is held back, because it is the next table's title if a header follows. */
  #held: TableRecord | undefined;
  #title: TableRecord | undefined;

  constructor(layout: ListLayout, choices: TableChoices, markOfDelimiter?: DecimalMark) {
    this.#layout = layout;
    this.#choices = choices;
    this.#markOfDelimiter = markOfDelimiter;
  }

  add(given: TableRecord): Row[] {
    const record = this.#choices.pairs ? { ...given, cells: this.#withSlashes(given.cells) } : given;
    const { cells } = record;
    if (cells.every(isBlank)) return [];
    const held = this.#held;
    this.#held = undefined;
    if (held && couldBeHeader(cells)) {
      const rows = this.endTable();
      this.#title = held;
      return rows.concat(this.#take(record));
    }
    const rows = held ? this.#take(held) : [];
    if (isBanner(cells) && !cells.some(looksLikeUrl)) {
      const ended = this.endTable();
      this.#sawBanner = true;
      return rows.concat(ended);
    }
    if (!isLoneText(cells) || !this.#hasData) return rows.concat(this.#take(record));
    this.#held = record;
    return rows;
  }

  endTable(): Row[] {
    const rows = (this.#held ? this.#take(this.#held) : []).concat(this.#decide());
    this.#current = this.#held = this.#title = undefined;
    this.#hasData = false;
    return rows;
  }

  #take(record: TableRecord): Row[] {
    const { cells } = record;
    this.#hasData ||=
      !isLoneText(cells) && cells.filter((cell) => !isBlank(cell)).length > 1 && !couldBeHeader(cells);
    if (this.#current === undefined) return this.#sample.push(record) < SAMPLE ? [] : this.#decide();
    return this.#current ? this.#rowsOf([record], this.#current) : [];
  }

  #decide(): Row[] {
    const sample = this.#sample.splice(0);
    if (sample.length === 0) return [];
    const { header, records, hasUrls } = splitAtHeader(sample);
    const isSame = !header || header.join() === this.#chosen?.header.join();
    this.#current = hasUrls ? this.#columnsFor(header, records, isSame) : null;
    if (this.#current) return this.#rowsOf(records, this.#current);
    const first = this.#title ?? sample[0];
    const values = {
      start: shorten(String(first?.cells[0]), 40),
      row: first?.line ?? 0,
      columns: header?.join(', ') ?? '',
    };
    const difference = isSame && this.#title ? 'table_under_title' : 'table_with_other_columns';
    this.#layout.notices.push(hint(hasUrls ? difference : 'table_without_urls', values));
    return [];
  }

  /**
   * Returns the columns of a table, or null to leave it out. A later table with its own title is left out, because it
   * counts the same visits in another way. In a plan every table is read, because each has different redirects.
   */
  #columnsFor(header: string[] | undefined, records: TableRecord[], isSame: boolean): Columns | null {
    const isPlan = this.#choices.pairs !== undefined;
    if (!this.#chosen || (isPlan && header)) return this.#choose(header ?? [], records);
    return isPlan || (isSame && !this.#title) ? this.#chosen : null;
  }

  #choose(header: string[], records: TableRecord[]): Columns | null {
    const rows = records.map(({ cells }) => cells);
    const { column, metric: metricName, decimal, pairs } = this.#choices;
    const { url, target, status }: PlanColumns = pairs
      ? planColumns(header, rows, pairs)
      : { url: column === undefined ? urlColumn(header, rows) : namedColumn(column, header) };
    const found = metricName === undefined ? metricColumn(header, rows) : namedColumn(metricName, header);
    const metric = metricName === undefined && found === status ? undefined : found;
    this.#layout.header = header;
    const width = Math.max(header.length, ...rows.map(({ length }) => length));
    const lacksUrl = url === undefined || url >= width;
    if (lacksUrl || (metricName !== undefined && metricName !== 'none' && (metric ?? width) >= width)) {
      this.#missing = lacksUrl ? column : metricName;
      return null;
    }
    if (metricName === undefined && metric === undefined && !this.#chosen)
      this.#layout.notices.push(...metricHints(header, rows, status));
    const nameOf = (index: number): string => header[index] || `column ${index + 1}`;
    const isAbsolute = rows.some((row) => /^\s*https?:/i.test(String(row[url])));
    const isDecoded = !isAbsolute && (GA4_PATH.test(nameOf(url)) || (this.#sawBanner && header.length > 1));
    Object.assign(this.#layout, {
      column: nameOf(url),
      targetColumn: target === undefined ? undefined : nameOf(target),
      statusColumn: status === undefined ? undefined : nameOf(status),
      metric: metric === undefined ? undefined : nameOf(metric),
      isDecoded,
    });
    const mark = decimal ? MARKS[decimal] : (provenMark(rows.flat()) ?? this.#markOfDelimiter);
    return (this.#chosen = {
      header,
      url,
      target,
      status,
      metric,
      mark,
      isCount: !decimal && countsThings(header[metric ?? -1] ?? ''),
    });
  }

  #rowsOf(records: TableRecord[], columns: Columns): Row[] {
    const { header, url: column, metric, mark, isCount } = columns;
    return records.flatMap(({ line, cells }): Row[] => {
      // A path that ends in a space is a page of its own in analytics, so only its start is trimmed.
      const url = String(cells[column] ?? '').trimStart();
      if (url.trim() === header[column] || isTotal(cells, column)) return [];
      const weight = metric === undefined ? 1 : numberOf(cells[metric] ?? '', mark, isCount, line);
      const row = { line, cells, url, weight: weight ?? 0 };
      if (!/[/:%.]|^(?:undefined|null)$/.test(url) || isNumeric(url))
        return [{ ...row, fault: url === '' ? 'it has no URL' : `“${url}” is not a URL` }];
      // A row of a redirect plan is kept even if its traffic is not a number.
      if (weight === undefined && !this.#choices.pairs)
        return [{ ...row, fault: `“${cells[metric ?? 0]}” is not a number` }];
      return [this.#choices.pairs ? ruleInCells(row, header, columns) : row];
    });
  }

  /** Throws if no table could be used. Call it after all records have been added. */
  assertUsed(): void {
    if (this.#chosen) return;
    if (this.#missing === undefined) throw new UserError('no column holds URLs or paths');
    throw noSuchColumn(this.#missing, this.#layout.header);
  }
}
