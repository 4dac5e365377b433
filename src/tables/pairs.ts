import { UserError } from '../errors.js';
import { columnsWhere, isBlank, looksLikeUrl, namedColumn, urlColumn } from './columns.js';
import type { Cell, Row } from './layout.js';

// This module reads what only a redirect plan has: a second column of URLs.

export interface PairChoices {
  old?: string;
  new?: string;
}

const NAMES_OLD =
  /(?<![a-z])(?:old|from|source|src|origin\w*|before|legacy|current|request\w*|alte?r?|von|quelle|ancien\w*|antig\w+|vecchi\w)(?![a-z])|^old|旧/i;
const NAMES_NEW =
  /(?<![a-z])(?:new|to|target|dest\w*|after|final|expected|neue?r?|nach|ziel\w*|nouve\w+|cible|nuev\w|nuov\w)(?![a-z])|^new|^redirect[ _]?ur[il]$|新/i;
/** A table with more columns than this is an export, whose second column of URLs may hold referrers or canonicals. */
const WIDEST_PLAIN_PLAN = 5;
const SEPARATOR = /\s*(?:[-=]+>|[→⇒➜])\s*|\s+>\s+|\s+(?=\/|https?:\/\/)/i;

function chosen(name: string | undefined, header: string[]): number | undefined {
  const index = name === undefined ? undefined : namedColumn(name, header);
  if (name !== undefined && index === undefined)
    throw new UserError(
      `it has no column “${name}”. Its columns are: ${header.join(', ') || 'unnamed, so give a number'}`,
    );
  return index;
}

/** Returns the indexes of the columns of the old and the new URLs. The new column may be mostly empty, or absent. */
export function pairColumns(
  header: string[],
  rows: Cell[][],
  choices: PairChoices,
): [old?: number, target?: number] {
  const withUrls = columnsWhere(rows, (cells) => {
    const filled = cells.filter((cell) => !isBlank(cell));
    return filled.some(looksLikeUrl) && filled.filter(looksLikeUrl).length * 2 >= filled.length;
  });
  const empty = [...header.keys()].filter((index) => rows.every((row) => isBlank(row[index])));
  const named = (pattern: RegExp, opposite: RegExp, among: number[]): number | undefined =>
    among.find((index) => pattern.test(header[index] ?? '') && !opposite.test(header[index] ?? ''));
  const isSingle = choices.new === 'none';
  const [givenOld, givenNew] = [
    chosen(choices.old, header),
    isSingle ? undefined : chosen(choices.new, header),
  ];
  const free = withUrls.filter((index) => index !== givenOld && index !== givenNew);
  const old = givenOld ?? named(NAMES_OLD, NAMES_NEW, free);
  if (isSingle) return [old ?? urlColumn(header, rows)];
  // If only one column holds URLs, they are the old URLs, whatever its header says.
  const target =
    givenNew ??
    named(NAMES_NEW, NAMES_OLD, old === undefined && free.length < 2 ? empty : [...free, ...empty]);
  const rest = free.filter((index) => index !== old && index !== target);
  const wanted = Number(old === undefined) + Number(target === undefined);
  const isUnclear = rest.length > wanted || (rest.length === 2 && header.length > WIDEST_PLAIN_PLAN);
  if (wanted > 0 && isUnclear) {
    const names = withUrls.map((index) => `“${header[index] || index + 1}”`).join(', ');
    throw new UserError(
      `the columns ${names} hold URLs. Choose with --old-column and --new-column, which may be none`,
    );
  }
  return [old ?? rest.shift(), target ?? rest.shift()];
}

/** Returns the row with its new URL taken from `column`, or with a `fault` if the row cannot be used. */
export function withTarget(row: Row, column: number | undefined, header: string[]): Row {
  const url = row.url.trimEnd();
  const target = String(row.cells[column ?? -1] ?? '')
    .trim()
    .replace(/^(?:-|–|n\/a)$/i, '');
  const isOverfull =
    header.length > 0
      ? row.cells.slice(header.length).some((cell) => !isBlank(cell))
      : column === undefined && row.cells.filter(looksLikeUrl).length > 1;
  if (isOverfull)
    return { ...row, fault: 'it has more cells than the rows above; quote a URL that holds the separator' };
  if (target !== '' && !looksLikeUrl(target))
    return { ...row, fault: `its new URL, “${target}”, is not a URL or a path from the root` };
  return { ...row, url, target: target || undefined };
}

/** Removes the directive from an Apache line such as `Redirect 301 /old /new`, which leaves a pair of URLs. */
export function withoutDirective(line: string): string {
  return line.replace(/^\s*Redirect(?:Permanent)?\s+(?:(?:30\d|permanent)\s+)?(?=\/)/i, '');
}

/** Splits a line that has spaces or an arrow between its two URLs, and perhaps a status code after them. */
export function splitPair(row: Row): Row {
  const [url = '', target, ...more] = row.url.split(SEPARATOR);
  if (target === undefined || row.fault) return row;
  if (more.length > 0) return { ...row, fault: 'it holds more than two URLs' };
  return withTarget({ ...row, url, cells: [url, target.replace(/(?:\s+30\d!?)?\s*;?\s*$/, '')] }, 1, []);
}
