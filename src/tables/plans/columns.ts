// Finds the columns that only a redirect plan has: the new URL, the status, and those that switch a row off.
import { UserError } from '../../errors.js';
import { columnsWhere, isBlank, looksLikeUrl, namedColumn, noSuchColumn, urlColumn } from '../columns.js';
import type { Cell } from '../layout.js';
import { countsThings } from '../weights.js';
import { statusIn } from './status.js';

export interface PairChoices {
  old?: string;
  new?: string;
}

export interface PlanColumns {
  url?: number;
  target?: number;
  status?: number;
}

const NAMES_OLD =
  /(?<![a-z])(?:old|from|source|src|origin\w*|before|legacy|prev(?:ious)?|prior|former|existing|obsolete|broken|request\w*|alte?r?|von|quelle|bisher\w*|ancien\w*|antig\w+|anterior|vecchi\w|oude?|eski|star[ay]|старый)(?![a-z])|^old|旧/i;
const NAMES_NEW =
  /(?<![a-z])(?:new|to|target|dest\w*|after|final|expected|neue?r?|nach|ziel\w*|nouve\w+|cible|nuev\w|nuov\w|nov[ao]|nieuwe?|yeni|now[ay]|новый)(?![a-z])|^new|新/i;
/** These names count only where no other column has a plain one. The current URL is the new one beside a legacy URL. */
const SUGGESTS_OLD = /(?<![a-z])(?:current|aktuelle?)(?![a-z])/i;
const SUGGESTS_NEW = /^redirect(?:ion)?(?:[ _]?ur[il])?$/i;
const NAMES_STATUS = /\b(?:type|code|status)$/i;
/** A table with more columns than this is an export, whose second column of URLs may hold referrers or canonicals. */
const WIDEST_PLAIN_PLAN = 5;

/** Whether a line above pairs of URLs names the new URL first. */
export function namesNewFirst(title: string): boolean {
  const [old, fresh] = [title.search(NAMES_OLD), title.search(NAMES_NEW)];
  return fresh === 0 && old > 0;
}

function chosen(name: string | undefined, header: string[]): number | undefined {
  const index = name === undefined ? undefined : namedColumn(name, header);
  if (name !== undefined && index === undefined) throw noSuchColumn(name, header);
  return index;
}

function isMostly(cells: Cell[], holds: (cell: Cell) => boolean): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  return filled.some(holds) && filled.filter(holds).length * 2 >= filled.length;
}

/** The new column may be mostly empty, or absent. Without a header, the old URLs come first. */
function urlColumns(header: string[], rows: Cell[][], choices: PairChoices): PlanColumns {
  const withUrls = columnsWhere(rows, (cells) =>
    isMostly(cells, (cell) => looksLikeUrl(String(cell).replace(/^[~^]+/, ''))),
  );
  const empty = [...header.keys()].filter((index) => rows.every((row) => isBlank(row[index])));
  const named = (pattern: RegExp, opposite: RegExp, among: number[]): number | undefined =>
    among.find((index) => pattern.test(header[index] ?? '') && !opposite.test(header[index] ?? ''));
  const isSingle = choices.new === 'none';
  const [givenOld, givenNew] = [
    chosen(choices.old, header),
    isSingle ? undefined : chosen(choices.new, header),
  ];
  const free = withUrls.filter((index) => index !== givenOld && index !== givenNew);
  const old = givenOld ?? named(NAMES_OLD, NAMES_NEW, free) ?? named(SUGGESTS_OLD, NAMES_NEW, free);
  if (isSingle) return { url: old ?? urlColumn(header, rows) };
  // If only one column holds URLs, they are the old URLs, whatever its header says.
  const others = (old === undefined && free.length < 2 ? empty : [...free, ...empty]).filter(
    (index) => index !== old,
  );
  const target = givenNew ?? named(NAMES_NEW, NAMES_OLD, others) ?? named(SUGGESTS_NEW, NAMES_OLD, others);
  const rest = free.filter((index) => index !== old && index !== target);
  const wanted = Number(old === undefined) + Number(target === undefined);
  const hasUnknownNames =
    rest.length === 2 && (header.length > WIDEST_PLAIN_PLAN || rest.every((index) => header[index]));
  if (wanted > 0 && (rest.length > wanted || hasUnknownNames)) {
    const names = withUrls.map((index) => `“${header[index] || index + 1}”`).join(', ');
    throw new UserError(
      `the columns ${names} hold URLs, and their headers do not say which are old. Choose with --old-column and --new-column, which may be none`,
    );
  }
  return { url: old ?? rest.shift(), target: target ?? rest.shift() };
}

/**
 * A column of statuses is known by its contents. In a crawler's export it holds what the old URLs answer today, and is
 * then no part of the plan.
 */
function statusColumn(header: string[], rows: Cell[][], hasTargets: boolean): number | undefined {
  const isStatus = (cell: Cell): boolean => statusIn(cell) !== undefined;
  const mostly = columnsWhere(rows, (cells) => isMostly(cells, isStatus));
  const candidates = columnsWhere(rows, (cells) => cells.some(isStatus)).filter((index) =>
    mostly.includes(index) ? !countsThings(header[index] ?? '') : NAMES_STATUS.test(header[index] ?? ''),
  );
  const isPlanned = (index: number): boolean => {
    const statuses = rows.flatMap((row) => statusIn(row[index] ?? '') ?? []);
    if (!hasTargets) return statuses.every((status) => status === 410);
    const isOfToday =
      header.length > 0 &&
      statuses.includes(404) &&
      statuses.every((status) => status === 200 || status === 404);
    return !isOfToday && !SUGGESTS_OLD.test(header[index] ?? '') && !NAMES_OLD.test(header[index] ?? '');
  };
  return candidates.find(isPlanned);
}

export function planColumns(header: string[], rows: Cell[][], choices: PairChoices): PlanColumns {
  const { url, target } = urlColumns(header, rows, choices);
  return { url, target, status: statusColumn(header, rows, target !== undefined) };
}
