import { parse, type Options } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { looksLikeUrl } from './columns.js';
import { isBanner, type TableRecord } from './headers.js';
import { isNumeric } from './numbers.js';
import { LONGEST_LINE, through } from './source.js';

function settingsFor(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: LONGEST_LINE,
  };
}

/** Returns how many rows of `sample` read as a table with `delimiter`. A list of URLs that contain commas scores 0. */
function fitOf(sample: string, delimiter: string, isPlan: boolean): number {
  const records = parseAll(sample, {
    ...settingsFor(delimiter),
    skip_records_with_error: true,
    to: 200,
  }).filter((cells) => !isBanner(cells));
  const rows = records.filter((cells) => cells.length > 1 && cells.some(looksLikeUrl));
  const hasHeader = records.some((cells) => cells.length > 1 && !cells.some(looksLikeUrl));
  const isHeaderless = rows.every((cells) => delimiter === '\t' || cells.some(isNumeric));
  const withUrls = records.filter((cells) => cells.some(looksLikeUrl)).length;
  const pairs = rows.filter((cells) => cells.filter(looksLikeUrl).length > 1).length;
  // Several tabs in a row only line up two columns of text, so they count as spaces and not as delimiters.
  if (isPlan && !hasHeader && pairs > 0) return delimiter === '\t' && /\t\t+[/h]/.test(sample) ? 0 : pairs;
  if (hasHeader) return rows.length * 2 >= withUrls ? rows.length + 0.5 : 0;
  return isHeaderless && rows.length === withUrls ? rows.length : 0;
}

export function delimiterOf(sample: string, isPlan = false): string | undefined {
  // Tabs and semicolons win a tie, because a comma in a file that uses them is a decimal mark.
  const fits = ['\t', ';', ',', '|'].map((delimiter) => ({
    delimiter,
    fit: fitOf(sample, delimiter, isPlan),
  }));
  return fits.sort((a, b) => b.fit - a.fit).find(({ fit }) => fit > 0)?.delimiter;
}

export async function* recordsOf(
  text: AsyncIterable<string>,
  delimiter: string,
): AsyncGenerator<TableRecord> {
  let line = 1;
  for await (const record of through<string[]>(text, parse(settingsFor(delimiter)))) {
    yield { line, cells: record };
    line += 1 + (record.join().match(/\r\n?|\n/g)?.length ?? 0);
  }
}
