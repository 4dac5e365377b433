import QuickLRU from 'quick-lru';
import { serverOf } from '../../uri/site.js';
import { Sample, Samples } from './sample.js';
import { digestOfName, patternOf, type FamilyMember, type Sign, type Trial } from './sign.js';

/** A parameter that changes nothing, such as a session id: URLs that differ only in it give one page. */
export class Repeats implements Sign {
  readonly samples = new Samples();
  readonly #size: number;
  /** For a URL without one of its variables: what the first such URL gave. Null while that is under way. */
  readonly #firsts = new QuickLRU<number, number | null>({ maxSize: 200_000 });

  constructor(size: number) {
    this.#size = size;
  }

  trialsOf(member: FamilyMember): Trial[] {
    const { entry, stem, shape, variables } = member;
    const written = variables.map(({ name, value }) => `${name}=${value}`);
    return variables.map(({ name, kind }, index): Trial => {
      const rest = digestOfName(
        `${name} ${serverOf(entry.url)}${stem}?${written.toSpliced(index, 1).join('&')}`,
      );
      // A token is added to every path of a site alike.
      const isEverywhere = kind === 'token' && !name.startsWith('/');
      const pattern = (): string => patternOf(isEverywhere ? { ...member, shape: '/**' } : member, name);
      const sample = this.samples.of(
        `${isEverywhere ? '' : shape} ${name}`,
        () => new Sample('repeats', pattern(), entry, this.#size),
      );
      const isFirst = !this.#firsts.has(rest);
      return {
        sample,
        isExempt: isFirst,
        admit: () => void (isFirst && this.#firsts.set(rest, null)),
        judge: ({ essence = null, outcome }) => {
          if (isFirst) return void this.#firsts.set(rest, essence);
          // What is no page, or is missing, may differ in ways that were not read.
          return outcome !== 'checked' || essence === null || essence !== this.#firsts.get(rest);
        },
      };
    });
  }
}
