import type { BlockSignal } from '../document/block-signal.js';
import type { SiteGraph } from '../graph/site-graph.js';
import type { StoredFinding } from '../lint/result.js';
import type { RuleSet } from '../lint/rule-api/rule-set.js';
import { FIRST_RULES, isLater } from '../lint/rule-api/versions.js';
import { PAGES_KEPT } from '../report/changes.js';
import { markOf } from '../report/failing.js';
import { writeWhole } from '../report/files.js';
import { Fingerprints, type Omissions } from '../report/fingerprint.js';
import type { BaselineEntry, Page, PageChange, ReportHead, Run } from '../report/schema.js';
import { decodeLeniently } from '../uri/percent.js';
import { withoutStandIn } from '../uri/site.js';
import { withoutFragment } from '../uri/split.js';
import type { Baseline } from './baseline.js';
import { ChecksumSet } from './checksum-set.js';
import { Coverage, type Visit } from './coverage.js';
import { FaultyUrls, keyOf } from './faulty-urls.js';
import { emptyFor } from './load-baseline.js';
import { SitePages, type SitePage } from './pages/site-pages.js';
import { Pairing } from './pairing.js';
import { canBeRequested, UnvisitedUrls, type Wanted } from './unvisited.js';
import { VolatileParts, type ExtraRequests } from './volatile-parts.js';

/** What kept this run from judging some codes. */
interface Gaps {
  /** The run could not read robots.txt, a sitemap, or the answer to its probe of a missing address. */
  lacksSiteFacts: boolean;
  checksExternal: boolean;
}

type Markable = Pick<StoredFinding, 'code' | 'occurrences' | 'baseline'>;

export interface ComparedRun extends Pick<Run, 'mode' | 'site'>, Omissions {
  ruleSet: RuleSet;
}

/** Compares this run with a baseline. */
export class Comparison {
  readonly #file: string;
  readonly #before: Baseline;
  readonly #now: Baseline;
  readonly #ruleSet: RuleSet;
  readonly #fingerprints: Fingerprints;
  readonly #unvisited: UnvisitedUrls;
  /** `#found` holds everything that the run found, and `#reported` holds the part that the report shows. */
  readonly #found: FaultyUrls;
  readonly #reported: FaultyUrls;
  /** The keys of the URLs that are new, and not merely found by a new check. */
  readonly #new = new Set<string>();
  #coverage: Coverage;
  #pairing = new Pairing([], []);
  /** Entries on pages with a block signal that the baseline accepts. They are kept in case those pages come back. */
  #dormant = new Set<BaselineEntry>();
  #volatile: VolatileParts | undefined;
  #pageChanges: PageChange[] | undefined;

  constructor(file: string, before: Baseline, run: ComparedRun) {
    const { ruleSet, site, mode } = run;
    const fingerprints = (this.#fingerprints = new Fingerprints(site, ruleSet.hasTrait, run));
    before.renameBy(fingerprints);
    this.#file = file;
    this.#before = before;
    this.#ruleSet = ruleSet;
    this.#now = emptyFor(ruleSet, mode);
    this.#unvisited = new UnvisitedUrls(before, fingerprints, (code) => this.#isAboutTarget(code));
    this.#found = new FaultyUrls(fingerprints);
    this.#reported = new FaultyUrls(fingerprints);
    this.#coverage = new Coverage(before, true);
  }

  get pagesBefore(): number {
    return this.#before.pagesChecked;
  }

  get history(): ReportHead['history'] {
    return this.#before.history;
  }

  /** The pages of an earlier report that must be looked for, each with its stable URL as its key. */
  earlierPages(): Map<string, string> {
    return this.#before.pages?.toRequest() ?? new Map<string, string>();
  }

  /** Returns what became of the pages of an earlier report. The comparison's result lists that too. */
  comparePages(pages: Iterable<SitePage>, withUnreached: boolean): PageChange[] {
    this.#pageChanges = this.#before.pages?.changesIn(
      new SitePages(pages, this.#fingerprints),
      withUnreached,
    );
    return this.#pageChanges ?? [];
  }

  /** A baseline of version 1 may have seen any URL. */
  readonly knows = (url: string): boolean => this.#before.seen?.has(this.#fingerprints.stable(url)) ?? true;

  readonly isNewSignal = (url: string, signal: BlockSignal): boolean =>
    this.#before.isNewSignal(this.#fingerprints.stable(url), signal);

  /**
   * Lets the comparison request pages. The crawl calls the returned function when it has no links left to follow, and
   * then requests the URLs that the function returns.
   */
  joinCrawl(graph: SiteGraph, requests: ExtraRequests): () => Promise<Wanted[]> {
    const wasSeen = (page: string): boolean => this.#before.seen?.has(page) ?? false;
    const volatile = (this.#volatile = new VolatileParts(graph, requests, this.#fingerprints, wasSeen));
    return () => this.#unvisited.next(graph, volatile);
  }

  /** Call once the findings are known, with every URL of the run. */
  async survey(visits: Iterable<[Visit, Markable[]]>, hasGaps: boolean): Promise<void> {
    this.#coverage = new Coverage(this.#before, hasGaps);
    for (const [visit, findings] of visits) {
      const name = this.#fingerprints.stable(visit.url);
      // A page that newly shows a block signal may not be the real one, so it proves no fix.
      visit.isAnswered &&= !visit.signals.some(([url, signal]) => this.isNewSignal(url, signal));
      for (const one of [name, ...(this.#unvisited.formerNames.get(name) ?? [])])
        this.#coverage.add(one, visit);
      this.#found.addPage(visit.url, findings);
    }
    const pairing = (this.#pairing = new Pairing(this.#before.entries, [...this.#found.byKey.values()]));
    pairing.pairEqual();
    pairing.pairByWildcards(this.#before.wildcardEntries());
    pairing.pairByComponent((code) => !this.#isAboutTarget(code));
    if (this.#volatile) await pairing.pairByVolatileParts(this.#volatile);
  }

  /**
   * Marks one page's findings as known, new, or found by a new check. A code that needs the whole site is never marked
   * as new when the run covered only part of the site.
   */
  marked<Found extends Markable>(page: string, findings: Found[]): Found[] {
    for (const [finding, occurrence, , url] of this.#fingerprints.of(findings)) {
      const key = keyOf(finding.code, url);
      if (this.#isKnown(key)) occurrence.baseline = 'known';
      else if (this.#isNewCheck(finding.code)) occurrence.new_check = true;
      else if (this.#coverage.isFull || !this.#ruleSet.hasTrait(finding.code, 'needs_whole_site')) {
        occurrence.baseline = 'new';
        this.#new.add(key);
      }
      if (finding.baseline !== 'new') finding.baseline = occurrence.baseline ?? finding.baseline;
    }
    for (const finding of findings) finding.occurrences = finding.occurrences.filter(markOf);
    this.#reported.addPage(page, findings);
    return findings.filter(({ occurrences }) => occurrences.length > 0);
  }

  /** Call once for each page of the report. */
  add(page: Page): void {
    this.#now.see(this.#fingerprints.stable(page.url), page);
  }

  result({ isTrusted, ...gaps }: Gaps & { isTrusted: boolean }): NonNullable<ReportHead['baseline']> {
    const gone = this.#before.entries.filter((entry) => !this.#pairing.found.has(entry));
    const dormant = (this.#dormant = new Set(
      gone.filter((entry) => this.#coverage.isOnAcceptedStandIn(entry)),
    ));
    const mended = new Set(
      gone.filter((entry) => isTrusted && !dormant.has(entry) && this.#wasChecked(entry, gaps)),
    );
    const unknown = [...this.#reported.byKey.keys()].filter((key) => !this.#isKnown(key));
    const targetOf = ({ url }: BaselineEntry): string => decodeLeniently(withoutFragment(url));
    const dead = new Set(
      [...this.#found.byKey.values()]
        .filter(({ code }) => this.#ruleSet.hasTrait(code, 'dead_end'))
        .map(targetOf),
    );
    const withSeverity = (entry: BaselineEntry): BaselineEntry => {
      const severity = this.#ruleSet.profileFor(entry.pages[0] ?? '').severities[entry.code];
      return { ...entry, severity: severity === 'off' ? undefined : severity };
    };
    return {
      file: this.#file,
      is_first: this.#before.isFirst || undefined,
      date: this.#before.date,
      score: this.#before.score,
      new: this.#new.size,
      known: this.#pairing.found.size,
      new_checks: unknown.length - this.#new.size,
      // A link that is spelt better but still leads nowhere has not been fixed.
      fixed: [...mended].filter((entry) => !dead.has(targetOf(entry))).map(withSeverity),
      not_checked: gone.filter((entry) => !mended.has(entry) && !dormant.has(entry)).map(withSeverity),
      page_changes: this.#pageChanges?.map(({ url, to, ...rest }) => ({
        ...rest,
        url: withoutStandIn(url),
        to: to && withoutStandIn(to),
      })),
    };
  }

  /**
   * Rewrites the baseline file. Entries that this run did not check are kept, or a later run would report them as new.
   */
  async update({ run, summary, baseline }: ReportHead): Promise<void> {
    const [before, now] = [this.#before, this.#now];
    const { isFull } = this.#coverage;
    now.entries = [...this.#entriesFound(), ...(baseline?.not_checked ?? []), ...this.#dormant];
    now.pagesChecked = summary.pages_checked;
    if (!isFull) {
      now.pagesChecked = Math.max(now.pagesChecked, before.pagesChecked);
      now.seen?.addAll(before.seen ?? new ChecksumSet());
      now.signals.addAll(before.signals);
    }
    // A run that changes nothing leaves the file as it is.
    const keysOf = ({ entries }: Baseline): string =>
      entries
        .map(({ code, url }) => keyOf(code, url))
        .sort()
        .join('\n');
    const isSame = keysOf(now) === keysOf(before);
    now.score = isFull || before.pagesChecked === 0 ? (summary.score ?? undefined) : before.score;
    now.date = (isSame && now.score === before.score && before.date) || run.started_at.slice(0, 10);
    await writeWhole(this.#file, now.lines());
  }

  /** Yields the entries for the updated baseline. An entry whose URL changes from run to run keeps its old URL. */
  *#entriesFound(): Generator<BaselineEntry> {
    const kept = new Set(this.#pairing.found);
    for (const [key, { code, url, pages, written }] of this.#reported.byKey) {
      const faulty = this.#found.byKey.get(key);
      const entry = faulty && this.#pairing.known.get(faulty);
      if (entry) kept.delete(entry);
      else if (this.#isKnown(key)) continue;
      // A run over part of the site sees only some of an entry's pages, so the earlier pages are kept.
      const earlier = this.#coverage.isFull ? [] : (entry?.pages ?? []);
      yield { code, url, pages: [...new Set([...earlier, ...pages])].slice(0, PAGES_KEPT), written };
    }
    yield* kept;
  }

  #isAboutTarget(code: string): boolean {
    const rule = this.#ruleSet.codes.get(code)?.rule;
    return rule?.checkTarget !== undefined || rule?.checkDestination !== undefined;
  }

  #isKnown(key: string): boolean {
    const faulty = this.#found.byKey.get(key);
    return faulty !== undefined && this.#pairing.known.has(faulty);
  }

  /** A baseline of version 1 lists no codes, so it is taken to know the codes of release 0.1. */
  #isNewCheck(code: string): boolean {
    const since = this.#ruleSet.codes.get(code)?.definition.since;
    return isLater(since, FIRST_RULES) && !this.#before.codes.includes(code);
  }

  #wasChecked(entry: BaselineEntry, { lacksSiteFacts, checksExternal }: Gaps): boolean {
    const { code, url, pages } = entry;
    const ruleSet = this.#ruleSet;
    const isGoneIfUnmet = (page: string): boolean => {
      // A file that the run did not find in a folder is gone, but a site can still have a page that nothing links to.
      if (this.#now.mode !== 'crawl') return true;
      // A crawl's only files are lists, such as `--traffic`. A row is mended only if its URL was requested again.
      return page.startsWith('/') ? !canBeRequested(page) : this.#coverage.hasMetTargetOf(entry);
    };
    return (
      pages.every((page) => (ruleSet.profileFor(page).severities[code] ?? 'off') !== 'off') &&
      !ruleSet.ignores(code, [url]) &&
      (checksExternal || !ruleSet.codes.get(code)?.rule.judges?.includes('other-sites')) &&
      this.#coverage.coversPagesOf(entry, isGoneIfUnmet) &&
      (!this.#isAboutTarget(code) || this.#coverage.coversTargetOf(entry, lacksSiteFacts)) &&
      (this.#coverage.isFull || !ruleSet.hasTrait(code, 'needs_whole_site'))
    );
  }
}
