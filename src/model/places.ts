import type { FoundLink, Place, Position } from './link.js';

// Every link to the site is kept until the crawl ends, since any may turn out broken. So they are packed:
// the first line lists the page's kinds of place, and each further line has the places of one reference.

type Kind = Pick<Place, 'element' | 'attribute' | 'role' | 'region' | 'found_in'>;
/** A reference up to its fragment, then five values for each place: fragment, line, column, kind and text. */
export type PlacesOfReference = (string | number | null)[];

function isOfKind(link: Kind, kind: Kind): boolean {
  return (
    link.element === kind.element &&
    link.attribute === kind.attribute &&
    link.role === kind.role &&
    link.region === kind.region &&
    link.found_in === kind.found_in
  );
}

export class PlacePacker {
  readonly #kinds: Kind[] = [];
  /** The references, each after an empty string that marks the start of its line. */
  readonly #lines: (PlacesOfReference | '')[] = [];
  #kind = 0;

  open(reference: string): PlacesOfReference {
    const places = [reference];
    this.#lines.push('', places);
    return places;
  }

  add(places: PlacesOfReference, link: FoundLink, fragment: string, { line, column }: Position): void {
    const last = this.#kinds[this.#kind];
    if (!last || !isOfKind(link, last)) {
      const { element, attribute, role, region, found_in } = link;
      this.#kind = this.#kinds.findIndex((kind) => isOfKind(link, kind));
      if (this.#kind < 0) this.#kind = this.#kinds.push({ element, attribute, role, region, found_in }) - 1;
    }
    places.push(fragment, line, column, this.#kind, link.text ?? '');
  }

  pack(): string {
    if (this.#lines.length === 0) return '';
    // One call is far quicker than one for each line. No string can hold the mark, whose quotes it would escape.
    const lines = JSON.stringify(this.#lines).slice('["",'.length, -1).replaceAll('],"",[', ']\n[');
    return `${JSON.stringify(this.#kinds)}\n${lines}`;
  }
}

/** Gives the places of the reference at an index, up to `lastIndex`. Only the lines that are asked for are parsed. */
export function unpackPlaces(packed: string, lastIndex: number): (index: number) => Place[] {
  const lines = packed.split('\n', lastIndex + 2);
  const kinds = JSON.parse(lines[0] || '[]') as Kind[];
  return (index) => {
    const [reference, ...values] = JSON.parse(lines[index + 1] ?? '[]') as PlacesOfReference;
    const places: Place[] = [];
    for (let at = 0; at < values.length; at += 5) {
      const [fragment, line, column, kind, text] = values.slice(at, at + 5) as [
        string,
        number | null,
        number | null,
        number,
        string,
      ];
      const { element, attribute, role, region, found_in } = kinds[kind] as Kind;
      places.push({
        url: `${reference}${fragment}`,
        line,
        column,
        element,
        attribute,
        role,
        text: text || undefined,
        region,
        found_in,
      });
    }
    return places;
  };
}
