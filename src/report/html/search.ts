import { withoutOrigin } from '../addresses.js';

export type Texts = (string | number | null | undefined)[];

function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** Returns the same text for every spelling of a URL: encoded, decoded or encoded twice, and in any Unicode form or letter case. */
function folded(text: string): string {
  return decoded(decoded(text)).normalize('NFKC').replaceAll('+', ' ').toLowerCase();
}

/** Finds the items that have all words of a query, in any order. */
export class Search {
  readonly #hosts: string[];
  readonly #texts = new WeakMap<object, string>();
  #last: { query: string; words: string[] } = { query: '', words: [] };

  /** `hosts` are those of the site. A URL on one of them also finds its path alone. */
  constructor(hosts: string[]) {
    this.#hosts = hosts;
  }

  /** Returns the folded texts of an item. They are worked out only once. */
  textOf(item: object, textsOf: () => Texts): string {
    let text = this.#texts.get(item);
    if (text === undefined) this.#texts.set(item, (text = folded(textsOf().join('\n'))));
    return text;
  }

  /** Whether each word is in one of the texts. `textsOf` is not called for an empty query. */
  finds(query = '', textsOf: () => string[]): boolean {
    if (query !== this.#last.query) this.#last = { query, words: this.#wordsOf(query) };
    const { words } = this.#last;
    const texts = words.length > 0 ? textsOf() : [];
    return words.every((word) => texts.some((text) => text.includes(word)));
  }

  #wordsOf(query: string): string[] {
    return (query.match(/[^\s"“”]+/g) ?? []).map((word) => {
      const host = /^https?:\/\/(?:www\.)?([^/]+)\/./i.exec(word)?.[1] ?? '';
      const address = this.#hosts.includes(host)
        ? withoutOrigin(word)
        : word.replace(/^https?:(?=\/\/.)/i, '');
      return folded(address.replace(/(?<=\w)\/$/, ''));
    });
  }
}
