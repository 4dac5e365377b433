import { existsSync } from 'node:fs';
import { UserError } from '../errors.js';
import type { RuleSet } from '../lint/rule-set.js';
import type { BaselineEntry, Occurrence, Page, ReportHead, Run } from '../model/report.js';
import type { StoredFinding } from '../model/verdict.js';
import { FIRST_RULES, isLater } from '../model/versions.js';
import { prepareFile, writeWhole } from '../report/files.js';
import { Fingerprints } from '../report/fingerprint.js';
import { withoutFragment } from '../uri/split.js';
import { Baseline } from './baseline.js';
import { withSavedReport } from './saved-report.js';

function emptyFor({ version, codes }: RuleSet): Baseline {
  return Object.assign(new Baseline(), { rulesVersion: version, codes: [...codes.keys()] });
}

export async function loadBaseline(file: string, willUpdate: boolean, ruleSet: RuleSet): Promise<Baseline> {
  if (willUpdate) prepareFile(file);
  if (!existsSync(file)) {
    if (willUpdate) return emptyFor(ruleSet);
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
  return withSavedReport(file, 'baseline', ruleSet.hasTrait, (report) => Baseline.ofReport(report));
}

/** This run beside an earlier one. */
export class Comparison {
  readonly #file: string;
  readonly #before: Baseline;
  readonly #now: Baseline;
  readonly #ruleSet: RuleSet;
  /** The keys of the entries that are new, and not merely found by a new check. */
  readonly #new = new Set<string>();
  readonly #fingerprints: Fingerprints;
  /** For each page and target that the baseline names: whether this run got an answer for it. */
  readonly #answered = new Map<string, boolean | undefined>();

  constructor(file: string, before: Baseline, site: Run['site'], ruleSet: RuleSet) {
    this.#file = file;
    this.#before = before;
    this.#fingerprints = new Fingerprints(site, ruleSet.hasTrait);
    this.#ruleSet = ruleSet;
    this.#now = emptyFor(ruleSet);
    for (const { url, pages } of before.entries.values())
      for (const name of [withoutFragment(url), ...pages]) this.#answered.set(name, undefined);
  }

  get pagesBefore(): number {
    return this.#before.pagesChecked;
  }

  /** Marks one page's findings and occurrences as known, new, or found by a new check. */
  mark(findings: StoredFinding[]): void {
    for (const [finding, occurrence, url] of this.#fingerprints.of(findings)) {
      const key = Baseline.keyOf({ code: finding.code, url });
      if (this.#before.entries.has(key)) occurrence.baseline = 'known';
      else if (this.#isNewCheck(finding.code, occurrence)) occurrence.new_check = true;
      else {
        occurrence.baseline = 'new';
        this.#new.add(key);
      }
      if (finding.baseline !== 'new') finding.baseline = occurrence.baseline ?? finding.baseline;
    }
  }

  #isNewCheck(code: string, { since }: Occurrence): boolean {
    const { codes, rulesVersion } = this.#before;
    const isLaterCode = isLater(this.#ruleSet.definitionOf(code).definition.since, FIRST_RULES);
    return (isLaterCode && !codes.includes(code)) || isLater(since, rulesVersion);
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
  result({
    isTrusted,
    sawAll,
    lacksFacts,
  }: Record<'isTrusted' | 'sawAll' | 'lacksFacts', boolean>): NonNullable<ReportHead['baseline']> {
    const ruleSet = this.#ruleSet;
    const wasChecked = ({ code, url, pages }: BaselineEntry): boolean => {
      const answers = pages.map((page) => this.#answered.get(page));
      const isOn =
        pages.every((page) => (ruleSet.profileFor(page).severities[code] ?? 'off') !== 'off') &&
        !ruleSet.ignores(code, [url]);
      const { rule, definition } = ruleSet.codes.get(code) ?? {};
      const isAboutTarget = rule?.checkTarget !== undefined || rule?.checkDestination !== undefined;
      const targetFailed = isAboutTarget && this.#answered.get(withoutFragment(url)) === false;
      return (
        isTrusted &&
        isOn &&
        !targetFailed &&
        !(lacksFacts && isLater(definition?.since, FIRST_RULES)) &&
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
      new: this.#new.size,
      known,
      new_checks: this.#now.entries.size - known - this.#new.size,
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
