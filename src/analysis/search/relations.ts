import { Column } from '../../graph/column.js';
import type { Documents } from '../../graph/documents.js';
import { RELATION_ROLES, type Role } from '../../lint/links/roles.js';

/** The flag for a URL that is named with `http:`. The lower bits stand for the `RELATION_ROLES`. */
const OVER_HTTP = 1 << RELATION_ROLES.length;

/** How canonicals, alternates and sitemaps name each URL, by its id. */
export class Relations {
  readonly #flags = new Column(Uint8Array);
  /** Few lists of languages occur, so each is kept once, and the column holds its index. */
  readonly #languageLists: string[][] = [[]];
  readonly #languages = new Column(Int32Array);

  constructor(documents: Documents) {
    const indexes = new Map<string, number>();
    for (const [, [role, target, isOverHttp, , language]] of documents.relations()) {
      const flags = (1 << RELATION_ROLES.indexOf(role)) | (isOverHttp ? OVER_HTTP : 0);
      this.#flags.set(target, this.#flags.get(target) | flags);
      const known = this.languagesOf(target);
      if (typeof language !== 'string' || known.includes(language)) continue;
      const key = `${this.#languages.get(target)} ${language}`;
      if (!indexes.has(key)) indexes.set(key, this.#languageLists.push([...known, language]) - 1);
      this.#languages.set(target, indexes.get(key) ?? 0);
    }
  }

  rolesOf(id: number): Role[] {
    return RELATION_ROLES.filter((_role, index) => this.#flags.get(id) & (1 << index));
  }

  isNamedOverHttp(id: number): boolean {
    return (this.#flags.get(id) & OVER_HTTP) !== 0;
  }

  languagesOf(id: number): string[] {
    return this.#languageLists[this.#languages.get(id)] ?? [];
  }
}
