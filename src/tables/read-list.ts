import { codeOf, messageOf, UserError } from '../errors.js';
import { looksLikeUrl } from './columns.js';
import { delimiterOf, recordsOf } from './delimited.js';
import type { TableRecord } from './headers.js';
import type { ListLayout, Row } from './layout.js';
import { logReaderFor, type LineReader } from './logs.js';
import { splitPair, withoutDirective } from './pairs.js';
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

async function* rowsOfLines(
  text: AsyncIterable<string>,
  read: LineReader,
  fault: string,
  finish = (row: Row): Row => row,
): AsyncGenerator<Row[]> {
  let line = 0;
  for await (const lines of linesOf(text)) {
    const rows: Row[] = [];
    for (const content of lines) {
      line++;
      const found = content.trim() === '' ? null : read(content);
      const { url, isStray } = found ?? {};
      if (found !== null)
        rows.push(
          finish({
            line,
            cells: [url ?? content],
            url: url ?? '',
            weight: 1,
            isStray,
            fault: url === undefined ? fault : undefined,
          }),
        );
    }
    yield rows;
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

  const [head, text] = await peek(textOf(content.bytes), SAMPLE_LENGTH);
  const sample = head.join('');
  if (sample.includes('\0'))
    throw new UserError('it is not text. Save it as UTF-8, or as UTF-16 with a byte order mark');
  if (choices.readXml && sample.trimStart().startsWith('<')) {
    layout.kind = 'list';
    return [await choices.readXml(text)];
  }
  const readLog = logReaderFor(sample);
  const delimiter = readLog ? undefined : delimiterOf(sample, choices.pairs !== undefined);
  if (delimiter) {
    layout.delimiter = delimiter;
    // Where the comma is the decimal mark, spreadsheets separate with semicolons.
    return rowsOfTables(
      [recordsOf(text, delimiter)],
      new TableReader(layout, choices, delimiter === ';' ? ',' : undefined),
    );
  }
  layout.kind = readLog ? 'log' : 'list';
  if (choices.metric !== undefined && choices.metric !== 'none')
    throw new UserError(`it has no column “${choices.metric}”: each of its lines counts once`);
  if (readLog) return rowsOfLines(text, readLog, 'it holds no request for a URL');
  const readLine = plainReader(layout);
  return choices.pairs
    ? rowsOfLines(text, (line) => readLine(withoutDirective(line)), 'it is not a URL', splitPair)
    : rowsOfLines(text, readLine, 'it is not a URL');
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
          if (row.url.includes('\ufffd') || row.target?.includes('\ufffd'))
            row.fault = 'it is not UTF-8; save the file as "CSV UTF-8"';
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
