import { anatomyOf } from '../../uri/anatomy.js';
import { Sample, Samples } from './sample.js';
import { patternOf, type FamilyMember, type Sign, type Trial } from './sign.js';
import type { Yield } from './yield.js';

/** A calendar may have a few empty years, and a list a few pages of what is known. */
const TIMES_THE_SAMPLE = 3;

/** Calendars, filters and lists without end: views that lead only to more views. */
export class Views implements Sign {
  readonly samples = new Samples();
  readonly #yield: Yield;
  readonly #size: number;

  constructor(yields: Yield, size: number) {
    this.#yield = yields;
    this.#size = size * TIMES_THE_SAMPLE;
  }

  trialsOf(member: FamilyMember): Trial[] {
    const kind = this.#yield.viewOf(member);
    if (!kind) return [];
    const { entry, shape, variables } = member;
    const isList = variables.some((variable) => variable.kind === 'paging');
    const telling =
      kind === 'filters' ? undefined : variables.find((variable) => variable.kind !== 'name')?.name;
    const sample = this.samples.of(
      `${kind} ${isList} ${shape}`,
      () => new Sample(kind, patternOf(member, telling), entry, this.#size),
    );
    // The pages that are no views are finite, and so are the views that they link to, unless those multiply.
    const from = entry.referrer === '' ? undefined : anatomyOf(entry.referrer);
    const isExempt = !from || !(this.#yield.viewOf(from) ?? this.#yield.addsUp(member));
    return [
      { sample, isExempt, judge: ({ outcome }) => outcome === 'checked' && this.#yield.isFruitful(member) },
    ];
  }
}
