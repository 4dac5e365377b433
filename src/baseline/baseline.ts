import * as z from 'zod';
import type { BlockSignal } from '../document/block-signal.js';
import { UserError } from '../errors.js';
import { FIRST_RULES } from '../lint/rule-api/versions.js';
import { Fingerprints } from '../report/fingerprint.js';
import { byPage } from '../report/issues/by-page.js';
import { scoreToShow } from '../report/phrases.js';
import {
  baselineEntrySchema,
  type BaselineEntry,
  type Page,
  type PastRun,
  type ReportView,
} from '../report/schema.js';
import { compareText } from '../strings.js';
import { ChecksumSet } from './checksum-set.js';
import { FaultyUrls, keyOf } from './faulty-urls.js';
import { historyAfter } from './history.js';
import { EarlierPages } from './pages/earlier-pages.js';
import { assertNotNewer, checked, membersOf } from './read-json.js';

const BASELINE_VERSION = 2;

/** A missing page may be repaired in a way that shows one of these signals, so they are accepted in advance. */
const SIGNALS_OF_A_REPAIR: BlockSignal[] = ['empty', 'redirect', 'duplicate'];

/**
 * The names of each block signal in release 0.2. Its baselines hold checksums of these names, which cannot be
 * converted.
 */
const FORMER_NAMES: Record<BlockSignal, string[]> = {
  login_prompt: ['invitation', 'login'],
  login: ['to_login', 'detour', 'to_elsewhere'],
  redirect: ['detour', 'to_elsewhere', 'to_login'],
  shell: ['bare'],
  empty: ['data'],
  duplicate: ['twin', 'login', 'invitation'],
  no_data: ['call_failed', 'call_refused'],
};

const fileSchema = z.object({
  mode: z.string().optional(),
  rules_version: z.string().optional(),
  codes: z.array(z.string()).optional(),
  date: z.string().optional(),
  score: z.number().optional(),
  seen: z.string().optional(),
  looks: z.string().optional(),
  pages_checked: z.number(),
  findings: z.array(baselineEntrySchema),
});

/** A set of findings, each identified by its code and its stable URL. */
export class Baseline {
  /** The command that wrote the baseline. Releases up to 0.2 did not record it. */
  mode: string | undefined;
  pagesChecked = 0;
  /** The date and score of the run that wrote the baseline. Version 1 of the format has neither. */
  date: string | undefined;
  score: number | undefined;
  /** The rules version and the codes that existed when the baseline was written. Version 1 records neither. */
  rulesVersion: string = FIRST_RULES;
  codes: string[] = [];
  /** The pages that answered, even with a redirect or a 404. Version 1 knows only the pages that its findings name. */
  seen: ChecksumSet | undefined;
  /** The pages in `seen` that showed a block signal, each stored together with its signal. */
  signals = new ChecksumSet();
  /** Each entry stands for one URL, so assets that differ only in their build hash have an entry each. */
  entries: BaselineEntry[] = [];
  /** There is no file yet, and this run is to write it. */
  isFirst = false;
  /** Only a report has these two. */
  pages: EarlierPages | undefined;
  history: PastRun[] | undefined;
  #isReport = false;
  #named: Set<string> | undefined;

  static ofReport(report: ReportView): Baseline {
    const baseline = new Baseline();
    const fingerprints = new Fingerprints(report.run.site, report.hasTrait);
    const faulty = new FaultyUrls(fingerprints, { countsPages: true });
    baseline.#isReport = true;
    baseline.mode = report.run.mode;
    baseline.codes = Object.keys(report.codes);
    baseline.pagesChecked = report.summary.pages_checked;
    baseline.date = report.run.started_at.slice(0, 10);
    baseline.score = scoreToShow(report) ?? undefined;
    if (report.run.rules_version !== undefined)
      for (const page of report.pages) baseline.see(fingerprints.stable(page.url), page);
    for (const findings of byPage(report.findings)) faulty.addPage(findings[0]?.page ?? '', findings);
    baseline.entries = [...faulty.byKey.values()]
      .filter(({ code }) => !report.hasTrait(code, 'reported_once'))
      .map(({ code, url, pages, written, other_pages, page_count = pages.length }) => ({
        code,
        url,
        pages,
        written,
        other_pages,
        page_count,
      }));
    // What that run could not check is still known, or it would count as new when it is seen again.
    baseline.entries = baseline.entries.concat(report.baseline?.not_checked ?? []);
    if (!report.list && !report.plan) baseline.pages = new EarlierPages(report);
    baseline.history = historyAfter(report);
    return baseline;
  }

  /** Returns undefined if the file is a JSON report rather than a baseline. */
  static async read(file: string): Promise<Baseline | undefined> {
    const content: Record<string, unknown> = {};
    const findings: unknown[] = [];
    for await (const { name, value, isItem } of membersOf(
      file,
      [
        'baseline_version',
        'schema_version',
        'mode',
        'rules_version',
        'codes',
        'seen',
        'looks',
        'pages_checked',
        'date',
        'score',
      ],
      ['findings'],
    )) {
      if (name === 'schema_version') return undefined;
      if (isItem) findings.push(value);
      else content[name] = value;
    }
    assertNotNewer(content['baseline_version'], BASELINE_VERSION);
    if (content['baseline_version'] !== 1 && content['baseline_version'] !== BASELINE_VERSION)
      throw new UserError('it is neither a baseline nor a JSON report of hreflint');
    const valid = checked(fileSchema, { ...content, findings }, '');
    const baseline = new Baseline();
    baseline.mode = valid.mode;
    baseline.pagesChecked = valid.pages_checked;
    baseline.date = valid.date;
    baseline.score = valid.score;
    baseline.codes = valid.codes ?? [];
    baseline.seen = valid.seen === undefined ? undefined : new ChecksumSet(valid.seen);
    baseline.signals = new ChecksumSet(valid.looks);
    baseline.entries = valid.findings;
    return baseline;
  }

  see(name: string, { outcome, resembles }: Pick<Page, 'outcome' | 'resembles'>): void {
    if (outcome === 'failed' || outcome === 'skipped') return;
    (this.seen ??= new ChecksumSet()).add(name);
    for (const signal of outcome === 'missing' ? SIGNALS_OF_A_REPAIR : resembles ? [resembles] : [])
      this.signals.add(`${signal} ${name}`);
  }

  /**
   * Returns whether the baseline saw this page without this signal. Version 1 stored no signals, so any page that it
   * names counts as seen without one.
   */
  isNewSignal(name: string, signal: BlockSignal): boolean {
    if (!this.seen)
      return (
        signal !== 'duplicate' &&
        (this.#named ??= new Set(this.entries.flatMap(({ pages }) => pages))).has(name)
      );
    return (
      this.seen.has(name) &&
      ![signal, ...FORMER_NAMES[signal]].some((known) => this.signals.has(`${known} ${name}`))
    );
  }

  /**
   * Returns the entries whose `*` may match any number of URLs. Such entries come from releases up to 0.2, which masked
   * more of a URL, and from reports, which cannot tell masked URLs apart.
   */
  wildcardEntries(): BaselineEntry[] {
    const mark = this.mode === undefined ? '*' : this.#isReport ? '=*' : undefined;
    return this.entries.filter(({ url }) => mark !== undefined && url.includes(mark));
  }

  /**
   * Applies the current masking of `fingerprints` to the entries, for example to a parameter that the config has begun
   * to ignore since the baseline was written.
   */
  renameBy(fingerprints: Fingerprints): void {
    const renamed = new Set<string>();
    this.entries = this.entries.flatMap(({ code, url: before, pages, ...rest }) => {
      const url = fingerprints.stable(before);
      if (url !== before && renamed.has(keyOf(code, url))) return [];
      renamed.add(keyOf(code, url));
      return { code, url, pages: [...new Set(pages.map((page) => fingerprints.stable(page)))], ...rest };
    });
  }

  /**
   * Yields the file's text, sorted and with one finding per line, so that a diff shows exactly what was added and
   * removed.
   */
  *lines(): Generator<string> {
    const sorted = this.entries.toSorted((a, b) => compareText(a.code, b.code) || compareText(a.url, b.url));
    yield `{\n  "baseline_version": ${BASELINE_VERSION},\n  "rules_version": ${JSON.stringify(this.rulesVersion)},\n`;
    for (const [key, value] of Object.entries({ mode: this.mode, date: this.date, score: this.score }))
      if (value !== undefined) yield `  "${key}": ${JSON.stringify(value)},\n`;
    yield `  "codes": ${JSON.stringify(this.codes.toSorted(compareText))},\n  "pages_checked": ${this.pagesChecked},\n  "findings": [`;
    for (const [index, { code, url, pages, written }] of sorted.entries()) {
      const [name, link, ...places] = [code, url, ...pages].map((text) => JSON.stringify(text));
      const spelling = written === undefined ? '' : `, "written": ${JSON.stringify(written)}`;
      yield `${index > 0 ? ',' : ''}\n    { "code": ${name}, "url": ${link}, "pages": [${places.join(', ')}]${spelling} }`;
    }
    yield `\n  ],\n  "seen": "${this.seen?.toString() ?? ''}",\n  "looks": "${this.signals.toString()}"\n}\n`;
  }
}
