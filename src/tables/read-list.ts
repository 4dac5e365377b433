import { codeOf, messageOf, UserError } from '../errors.js';
import { looksLikeUrl } from './columns.js';
import { delimiterOf, recordsOf } from './delimited.js';
import type { TableRecord } from './headers.js';
import type { ListLayout, Row } from './layout.js';
import { logReaderFor, type LineReader } from './logs.js';
import { holdsRuleLines, ruleReader } from './plans/lines.js';
import { isServerConfig, rulesInServerConfig } from './plans/server-config.js';
import { linesOf, openSource, peek, textOf } from './source.js';
import { TableReader, type TableChoices } from './table.js';

export interface ListChoices extends TableChoices {
  /** Reads an XML file. It is set by callers that accept a sitemap in place of a list. */
  readXml?: (text: AsyncIterable<string>) => Promise<Row[]>;
}

const SAMPLE_LENGTH = 1 << 17;
const BATCH = 1000;

/**
 * Returns a reader for a list with one URL on each line. The list may have a title, and its URLs may be quoted, as they
 * are when a spreadsheet saves a single column.
 */
function plainReader(layout: ListLayout): LineReader {
  let hasStarted = false;
  return (line) => {
    const url = line
      .replace(/^[\t ]+|(?<![\t ])[\t ]+$/g, '')
      .replace(/^"(.*)"$/s, (_all, inner: string) => inner.replaceAll('""', '"'));
    if (url.startsWith('#')) return null;
    const isUrl = looksLikeUrl(url) || /^[^\s:/]*(?:[:/.%]\S)|^(?:undefined|null)$/.test(url);
    if (!isUrl && !hasStarted) layout.header = [url];
    hasStarted ||= isUrl;
    return isUrl ? { url } : hasStarted ? undefined : null;
  };
}

/** Turns each line into a row. `read` returns undefined for a line that holds no record. */
async function* rowsOfLines(
  text: AsyncIterable<string>,
  read: (content: string, line: number) => Row | undefined,
): AsyncGenerator<Row[]> {
  let line = 0;
  for await (const lines of linesOf(text)) {
    const rows: Row[] = [];
    for (const content of lines) {
      const row = read(content, ++line);
      if (row) rows.push(row);
    }
    yield rows;
  }
}

function asRows(read: LineReader, fault: string): (content: string, line: number) => Row | undefined {
  return (content, line) => {
    const found = content.trim() === '' ? null : read(content);
    if (found === null) return undefined;
    const { url, isStray } = found ?? {};
    return {
      line,
      cells: [url ?? content],
      url: url ?? '',
      weight: 1,
      isStray,
      fault: url === undefined ? fault : undefined,
    };
  };
}

/** Half of a plan would make harmful rules, so a plan in another encoding is refused whole. */
async function* onlyUtf8(text: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const chunk of text) {
    if (chunk.includes('\ufffd')) throw new UserError('it is not UTF-8. Save the file as "CSV UTF-8"');
    yield chunk;
  }
}

async function* rowsOfTables(
  tables: (Iterable<TableRecord> | AsyncIterable<TableRecord>)[],
  reader: TableReader,
): AsyncGenerator<Row[]> {
  let rows: Row[] = [];
  for (const records of tables) {
    for await (const record of records) if (rows.push(...reader.add(record)) >= BATCH) yield rows.splice(0);
    rows = rows.concat(reader.endTable());
  }
  reader.assertUsed();
  yield rows;
}

async function rowsOf(
  file: string,
  choices: ListChoices,
  layout: ListLayout,
): Promise<AsyncIterable<Row[]> | Row[][]> {
  const { isZip, bytes } = await openSource(file);
  const content = isZip ? await (await import('./zip.js')).openZip(bytes, layout) : { bytes };
  if ('sheets' in content) return rowsOfTables(content.sheets, new TableReader(layout, choices));

  const [head, all] = await peek(textOf(content.bytes), SAMPLE_LENGTH);
  const sample = head.join('');
  if (sample.includes('\0'))
    throw new UserError('it is not text. Save it as UTF-8, or as UTF-16 with a byte order mark');
  const isPlan = choices.pairs !== undefined;
  const isToml = isPlan && /^\s*\[\[redirects\]\]/m.test(sample);
  const isSettings =
    isToml || (isPlan && /^\s*[[{]/.test(sample) && /"(?:redirects|destination|to)"\s*:/.test(sample));
  const readLog = isSettings ? undefined : logReaderFor(sample);
  const text = isPlan && !readLog ? onlyUtf8(all) : all;
  const isRules = isPlan && !readLog && holdsRuleLines(sample);
  layout.kind = readLog ? 'log' : 'list';
  if (isSettings) return [await (await import('./plans/settings.js')).rulesInSettings(text, isToml)];
  if (isPlan && !readLog && isServerConfig(sample)) return [await rulesInServerConfig(text)];
  if (choices.readXml && !isRules && sample.trimStart().startsWith('<')) return [await choices.readXml(text)];
  const delimiter = readLog || isRules ? undefined : delimiterOf(sample, isPlan);
  if (delimiter) {
    Object.assign(layout, { kind: 'table', delimiter });
    // Where the comma is the decimal mark, spreadsheets separate with semicolons.
    return rowsOfTables(
      [recordsOf(text, delimiter)],
      new TableReader(layout, choices, delimiter === ';' ? ',' : undefined),
    );
  }
  if (choices.metric !== undefined && choices.metric !== 'none')
    throw new UserError(`it has no column “${choices.metric}”: each of its lines counts once`);
  if (readLog) return rowsOfLines(text, asRows(readLog, 'it holds no request for a URL'));
  return rowsOfLines(text, isPlan ? ruleReader() : asRows(plainReader(layout), 'it is not a URL'));
}

function causeOf(error: unknown): string {
  const code = codeOf(error);
  if (code === 'CSV_QUOTE_NOT_CLOSED' || code === 'CSV_MAX_RECORD_SIZE')
    return 'a quote is opened and never closed. Save it again as CSV';
  return code.startsWith('Z_') ? 'its gzip compression is damaged or cut short' : messageOf(error);
}

/** Reads the records of a list, a table or a log, in batches. The layout is guessed from the contents, not the name. */
export function readList(
  file: string,
  choices: ListChoices,
): { layout: ListLayout; rows: AsyncGenerator<Row[]> } {
  const layout: ListLayout = { kind: 'table', header: [], isDecoded: false, notices: [] };
  async function* rows(): AsyncGenerator<Row[]> {
    let hasUrl = false;
    let firstError: Row | undefined;
    try {
      for await (const batch of await rowsOf(file, choices, layout)) {
        for (const row of batch) {
          if (row.url.includes('\ufffd')) row.fault = 'it is not UTF-8; save the file as "CSV UTF-8"';
          hasUrl ||= !row.fault;
          if (row.fault) firstError ??= row;
        }
        yield batch;
      }
      if (!hasUrl && firstError)
        throw new UserError(`no row can be used; in row ${firstError.line}, ${firstError.fault}`);
      if (!hasUrl) throw new UserError('it holds no URL or path');
    } catch (error) {
      throw new UserError(`Cannot read ${file === '-' ? 'stdin' : file}: ${causeOf(error)}.`);
    }
  }
  return { layout, rows: rows() };
}
