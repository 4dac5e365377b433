import type { SiteGraph } from '../../graph/site-graph.js';
import type { StoredFinding } from '../../lint/result.js';
import type { RuleSet } from '../../lint/rules/rule-set.js';
import { hint, type Hint } from '../../messages/hints.js';
import { count } from '../../messages/wording.js';
import { compareText } from '../../strings.js';

/** From this many URLs on, a spelling is the site's program at work. */
const URLS_OF_A_HABIT = 10;

/** A valid spelling that a site uses throughout is one note, on the first page that has it. */
export class Habits {
  /** For each such code: how many URLs have it, and the page that shows it. */
  readonly #habits = new Map<string, { urls: number; page?: string }>();

  constructor({ documents, urls }: SiteGraph, { hasTrait }: RuleSet) {
    const urlsByCode = new Map<string, Set<number | string>>();
    for (const id of documents.withAdvice)
      for (const { code, severity, occurrences } of documents.results.get(id)?.findings ?? []) {
        if (severity !== 'info' || !hasTrait(code, 'may_be_habit')) continue;
        const distinct = urlsByCode.get(code) ?? new Set();
        urlsByCode.set(code, distinct);
        // An id takes less memory than a second copy of the URL.
        for (const { resolved } of occurrences)
          if (resolved !== null) distinct.add(urls.find(resolved) ?? resolved);
      }
    for (const [code, { size }] of [...urlsByCode].sort(([a], [b]) => compareText(a, b)))
      if (size >= URLS_OF_A_HABIT) this.#habits.set(code, { urls: size });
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
