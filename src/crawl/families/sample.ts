import type { Entry } from '../../model/entry.js';
import type { CutFamily, FamilyKind } from '../../model/family.js';

/** The requests of one family, and whether they were worth it. */
export class Sample {
  readonly family: CutFamily;
  readonly #size: number;
  /** The answers that did not count against it. */
  #credit = 0;
  #fruitlessInARow = 0;
  #underWay = 0;

  /** It is cut after `size` fruitless answers in a row. */
  constructor(kind: FamilyKind, pattern: string, { url, referrer }: Entry, size: number) {
    this.family = { kind, pattern, requested: 0, skipped: 0, entrance: { url, referrer } };
    this.#size = size;
  }

  get isCut(): boolean {
    return this.#fruitlessInARow >= this.#size;
  }

  /** Enough requests are under way to decide. Rounds grow with its credit, so a large family needs few. */
  get isFull(): boolean {
    return this.#underWay >= this.#size - this.#fruitlessInARow + this.#credit;
  }

  admit(): void {
    this.family.requested++;
    this.#underWay++;
  }

  /** `isFruitful` is undefined for an answer that shows neither. An exempt one counts only if it was fruitful. */
  note(isFruitful: boolean | undefined, isExempt = false): void {
    this.#underWay--;
    if (isFruitful) this.#fruitlessInARow = 0;
    else if (isExempt) return;
    if (isFruitful === false) this.#fruitlessInARow++;
    else this.#credit++;
  }
}

/** The samples of one kind of sign, by family. */
export class Samples extends Map<string, Sample> {
  of(key: string, start: () => Sample): Sample {
    const sample = this.get(key) ?? start();
    this.set(key, sample);
    return sample;
  }
}
