import { decodeLeniently } from './percent.js';
import { join, split, type Parts } from './split.js';

export interface Parameter {
  /** The name as it is written, not decoded. */
  name: string;
  value: string | undefined;
  start: number;
  end: number;
}

/** Returns the `&`-separated parameters of the query, with their spans in the URL. Empty ones are left out. */
export function parametersOf({ query, queryStart }: Parts): Parameter[] {
  if (!query) return [];
  return Array.from(
    query.matchAll(/(?=[^&])([^&=]*)(?:=([^&]*))?/g),
    ({ 0: whole, 1: name = '', 2: value, index }) => ({
      name,
      value,
      start: queryStart + index,
      end: queryStart + index + whole.length,
    }),
  );
}

/** Returns the URL without the unwanted parameters. If nothing else is left, a `?` stays to refer to the page itself. */
export function withoutParameters(parts: Parts, isUnwanted: (parameter: Parameter) => boolean): string {
  const kept = parametersOf(parts).filter((parameter) => !isUnwanted(parameter));
  const query = kept.map(({ name, value }) => (value === undefined ? name : `${name}=${value}`)).join('&');
  return join({ ...parts, query: query || (parts.path === '' && parts.host === undefined ? '' : undefined) });
}

/** Whether a parameter's name is in `names`, ignoring letter case. A listed name that ends in `*` matches as a prefix. */
export function isNamedIn(names: readonly string[], written: string): boolean {
  const name = decodeLeniently(written).toLowerCase();
  return names.some((listed) =>
    listed.endsWith('*') ? name.startsWith(listed.slice(0, -1).toLowerCase()) : name === listed.toLowerCase(),
  );
}

export const TRACKING_PARAMETERS =
  'utm_* gclid gbraid wbraid dclid fbclid msclkid yclid twclid ttclid igshid mc_cid mc_eid _ga _gl _hsenc _hsmi mkt_tok pk_campaign mtm_*'.split(
    ' ',
  );

export function withoutTracking(url: string): string {
  const parts = split(url);
  const isTracking = ({ name }: Parameter): boolean => isNamedIn(TRACKING_PARAMETERS, name);
  return parametersOf(parts).some(isTracking) ? withoutParameters(parts, isTracking) : url;
}
