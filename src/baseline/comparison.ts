import type { RuleSet } from '../lint/rule-set.js';
import { addTo } from '../model/add-to.js';
import { markOf } from '../model/failing.js';
import type { BaselineEntry, Occurrence, Page, ReportHead, Run } from '../model/report.js';
import type { StoredFinding } from '../model/verdict.js';
import { FIRST_RULES, isLater } from '../model/versions.js';
import { writeWhole } from '../report/files.js';
import { Fingerprints } from '../report/fingerprint.js';
import { Baseline, PAGES_KEPT } from './baseline.js';
import { outlineOf } from './changing-urls.js';
import { Coverage, type Visit } from './coverage.js';
import { Digests } from './digests.js';
import { emptyFor } from './load-baseline.js';
import { WallMemory } from './wall-memory.js';

type Reach = Record<'lacksFacts' | 'checksOtherSites', boolean>;

/** This run beside an earlier one. */
export class Comparison {
  /** None for a baseline that is only now being written. */
  readonly walls: WallMemory | undefined;
  readonly #file: string;
  readonly #before: Baseline;
  readonly #now: Baseline;
  readonly #ruleSet: RuleSet;
  readonly #fingerprints: Fingerprints;
  #coverage: Coverage;
  /** The keys of the baseline's entries that were found again, as they are or with other generated values. */
  readonly #found = new Set<string>();
  /** By outline: the keys of entries of which none was found as it is. Their values change, if anything has that outline. */
  readonly #changing = new Map<string, string[]>();
  /** The keys of the entries that are new, and not merely found by a new check. */
  readonly #new = new Set<string>();

  constructor(file: string, before: Baseline, site: Run['site'], ruleSet: RuleSet) {
    this.#file = file;
    this.#before = before;
    this.#fingerprints = new Fingerprints(site, ruleSet.hasTrait);
    this.#ruleSet = ruleSet;
    this.#now = emptyFor(ruleSet);
    this.#coverage = new Coverage(before, true);
    this.walls = before.pagesChecked > 0 ? new WallMemory(before, this.#fingerprints) : undefined;
  }

  get pagesBefore(): number {
    return this.#before.pagesChecked;
  }

  /** Call first, with every URL of the run. */
  survey(visits: Iterable<[Visit, StoredFinding[]]>, hasGaps: boolean): void {
    const { entries } = this.#before;
    this.#coverage = new Coverage(this.#before, hasGaps);
    for (const [visit, findings] of visits) {
      this.#coverage.add(this.#fingerprints.steady(visit.url), visit);
      for (const [{ code }, , url] of this.#fingerprints.of(findings))
        if (entries.has(Baseline.keyOf({ code, url }))) this.#found.add(Baseline.keyOf({ code, url }));
    }
    const steady = new Set(
      Array.from(entries, ([key, entry]) => (this.#found.has(key) ? this.#outlineOf(entry) : '')),
    );
    for (const [key, entry] of entries) {
      const outline = this.#outlineOf(entry);
      if (!steady.has(outline)) addTo(this.#changing, outline, key);
    }
  }

  /** One page's findings, marked as known, new, or found by a new check. What takes the whole site is not new on a part of it. */
  marked(findings: StoredFinding[]): StoredFinding[] {
    for (const [finding, occurrence, url] of this.#fingerprints.of(findings)) {
      const entry = { code: finding.code, url };
      if (this.#isKnown(entry)) occurrence.baseline = 'known';
      else if (this.#isNewCheck(finding.code, occurrence)) occurrence.new_check = true;
      else if (this.#coverage.isFull || !this.#ruleSet.hasTrait(finding.code, 'needs_whole_site')) {
        occurrence.baseline = 'new';
        this.#new.add(Baseline.keyOf(entry));
      }
      if (finding.baseline !== 'new') finding.baseline = occurrence.baseline ?? finding.baseline;
    }
    for (const finding of findings) finding.occurrences = finding.occurrences.filter(markOf);
    return findings.filter(({ occurrences }) => occurrences.length > 0);
  }

  /** Call once for each page of the report. */
  add(page: Page, findings: StoredFinding[]): void {
    this.#now.addPage(this.#fingerprints, page.url, findings);
    this.#now.see(this.#fingerprints.steady(page.url), page);
    if (page.outcome === 'checked') this.#now.pagesChecked++;
  }

  result({ isTrusted, ...reach }: Reach & { isTrusted: boolean }): NonNullable<ReportHead['baseline']> {
    const gone = [...this.#before.entries].flatMap(([key, entry]) => (this.#found.has(key) ? [] : [entry]));
    const fixed = new Set(gone.filter((entry) => isTrusted && this.#wasChecked(entry, reach)));
    const unknown = [...this.#now.entries.values()].filter((entry) => !this.#isKnown(entry));
    return {
      file: this.#file,
      date: this.#before.date,
      score: this.#before.score,
      new: this.#new.size,
      known: this.#found.size,
      new_checks: unknown.length - this.#new.size,
      fixed: [...fixed],
      not_checked: gone.filter((entry) => !fixed.has(entry)),
    };
  }

  /** What was not checked this time stays, or it would come back as new. An entry whose values change keeps its old ones. */
  async update({ run, summary, baseline }: ReportHead): Promise<void> {
    const [before, now] = [this.#before, this.#now];
    const { isFull } = this.#coverage;
    for (const [key, entry] of now.entries)
      if (!before.entries.has(key) && this.#isKnown(entry)) now.entries.delete(key);
    for (const [key, entry] of before.entries) {
      // A part of the site shows only some of an entry's pages.
      const pages = [
        ...new Set([...(isFull ? [] : entry.pages), ...(now.entries.get(key) ?? entry).pages]),
      ].slice(0, PAGES_KEPT);
      if (this.#found.has(key)) now.entries.set(key, { ...entry, pages });
    }
    for (const entry of baseline?.not_checked ?? []) now.entries.set(Baseline.keyOf(entry), entry);
    if (!isFull) {
      now.pagesChecked = Math.max(now.pagesChecked, before.pagesChecked);
      now.seen?.addAll(before.seen ?? new Digests());
      now.looks.addAll(before.looks);
    }
    // A run that changes nothing leaves the file as it is.
    const isSame =
      now.entries.size === before.entries.size &&
      [...now.entries.keys()].every((key) => before.entries.has(key));
    now.score = isFull || before.pagesChecked === 0 ? (summary.score ?? undefined) : before.score;
    now.date = (isSame && now.score === before.score && before.date) || run.started_at.slice(0, 10);
    await writeWhole(this.#file, now.lines());
  }

  #outlineOf({ code, url }: Pick<BaselineEntry, 'code' | 'url'>): string {
    return Baseline.keyOf({ code, url: outlineOf(url, !this.#isAboutTarget(code)) });
  }

  #isAboutTarget(code: string): boolean {
    const rule = this.#ruleSet.codes.get(code)?.rule;
    return rule?.checkTarget !== undefined || rule?.checkDestination !== undefined;
  }

  #isKnown(entry: Pick<BaselineEntry, 'code' | 'url'>): boolean {
    if (this.#before.entries.has(Baseline.keyOf(entry))) return true;
    const earlier = this.#changing.size > 0 ? this.#changing.get(this.#outlineOf(entry)) : undefined;
    if (earlier && !this.#found.has(earlier[0] ?? '')) for (const key of earlier) this.#found.add(key);
    return earlier !== undefined;
  }

  #isNewCheck(code: string, { since }: Occurrence): boolean {
    const { codes, rulesVersion } = this.#before;
    const isLaterCode = isLater(this.#ruleSet.definitionOf(code).definition.since, FIRST_RULES);
    return (isLaterCode && !codes.includes(code)) || isLater(since, rulesVersion);
  }

  #wasChecked(entry: BaselineEntry, { lacksFacts, checksOtherSites }: Reach): boolean {
    const { code, url, pages } = entry;
    const ruleSet = this.#ruleSet;
    return (
      pages.every((page) => (ruleSet.profileFor(page).severities[code] ?? 'off') !== 'off') &&
      !ruleSet.ignores(code, [url]) &&
      (checksOtherSites || !ruleSet.codes.get(code)?.rule.judges?.includes('other-sites')) &&
      !(lacksFacts && isLater(ruleSet.codes.get(code)?.definition.since, FIRST_RULES)) &&
      this.#coverage.coversPagesOf(entry) &&
      (!this.#isAboutTarget(code) || this.#coverage.coversTargetOf(entry)) &&
      (this.#coverage.isFull || !ruleSet.hasTrait(code, 'needs_whole_site'))
    );
  }
}
