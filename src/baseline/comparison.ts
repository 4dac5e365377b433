import { existsSync } from 'node:fs';
import type { RuleSet } from '../lint/rule-set.js';
import { UserError } from '../errors.js';
import type { BaselineEntry, Page, ReportHead, Run } from '../model/report.js';
import type { StoredFinding } from '../model/task.js';
import { Baseline } from './baseline.js';
import { prepareFile, writeWhole } from '../report/files.js';
import { Fingerprints } from '../report/fingerprint.js';
import { withSavedReport } from './saved-report.js';

export async function loadBaseline(file: string, willUpdate: boolean): Promise<Baseline> {
  if (willUpdate) prepareFile(file);
  if (!existsSync(file)) {
    if (willUpdate) return new Baseline();
    throw new UserError(`There is no baseline ${file}. Run once with --update-baseline to write it.`);
  }
  const baseline = await Baseline.read(file).catch((error: unknown) => {
    throw error instanceof UserError
      ? new UserError(`Cannot read the baseline ${file}: ${error.message}.`)
      : error;
  });
  if (baseline) return baseline;
  if (willUpdate)
    throw new UserError(
      `${file} is a report, which --update-baseline would destroy. Name another file with --baseline.`,
    );
  return withSavedReport(file, 'baseline', (report) => Baseline.ofReport(report));
}

/** This run beside an earlier one. */
export class Comparison {
  readonly #file: string;
  readonly #before: Baseline;
  readonly #now = new Baseline();
  readonly #fingerprints: Fingerprints;
  /** For each page and target that the baseline names: whether this run got an answer for it. */
  readonly #answered = new Map<string, boolean | undefined>();

  constructor(file: string, before: Baseline, site: Run['site']) {
    this.#file = file;
    this.#before = before;
    this.#fingerprints = new Fingerprints(site);
    for (const { url, pages } of before.entries.values())
      for (const name of [url, ...pages]) this.#answered.set(name, undefined);
  }

  get pagesBefore(): number {
    return this.#before.pagesChecked;
  }

  /** Marks one page's findings and occurrences as new or known. */
  mark(findings: StoredFinding[]): void {
    for (const [finding, occurrence, url] of this.#fingerprints.of(findings)) {
      occurrence.baseline = this.#before.entries.has(Baseline.keyOf({ code: finding.code, url }))
        ? 'known'
        : 'new';
      if (finding.baseline !== 'new') finding.baseline = occurrence.baseline;
    }
  }

  /** Call once for each page. */
  add({ url, outcome }: Page, findings: StoredFinding[]): void {
    this.#now.addPage(this.#fingerprints, url, findings);
    if (outcome === 'checked') this.#now.pagesChecked++;
    const name = this.#fingerprints.steady(url);
    if (this.#answered.has(name))
      this.#answered.set(
        name,
        this.#answered.get(name) === true || (outcome !== 'failed' && outcome !== 'skipped'),
      );
  }

  /** `sawAll`: nothing was left out, so a page that was not met is no longer on the site. */
  result(
    ruleSet: RuleSet,
    { isTrusted, sawAll }: { isTrusted: boolean; sawAll: boolean },
  ): NonNullable<ReportHead['baseline']> {
    const wasChecked = ({ code, url, pages }: BaselineEntry): boolean => {
      const answers = pages.map((page) => this.#answered.get(page));
      const isOn =
        pages.every((page) => (ruleSet.profileFor(page).severities[code] ?? 'off') !== 'off') &&
        !ruleSet.ignores(code, [url]);
      const targetFailed =
        ruleSet.codes.get(code)?.rule.checkTarget !== undefined && this.#answered.get(url) === false;
      return (
        isTrusted &&
        isOn &&
        !targetFailed &&
        !answers.includes(false) &&
        (sawAll || !answers.includes(undefined))
      );
    };
    const gone = [...this.#before.entries]
      .filter(([key]) => !this.#now.entries.has(key))
      .map(([, entry]) => entry);
    const known = this.#before.entries.size - gone.length;
    return {
      file: this.#file,
      new: this.#now.entries.size - known,
      known,
      fixed: gone.filter(wasChecked),
      not_checked: gone.filter((entry) => !wasChecked(entry)),
    };
  }

  /** What was not checked this time stays, or it would come back as new. */
  async update(notChecked: BaselineEntry[], sawWholeSite: boolean): Promise<void> {
    for (const entry of notChecked) this.#now.entries.set(Baseline.keyOf(entry), entry);
    if (!sawWholeSite) this.#now.pagesChecked = Math.max(this.#now.pagesChecked, this.pagesBefore);
    await writeWhole(this.#file, this.#now.lines());
  }
}
