import type { Entry } from '../../model/entry.js';
import type { FamilyKind } from '../../model/family.js';
import type { Store } from '../../store/store.js';
import { anatomyOf, type Anatomy, type Variable } from '../../uri/anatomy.js';
import { decodeLeniently } from '../../uri/percent.js';
import { pathAndQuery } from '../../uri/resolve.js';
import { digestOfName, type FamilyMember } from './sign.js';

/** Three parameters are hardly needed to name a page. */
const PARAMETERS_OF_A_FILTER = 3;

/** Tells the URLs that name something from those that are only another view of it, and what a page's links add. */
export class Yield {
  readonly #store: Store;
  /** The names that URLs of a shape have had so far, and the parameters that have stood alone. */
  readonly #known = new Set<number>();
  /** What the pages of each list have linked to, and which of them did so first. */
  readonly #listed = new Map<number, number>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** A date, a page number, a way back, or a mix of values that are all known. */
  viewOf(anatomy: Anatomy): FamilyKind | undefined {
    const { variables } = anatomy;
    const has = (kind: Variable['kind']): boolean => variables.some((variable) => variable.kind === kind);
    const names = variables.filter(({ kind }) => kind === 'name');
    const isMix = names.length >= PARAMETERS_OF_A_FILTER || this.addsUp(anatomy);
    const kind = has('date')
      ? 'calendar'
      : isMix
        ? 'filters'
        : has('paging') || has('url')
          ? 'endless'
          : undefined;
    return kind && this.#namesIn(anatomy).every((name) => this.#known.has(name)) ? kind : undefined;
  }

  /** It lists several values in one parameter, or joins parameters that each work alone. */
  addsUp({ shape, variables }: Anatomy): boolean {
    const names = variables.filter(({ kind }) => kind === 'name');
    return (
      names.some(({ value }) => /[,|]/.test(value)) ||
      (names.length > 1 && names.every(({ name }) => this.#known.has(digestOfName(`${shape} ${name}`))))
    );
  }

  learn(anatomy: Anatomy): void {
    const names = anatomy.variables.filter(({ kind }) => kind === 'name');
    for (const name of this.#namesIn(anatomy)) this.#known.add(name);
    if (names.length === 1) this.#known.add(digestOfName(`${anatomy.shape} ${names[0]?.name}`));
  }

  /** Whether the page links to something new that is no view, does not merely echo its own address, and `counts`. */
  isFruitful(
    { entry, shape, variables }: FamilyMember,
    counts: (target: Entry) => boolean = () => true,
  ): boolean {
    const echoes = variables.flatMap(({ kind, value }) =>
      kind === 'name' && value.length > 2 ? value.replaceAll(' ', '_') : [],
    );
    const isList = variables.some(({ kind }) => kind === 'paging');
    const page = digestOfName(entry.url);
    let isFruitful = false;
    for (const url of this.#store.documents.targetsOf(entry.url)) {
      // An item of a list is news to that list, even if another page has linked to it.
      const item = digestOfName(`${shape} ${url}`);
      if (isList && (this.#listed.get(item) ?? page) !== page) continue;
      if (isList) this.#listed.set(item, page);
      const anatomy = isFruitful ? undefined : anatomyOf(url);
      if (isFruitful || (anatomy && this.viewOf(anatomy))) continue;
      if (
        !isList &&
        echoes.some((value) => decodeLeniently(pathAndQuery(url)).replace(/[ +]/g, '_').includes(value))
      )
        continue;
      const target = this.#store.urls.entryOf(url);
      isFruitful =
        target !== undefined &&
        target.expect !== 'action' &&
        (isList || target.referrer === entry.url) &&
        counts(target);
    }
    return isFruitful;
  }

  #namesIn({ shape, stem, variables }: Anatomy): number[] {
    const values = variables.flatMap(({ kind, name, value }) =>
      kind === 'name' || kind === 'token' ? value.split(/[,|]/).map((one) => `${shape} ${name}=${one}`) : [],
    );
    return [stem, ...values].map(digestOfName);
  }
}
