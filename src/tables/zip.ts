import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { decodeXML } from 'entities/decode';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { UserError } from '../errors.js';
import { hint } from '../messages/hints.js';
import type { TableRecord } from './headers.js';
import type { ListLayout } from './layout.js';
import { peek, textOf } from './source.js';

const LARGEST_ZIP_MB = 50;
const LARGEST_UNPACKED_MB = 500;
const MB = 1024 * 1024;

const UNREADABLE =
  'it is a zip file, but neither a readable .xlsx workbook nor an archive of CSV files. Unpack it, or save it as .csv';

/** Returns the names of the sheets that a workbook hides. */
function hiddenSheetsOf(zip: Buffer): string[] {
  const [[, bytes] = []] = unzipped(zip, ({ name }) => name === 'xl/workbook.xml');
  const tags =
    new TextDecoder()
      .decode(bytes)
      .match(
        /<(?:\w+:)?sheet\s[^>]*\sstate="(?:veryH|h)idden"[^>]*>|<(?:\w+:)?sheet\sstate="(?:veryH|h)idden"[^>]*>/g,
      ) ?? [];
  return tags.map((tag) => decodeXML(/\sname="([^"]*)"/.exec(tag)?.[1] ?? ''));
}

async function sheetsOf(zip: Buffer, layout: ListLayout): Promise<TableRecord[][]> {
  const all = await readWorkbook(new Blob([zip]), { trim: false }).catch(() => {
    throw new UserError(UNREADABLE);
  });
  const hidden = hiddenSheetsOf(zip);
  for (const name of hidden) layout.notices.push(hint('hidden_sheet', { name }));
  const sheets = all.filter(({ sheet }) => !hidden.includes(sheet));
  return sheets.map(({ data }) =>
    data.map((cells, index) => ({
      line: index + 1,
      cells: cells.map((cell) =>
        typeof cell === 'number' ? cell : cell instanceof Date ? cell.toISOString() : String(cell ?? ''),
      ),
    })),
  );
}

function unzipped(
  zip: Buffer,
  wanted: (entry: UnzipFileInfo) => boolean,
): [name: string, bytes: Uint8Array][] {
  try {
    return Object.entries(unzipSync(zip, { filter: wanted }));
  } catch {
    throw new UserError(UNREADABLE);
  }
}

/**
 * Scores a file by the share of its lines that hold a URL. One URL is not enough, because the other files in a Search
 * Console archive may also name one, as a query or a filter.
 */
async function shareOfUrls(bytes: Uint8Array): Promise<number> {
  const [head] = await peek(textOf(Readable.from([Buffer.from(bytes.subarray(0, 65_536))])), 65_536);
  const lines = head.join('').trim().split('\n');
  const shareWith = (pattern: RegExp): number =>
    lines.filter((line) => pattern.test(line)).length / (lines.length + 1);
  return shareWith(/^"?(?:https?:\/)?\//) + shareWith(/(?:^|[,;\t])"?(?:https?:\/)?\//);
}

/** Returns the sheets of a workbook or, for an archive, the bytes of the file that holds the URLs. */
export async function openZip(
  chunks: AsyncIterable<Buffer>,
  layout: ListLayout,
): Promise<{ sheets: TableRecord[][] } | { bytes: AsyncIterable<Buffer> }> {
  const [head, all] = await peek(chunks, LARGEST_ZIP_MB * MB);
  if (head.reduce((size, { length }) => size + length, 0) >= LARGEST_ZIP_MB * MB)
    throw new UserError(
      `it is over ${LARGEST_ZIP_MB} MB, the limit for a workbook or an archive. Save it as .csv`,
    );
  const zip = await buffer(all);
  const entries: UnzipFileInfo[] = [];
  unzipped(zip, (entry) => entries.push(entry) < 0);
  if (entries.reduce((size, { originalSize }) => size + originalSize, 0) > LARGEST_UNPACKED_MB * MB)
    throw new UserError(
      `it unpacks to over ${LARGEST_UNPACKED_MB} MB, the limit. Unpack it, or save it as .csv`,
    );
  if (entries.some(({ name }) => name === '[Content_Types].xml'))
    return { sheets: await sheetsOf(zip, layout) };

  let best: { name: string; bytes: Uint8Array; share: number } | undefined;
  for (const [name, bytes] of unzipped(
    zip,
    ({ name }) => /\.(?:[ct]sv|txt|log)$/i.test(name) && !name.startsWith('__MACOSX/'),
  )) {
    const share = await shareOfUrls(bytes);
    if (!best || share > best.share) best = { name, bytes, share };
  }
  if (!best) throw new UserError(UNREADABLE);
  if (entries.length > 1) layout.notices.push(hint('from_archive', { name: best.name }));
  return { bytes: Readable.from([Buffer.from(best.bytes.buffer, best.bytes.byteOffset, best.bytes.length)]) };
}
