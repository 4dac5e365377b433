import type { Answer } from '../document/answer.js';
import type { ResolvedUrl } from '../uri/resolve.js';
import { Column, NONE } from './column.js';
import { TextList } from './text-list.js';
import type { UrlIds } from './url-ids.js';

/** The fields of an answer that many URLs have in common, such as its outcome, status and flags. */
export type AnswerType = Omit<
  Answer,
  'location' | 'canonical' | 'repeats' | 'readAt' | 'title' | 'checksum' | 'newWords' | 'contentHash'
>;

/** The answer of each URL, kept in columns, since a million objects would take several times the memory. */
export class Answers {
  readonly #urls: UrlIds;
  readonly #types: AnswerType[] = [];
  readonly #typeIndexes = new Map<string, number>();
  readonly #type = new Column(Int32Array, NONE);
  readonly #location = new Column(Int32Array, NONE);
  readonly #canonical = new Column(Int32Array, NONE);
  readonly #repeats = new Column(Int32Array, NONE);
  readonly #readAt = new Column(Int32Array, NONE);
  readonly #checksum = new Column(Float64Array, NONE);
  readonly #newWords = new Column(Int32Array, NONE);
  readonly #hasContentHash = new Column(Uint8Array);
  readonly #textHash = new Column(Int32Array);
  readonly #linkTextHash = new Column(Int32Array);
  readonly #linksHash = new Column(Int32Array);
  readonly #wholeHash = new Column(Float64Array);
  readonly #title = new Column(Int32Array, NONE);
  readonly #titles = new TextList();

  constructor(urls: UrlIds) {
    this.#urls = urls;
  }

  /** This is quicker than `get`, since it makes no object. */
  typeOf(id: number): Readonly<AnswerType> | undefined {
    const index = this.#type.get(id);
    return index === NONE ? undefined : this.#types[index];
  }

  get(id: number): Answer | undefined {
    const type = this.typeOf(id);
    if (!type) return undefined;
    const [checksum, newWords, title] = [this.#checksum.get(id), this.#newWords.get(id), this.#title.get(id)];
    const own = {
      location: this.#urlIn(this.#location, id),
      canonical: this.#urlIn(this.#canonical, id),
      repeats: this.#urlIn(this.#repeats, id),
      readAt: this.#urlIn(this.#readAt, id),
      title: title === NONE ? undefined : this.#titles.at(title),
      checksum: checksum === NONE ? undefined : checksum,
      newWords: newWords === NONE ? undefined : newWords,
      contentHash: this.#hasContentHash.get(id)
        ? {
            text: this.#textHash.get(id),
            linkText: this.#linkTextHash.get(id),
            links: this.#linksHash.get(id),
            whole: this.#wholeHash.get(id) || undefined,
          }
        : undefined,
    };
    return Object.assign(own, type);
  }

  set(id: number, answer: Answer): void {
    const { location, canonical, repeats, readAt, title, checksum, newWords, contentHash, ...type } = answer;
    this.#type.set(id, this.#indexOf(type));
    this.#location.set(id, this.#idOf(location));
    this.#canonical.set(id, this.#idOf(canonical));
    this.#repeats.set(id, this.#idOf(repeats));
    this.#readAt.set(id, this.#idOf(readAt));
    this.#title.set(id, title === undefined ? NONE : this.#titles.push(title));
    this.#checksum.set(id, checksum ?? NONE);
    this.#newWords.set(id, newWords ?? NONE);
    this.#hasContentHash.set(id, contentHash ? 1 : 0);
    this.#textHash.set(id, contentHash?.text ?? 0);
    this.#linkTextHash.set(id, contentHash?.linkText ?? 0);
    this.#linksHash.set(id, contentHash?.links ?? 0);
    this.#wholeHash.set(id, contentHash?.whole ?? 0);
  }

  /** Changes some fields of the answer that a URL already has. */
  amend(id: number, changes: Partial<AnswerType>): void {
    const type = this.typeOf(id);
    if (type) this.#type.set(id, this.#indexOf({ ...type, ...changes }));
  }

  delete(id: number): void {
    this.#type.set(id, NONE);
  }

  #indexOf(type: AnswerType): number {
    const json = JSON.stringify(type);
    let index = this.#typeIndexes.get(json);
    if (index === undefined)
      this.#typeIndexes.set(json, (index = this.#types.push(JSON.parse(json) as AnswerType) - 1));
    return index;
  }

  #idOf(url: string | undefined): number {
    return url === undefined ? NONE : this.#urls.idOf(url);
  }

  #urlIn(column: Column, id: number): ResolvedUrl | undefined {
    const target = column.get(id);
    return target === NONE ? undefined : this.#urls.urlOf(target);
  }
}
