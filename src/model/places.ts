import { maskPasswords } from '../uri/mask.js';
import type { FoundLink, Place, Position, Region, Role } from './link.js';

// Every link to the site is kept until the crawl ends, since any may turn out broken. Tuples keep that small.
export type PackedPlace = [
  url: string,
  line: number | null,
  column: number | null,
  element: string,
  attribute: string,
  role: Role,
  text: string,
  region: Region | '',
  foundIn: FoundLink['found_in'] | '',
];

export function packPlace(link: FoundLink, { line, column }: Position): PackedPlace {
  const url = maskPasswords(link.written.text);
  return [
    url,
    line,
    column,
    link.element,
    link.attribute,
    link.role,
    link.text ?? '',
    link.region ?? '',
    link.found_in ?? '',
  ];
}

/** One line per target, so that a reader parses only the targets it needs. */
export function packPlaces(placesByTarget: PackedPlace[][]): string {
  return placesByTarget.map((places) => JSON.stringify(places)).join('\n');
}

export function unpackPlaces(packedLine: string): Place[] {
  return (JSON.parse(packedLine) as PackedPlace[]).map(
    ([url, line, column, element, attribute, role, text, region, foundIn]) => ({
      url,
      line,
      column,
      element,
      attribute,
      role,
      text: text || undefined,
      region: region || undefined,
      found_in: foundIn || undefined,
    }),
  );
}
