import type { RuleSet } from '../lint/rule-set.js';
import { hint, type Hint } from '../model/hints.js';
import type { StoredFinding } from '../model/verdict.js';
import { count } from '../model/wording.js';
import type { Store } from '../store/store.js';

/** From this many URLs on, a spelling is the site's program at work. */
const URLS_OF_A_HABIT = 10;

/** A valid spelling that a site uses throughout is one note, on the first page that has it. */
export class Habits {
  /** For each such code: how many URLs have it, and the page that shows it. */
  readonly #habits = new Map<string, { urls: number; page?: string }>();

  constructor({ documents }: Store, { codes, hasTrait }: RuleSet) {
    const spread = documents.spreadOf([...codes.keys()].filter((code) => hasTrait(code, 'may_be_habit')));
    for (const [code, urls] of spread) if (urls >= URLS_OF_A_HABIT) this.#habits.set(code, { urls });
  }

  /** Call for the pages in their order. */
  shownOn(page: string, findings: StoredFinding[]): StoredFinding[] {
    return findings.flatMap((finding) => {
      const habit = finding.severity === 'info' ? this.#habits.get(finding.code) : undefined;
      if (!habit) return finding;
      return (habit.page ??= page) === page
        ? { ...finding, n: 1, occurrences: finding.occurrences.slice(0, 1) }
        : [];
    });
  }

  hints(): Hint[] {
    return Array.from(this.#habits, ([code, { urls, page = '' }]) =>
      hint('habit', { code, urls: count(urls, 'URL'), page }),
    );
  }
}
