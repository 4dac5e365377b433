// Every link to the site is kept until the run ends, since any may turn out to be broken. Their places are packed to
// save memory.
import {
  placeOf,
  settingOf,
  type FoundLink,
  type Position,
  type Setting,
} from '../../lint/links/found-link.js';
import type { Place } from '../../lint/links/place.js';

/** One call of `JSON.stringify` for this many references is much quicker than one for each. */
const REFERENCES_PER_BLOCK = 16;

/**
 * Blocks of JSON. The first lists the settings of the page's links, and each later one holds the places of several
 * references.
 */
export type PackedPlaces = string[];

/** A reference up to its fragment, followed by the five values of a `PackedPlace` for each link. */
export type PlacesOfReference = (string | number | null)[];
type PackedPlace = [
  fragment: string,
  line: number | null,
  column: number | null,
  setting: number,
  text: string,
];

function hasSetting(link: FoundLink, setting: Setting): boolean {
  return (
    link.element === setting.element &&
    link.attribute === setting.attribute &&
    link.role === setting.role &&
    (link.carrier ?? 'text') === setting.carrier &&
    link.silenced === setting.silenced &&
    link.region === setting.region &&
    link.found_in === setting.found_in
  );
}

export class PlacePacker {
  readonly #settings: Setting[] = [];
  readonly #references: PlacesOfReference[] = [];
  #setting = 0;

  open(reference: string): PlacesOfReference {
    const places = [reference];
    this.#references.push(places);
    return places;
  }

  add(places: PlacesOfReference, link: FoundLink, fragment: string, { line, column }: Position): void {
    const last = this.#settings[this.#setting];
    if (!last || !hasSetting(link, last)) {
      this.#setting = this.#settings.findIndex((setting) => hasSetting(link, setting));
      if (this.#setting < 0) this.#setting = this.#settings.push(settingOf(link)) - 1;
    }
    places.push(fragment, line, column, this.#setting, link.text ?? '');
  }

  pack(): PackedPlaces {
    const blocks = [JSON.stringify(this.#settings)];
    for (let start = 0; start < this.#references.length; start += REFERENCES_PER_BLOCK)
      blocks.push(JSON.stringify(this.#references.slice(start, start + REFERENCES_PER_BLOCK)));
    return blocks;
  }
}

/** Returns a function that gives the places of one reference, by its index. It reads only the blocks that it needs. */
export function unpackPlaces(readBlock: (index: number) => string): (reference: number) => Place[] {
  const settings = JSON.parse(readBlock(0)) as Setting[];
  const blocks: PlacesOfReference[][] = [];
  return (index) => {
    const block = 1 + Math.floor(index / REFERENCES_PER_BLOCK);
    blocks[block] ??= JSON.parse(readBlock(block)) as PlacesOfReference[];
    const values = blocks[block][index % REFERENCES_PER_BLOCK] ?? [];
    const places: Place[] = [];
    for (let at = 1; at < values.length; at += 5) {
      const [fragment, line, column, setting, text] = values.slice(at, at + 5) as PackedPlace;
      const place = placeOf(settings[setting] as Setting, `${values[0]}${fragment}`, { line, column });
      places.push(Object.assign(place, { text: text || undefined }));
    }
    return places;
  };
}
