import { join, type Parts } from './split.js';

export interface Parameter {
  /** As written, not decoded. */
  name: string;
  value: string | undefined;
  start: number;
  end: number;
}

/** The `&`-separated parameters of the query, with their spans in the URL. Empty ones are left out. */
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

/** The URL without the parameters whose name `isUnwanted`. */
export function withoutParameters(parts: Parts, isUnwanted: (name: string) => boolean): string {
  const kept = parts.query?.split('&').filter((pair) => !isUnwanted(pair.split('=', 1)[0] ?? '')) ?? [];
  return join({ ...parts, query: kept.length > 0 ? kept.join('&') : undefined });
}
