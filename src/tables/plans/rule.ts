// A row becomes a rule only if all of it is understood. Any other row gets a fault, which says why it is left out.
import { isBlank, looksLikeUrl } from '../columns.js';
import type { Cell, Row } from '../layout.js';
import type { PlanColumns } from './columns.js';
import { isPlannedStatus, statusIn } from './status.js';

export const IS_PATTERN = 'it is a pattern, not one URL';
export const HAS_CONDITION = 'it applies only under a condition';
export const IS_DRAFT = 'it is still marked “review”. Check its new URL, and change that word to “ok”';
export const NO_REDIRECT = 'it is no redirect';

const PLACEHOLDER = String.raw`[/=]:[a-z_]|(?<!\$)\{[a-z_][\w.]*\}|(?:^|[/=])\*|\*(?:$|[/?]|\.[a-z]{2,})`;
const REGULAR_EXPRESSION = String.raw`^[~^]|\$$|\((?:\.[*+]|\[.+\]|\?[:<])|\([\w-]+(?:\|[\w-]+)+\)|\][*+](?:$|[)/])|\\[.dw]`;
const OLD_PATTERN = new RegExp(`${PLACEHOLDER}|${REGULAR_EXPRESSION}`, 'i');
const NEW_PATTERN = new RegExp(
  String.raw`${PLACEHOLDER}|[/=]\$\d|%\{\w+\}|\$(?:request_uri|uri|host|scheme|args)\b`,
  'i',
);
const TWO_URLS = /[\r\n]|(?:\s|^[^?]*[|;,])(?:\/|https?:\/\/)\S/i;
/** Matches a remark in brackets, or after a comment sign. */
const REMARK = /\s(?:\(.*\)|\[.*\]|(?:#|\/\/) .*)$/;
/** Matches words after a URL. A space may also be a part of a file's name or of a query, as in `/price list.pdf`. */
const WORDS_AFTER =
  /^[^?]*?(?:\s\s\w|\/\s|\s[-–—]\s|\s(?:\p{Ll}{3,}|\p{Lu}\p{Ll}{2,}|\p{Lu}{3,}|\d{3})(?=$|[\s,:!?]))(?!.*\.\w{2,5}(?:$|[?#]))/u;

const SAYS_YES = /^(?:1|true|yes|y|ja|on|x)$/i;
const SAYS_NO = /^(?:0|false|no|n|nein|off)$/i;
const REFUSES =
  /^(?:no(?:ne|t)?\b(?! (?:started|yet|done))|do(?: not|n['’]t)|reject|declin|cancel|keep|skip|ignor)/i;
/** For the other columns of a plan or of a plugin's export: a header, the cells that stop a row, and the reason. */
const SWITCHES: [header: RegExp, cell: RegExp, fault: string][] = [
  [/^confidence$/i, /^(?!reviewed).*review/i, IS_DRAFT],
  [
    /^confidence$/i,
    /^(?!(?:high|ok(?:ay)?|yes|y|x|ja|approved|reviewed|checked|done|none)\W*$)\p{L}/iu,
    'its confidence is not “high” or “ok”',
  ],
  [/regexp?|wildcard/i, SAYS_YES, IS_PATTERN],
  [/^(?:match\w*|format|type)\b/i, /^(?:regexp?|contains|start|end|wildcard|prefix)/i, IS_PATTERN],
  [/^(?:enabled|active|aktiv|published)$/i, SAYS_NO, 'it is switched off'],
  [/^(?:disabled|inactive)$/i, SAYS_YES, 'it is switched off'],
  [/^(?:status|state)$/i, /^(?:disabled|inactive|off|trash(?:ed)?|deleted)$/i, 'it is switched off'],
  [/^(?:type|action)$/i, /^(?:pass|random|nothing|rewrite|proxy)$/i, NO_REDIRECT],
  [/^(?:status|state|action|decision|approv\w+|redirect\??)$/i, REFUSES, 'it is marked as not wanted'],
  [/^conditions?$/i, /./, HAS_CONDITION],
  [/^$/, /^[a-z]+=\S/i, HAS_CONDITION],
];

function faultOf(url: string, target: string | undefined, status: number | undefined): string | undefined {
  if (status !== undefined && !isPlannedStatus(status))
    return status === 200
      ? 'its status 200 makes it a rewrite, not a redirect'
      : `its status ${status} is not 301, 302, 307, 308 or 410`;
  // A list of old URLs alone may hold any URL that a site was asked for.
  if (target === undefined && status !== 410)
    return /[\r\n]/.test(url) ? 'one of its cells holds two URLs' : undefined;
  if (TWO_URLS.test(url) || TWO_URLS.test(target ?? '')) return 'one of its cells holds two URLs';
  if (OLD_PATTERN.test(url) || NEW_PATTERN.test(target ?? '')) return IS_PATTERN;
  if (/#./.test(url) && !REMARK.test(url)) return 'its old URL has a fragment (#), which a server never sees';
  if (target !== undefined && !looksLikeUrl(target))
    return `its new URL, “${target}”, is not a URL or a path from the root`;
  if (REMARK.test(url) || REMARK.test(target ?? '') || WORDS_AFTER.test(target ?? ''))
    return 'a note seems to follow its URL. Remove the note, or write a space in a URL as %20';
  return undefined;
}

/** Returns the row with its new URL and its status, or with a fault. A row with 410 needs no new URL. */
export function asRule(row: Row, written: string | undefined, status?: number): Row {
  const url = row.url.trimEnd();
  const target = (status === 410 ? undefined : written?.trim().replace(/^(?:-|–|#?n\/a)$/i, '')) || undefined;
  const fault = row.fault ?? faultOf(url, target, status);
  return {
    ...row,
    url,
    target,
    status: status !== undefined && isPlannedStatus(status) ? status : undefined,
    fault,
  };
}

function switchedOffBy(cells: Cell[], header: string[], used: (number | undefined)[]): string | undefined {
  for (const [index, cell] of cells.entries()) {
    const [title = '', text] = [header[index], String(cell).trim()];
    const found = used.includes(index)
      ? undefined
      : SWITCHES.find(([name, value]) => name.test(title) && value.test(text));
    if (found) return found[2];
  }
  return undefined;
}

/** Reads the rule in a row of a table. */
export function ruleInCells(row: Row, header: string[], { url, target, status: column }: PlanColumns): Row {
  const { cells } = row;
  const isOverfull =
    header.length > 0
      ? cells.slice(header.length).some((cell) => !isBlank(cell))
      : target === undefined && cells.filter(looksLikeUrl).length > 1;
  if (isOverfull)
    return { ...row, fault: 'it has more cells than the rows above; quote a URL that holds the separator' };
  const written = cells[column ?? -1] ?? '';
  const isTemporary = SAYS_NO.test(String(cells[header.findIndex((title) => /^permanent$/i.test(title))]));
  const status = statusIn(written) ?? (isTemporary ? 302 : undefined);
  const isUnknown = status === undefined && !/^\s*-?\s*$/.test(String(written));
  const fault = target === undefined ? undefined : switchedOffBy(cells, header, [url, target, column]);
  return asRule(
    { ...row, fault: fault ?? (isUnknown ? `its status, “${written}”, is not known` : undefined) },
    String(cells[target ?? -1] ?? ''),
    status,
  );
}
