import { join, relative, resolve } from 'node:path';
import { relativePath, statOf } from '../../disk/paths.js';
import type { StoredFinding } from '../../lint/result.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import type { Occurrence } from '../../lint/schema.js';
import { increment } from '../../maps.js';
import { audit } from '../audit/audit.js';
import type { Context, Mode } from '../audit/mode.js';
import { withEarlierTree, type Change } from './git.js';

function pathFrom(top: string, file: string): string {
  return relativePath(top, resolve(file));
}

/** The position is left out, since an edit above a link moves it. */
function keyOf(path: string, code: string, { url }: Occurrence): string {
  return `${path}\0${code}\0${url}`;
}

/** The findings that a repository had before a change. `--changed-since` leaves them out. */
export class OlderFindings {
  /** The number of occurrences that were left out. */
  total = 0;
  readonly #change: Change;
  readonly #ruleSet: RuleSet;
  readonly #counts = new Map<string, number>();

  private constructor(change: Change, ruleSet: RuleSet) {
    this.#change = change;
    this.#ruleSet = ruleSet;
  }

  /** Checks the folders `roots` as they were before the change. */
  static async in(change: Change, roots: string[], mode: Mode, context: Context): Promise<OlderFindings> {
    const { options, ruleSet, signal, rules } = context;
    const older = new OlderFindings(change, ruleSet);
    const config = {
      ...options,
      ...{ changed_since: undefined, baseline: undefined, locate_in: undefined, traffic: undefined },
      ...{ reports: [], external: false, external_cache: undefined },
    };
    await withEarlierTree(change, async (tree) => {
      const earlier = roots
        .map((root) => join(tree, relative(change.top, root)))
        .filter((root) => statOf(root));
      if (earlier.length === 0) return;
      await audit(mode, earlier, config, { signal, rules }, ({ findings }) => {
        for (const { file = '', code, occurrences } of findings)
          for (const key of occurrences.map((occurrence) => keyOf(pathFrom(tree, file), code, occurrence)))
            increment(older.#counts, key);
      });
    });
    return older;
  }

  /** Returns what is new among a file's findings. Call it once for each file. */
  newIn(file: string, findings: StoredFinding[]): StoredFinding[] {
    const path = pathFrom(this.#change.top, file);
    const { changed } = this.#change;
    return findings.flatMap((finding) => {
      // External links are not requested twice. Their findings count as new in a file that changed.
      const isExternal = this.#ruleSet.definitionOf(finding.code).rule.judges?.join() === 'other-sites';
      const occurrences = finding.occurrences.filter((occurrence) => {
        const key = keyOf(changed.get(path) ?? path, finding.code, occurrence);
        const left = this.#counts.get(key) ?? 0;
        if (left > 0) this.#counts.set(key, left - 1);
        return isExternal ? changed.has(path) : left === 0;
      });
      this.total += finding.occurrences.length - occurrences.length;
      const n = new Set(occurrences.map(({ url }) => url)).size;
      return n === 0
        ? []
        : { ...finding, n, occurrences, values: { ...finding.values, example: occurrences[0]?.url ?? '' } };
    });
  }
}
