import { pathAndQuery, pathOf } from './resolve.js';

// What varies in a URL, and of what kind it is: the signs by which URLs fall into families.

/** A parameter, or a path segment that is a date or a token. */
export interface Variable {
  /** Of a segment: its position, as `/2`. */
  name: string;
  value: string;
  kind: 'name' | 'date' | 'paging' | 'url' | 'token';
}

export interface Anatomy {
  /** The path, with `*` for each segment that names one of many. */
  shape: string;
  /** The path without its variables. */
  stem: string;
  variables: Variable[];
  hasQuery: boolean;
}

const DATE_NAME =
  /(?:^|[-_[.])(?:date|day|week|month|year|ym|mo|yr|cal|calendar)\]?$|^(?:date|month|year|cal)[-_]?\w*$/i;
const DATE =
  /^(?:19|2\d)\d\d(?:[-/.]\d\d?){1,2}(?:T[\d:.Z]+)?$|^(?:19|2\d)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d(?:\d{6})?)?$/;
const DATE_IN_PATH = /(?<=\/)(?:19|2\d)\d\d(?:[-/](?:0?[1-9]|1[0-2])(?:[-/][0-3]?\d)?)(?=\/|$)/;
const PAGING_NAME = /^(?:page|paged|pagenum|pageno|pg|offset|start|skip|seite)$/i;
const PAGING_IN_PATH = /(?<=\/(?:page|seite)\/)\d+(?=\/|$)/i;
const TOKEN = /^(?=.*\d)(?:[a-z\d]{8,}|[\da-f]{8}(?:-[\da-f]{4,12}){4}|0\.[a-z\d]{8,})$/i;
const SCRIPT = /\.(?:php|aspx?|jsp|cgi)$/;
const ONE_OF_MANY = /[\d%:_-]/;

export function isToken(value: string): boolean {
  return TOKEN.test(value);
}

function kindOf(name: string, value: string): Variable['kind'] {
  if (/^(?:https?:)?\/|^(?:https?%3A)?%2F/i.test(value)) return 'url';
  if (DATE.test(value) || (DATE_NAME.test(name) && /\d/.test(value))) return 'date';
  if (PAGING_NAME.test(name) && /^-?\d+$/.test(value)) return 'paging';
  return isToken(value) ? 'token' : 'name';
}

export function plainAnatomyOf(url: string): Anatomy {
  return { shape: shapeOf(pathOf(url)), stem: pathOf(url), variables: [], hasQuery: false };
}

/** Undefined for a plain path, which is most URLs. */
export function anatomyOf(url: string): Anatomy | undefined {
  const whole = pathAndQuery(url);
  if (!/[?;\d]/.test(whole)) return undefined;
  const [, written = '', query] = /^([^?]*)(?:\?(.*))?$/s.exec(whole) ?? [];
  const variables: Variable[] = [];
  const take = (name: string, value: string, kind = kindOf(name, value)): string => (
    variables.push({ name, value, kind }),
    '*'
  );
  const stem = written
    .replace(/;([^;/=]+)=([^;/]*)/g, (_, name: string, value: string) => (take(name, value), ''))
    .replace(DATE_IN_PATH, (date) => take('/date', date, 'date'))
    .replace(PAGING_IN_PATH, (page) => take('/page', page, 'paging'))
    .replace(/[^/]{8,}/g, (segment) =>
      isToken(segment) ? take(`/${variables.length}`, segment, 'token') : segment,
    );
  for (const [name, value] of new URLSearchParams(query))
    take(value === '' && /\d/.test(name) ? '' : name, value || name);
  return variables.length > 0
    ? { shape: shapeOf(stem), stem, variables, hasQuery: query !== undefined }
    : undefined;
}

/** A namespace, as in `Talk:Tea`, stays. All that follows it is a title. */
function shapeOf(path: string): string {
  let isBelowNamespace = false;
  return path.replace(/[^/]+/g, (segment, at: number) => {
    if (isBelowNamespace) return '*';
    // A first folder names a section, however it is spelled.
    if (at === 1 && path[segment.length + 1] === '/' && !/[\d:]/.test(segment)) return segment;
    const namespace = /^[a-z_]+:/i.exec(segment)?.[0];
    isBelowNamespace = namespace !== undefined;
    return namespace ? `${namespace}*` : ONE_OF_MANY.test(segment) && !SCRIPT.test(segment) ? '*' : segment;
  });
}
