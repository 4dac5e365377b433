import { carrierOf, placeOf, settingOf, type FoundLink, type Position, type Setting } from './link.js';
import type { Place } from './place.js';

// Every link to the site is kept until the crawl ends, since any may turn out broken. So they are packed:
// the first line lists the page's settings, and each further line has the places of one reference.

/** A reference up to its fragment, then five values for each place: fragment, line, column, setting and text. */
export type PlacesOfReference = (string | number | null)[];

function hasSetting(link: FoundLink, setting: Setting): boolean {
  return (
    link.element === setting.element &&
    link.attribute === setting.attribute &&
    link.role === setting.role &&
    (link.carrier ?? 'text') === setting.carrier &&
    link.since === setting.since &&
    link.silenced === setting.silenced &&
    link.region === setting.region &&
    link.found_in === setting.found_in
  );
}

export class PlacePacker {
  readonly #settings: Setting[] = [];
  /** The references, each after an empty string that marks the start of its line. */
  readonly #lines: (PlacesOfReference | '')[] = [];
  #setting = 0;

  open(reference: string): PlacesOfReference {
    const places = [reference];
    this.#lines.push('', places);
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

  pack(): string {
    if (this.#lines.length === 0) return '';
    // One call is far quicker than one for each line. No string can hold the mark, whose quotes it would escape.
    const lines = JSON.stringify(this.#lines).slice('["",'.length, -1).replaceAll('],"",[', ']\n[');
    return `${JSON.stringify(this.#settings)}\n${lines}`;
  }
}

/** Gives the places of the reference at an index, up to `lastIndex`. Only the lines that are asked for are parsed. */
export function unpackPlaces(packed: string, lastIndex: number): (index: number) => Place[] {
  const lines = packed.split('\n', lastIndex + 2);
  const settings = JSON.parse(lines[0] || '[]') as Setting[];
  return (index) => {
    const [reference, ...values] = JSON.parse(lines[index + 1] ?? '[]') as PlacesOfReference;
    const places: Place[] = [];
    for (let at = 0; at < values.length; at += 5) {
      const [fragment, line, column, setting, text] = values.slice(at, at + 5) as [
        string,
        number | null,
        number | null,
        number,
        string,
      ];
      const known = settings[setting] as Setting;
      const place = placeOf(known, `${reference}${fragment}`, { line, column });
      places.push(
        Object.assign(place, {
          text: text || undefined,
          carrier: known.carrier ?? carrierOf({ ...known, line }),
        }),
      );
    }
    return places;
  };
}
