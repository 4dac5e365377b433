import type { PlanSummary } from '../../analysis/schema.js';
import type { SiteAnalysis } from '../../analysis/site-analysis.js';
import type { Comparison } from '../../baseline/comparison.js';
import type { Options } from '../../config/options.js';
import { TOOL } from '../../disk/package.js';
import type { SiteGraph } from '../../graph/site-graph.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import { describeHint, type Hint } from '../../messages/hints.js';
import { count } from '../../messages/wording.js';
import { maskData, maskedList } from '../../secrets/mask-data.js';
import type { Stop } from '../../stop.js';
import { describeRules } from '../describe.js';
import { failsRun } from '../failing.js';
import { IssueCollector } from '../issues/collector.js';
import type { Locator } from '../locate/locator.js';
import { SavedList } from '../saved-list.js';
import type { Finding, Page, ReportView, Run, Summary } from '../schema.js';
import type { Traffic } from '../traffic/traffic.js';
import { weighed } from '../traffic/weigh.js';
import { Copies } from './copies.js';
import type { Gathered } from './gathered.js';
import { Habits } from './habits.js';
import { generalHints } from './hints.js';
import { markNotRun } from './not-run.js';
import { ReportPages } from './report-pages.js';
import { roundedScore, Tally } from './tally.js';
import { reasonsToDistrust, sawOnlyLogin } from './trust.js';
import { uncheckedLinksIn } from './unchecked-links.js';

export interface Circumstances extends Pick<Run, 'mode' | 'site'> {
  startedAt: Date;
  notices: Hint[];
  options: Options;
  ruleSet: RuleSet;
  traffic?: Traffic;
  comparison?: Comparison;
  locator?: Locator;
  analysis?: SiteAnalysis;
  /** Collects the functions to call once the report is no longer needed. */
  cleanUp: (() => void)[];
}

function stoppedBy(stop: Stop | undefined, { byReason }: Tally): Run['stopped_by'] {
  if (stop) return stop.by;
  if (byReason.has('max_pages')) return 'max_pages';
  return byReason.has('max_depth') ? 'max_depth' : null;
}

function summaryOfPlan({ passed, faulty }: PlanSummary): Pick<Summary, 'score' | 'urls_checked'> {
  const urls_checked = passed + faulty;
  return { urls_checked, score: urls_checked === 0 ? null : roundedScore((100 * passed) / urls_checked) };
}

/** Counts the URLs that lie outside the start folder or the base URL, and that no rule could judge. */
function countAboveBase(graph: SiteGraph): number {
  return graph.entryIds().filter((id) => {
    const { reason, belowBase } = graph.answers.typeOf(id) ?? {};
    return (reason?.code === 'outside_root' || reason?.code === 'outside_folder') && belowBase === undefined;
  }).length;
}

/** Makes the report. One walk over the graph gives the summary, the exit code, the link issues and the lists. */
export function assemble(
  gathered: Gathered,
  {
    mode,
    site,
    startedAt,
    notices,
    options,
    ruleSet,
    traffic,
    comparison,
    locator,
    analysis,
    cleanUp,
  }: Circumstances,
): { report: ReportView; checkedNothing: boolean } {
  const { graph, secrets, journal, stop, plan, isCrawl } = gathered;
  // Only a crawl collapses habits. In files, every occurrence can be fixed, and --fix needs them all.
  const habits = isCrawl ? new Habits(graph, ruleSet) : undefined;
  const pages = new ReportPages(graph, ruleSet, {
    isScored: !plan && !gathered.list?.decoded,
    startUrls: gathered.startUrls,
    comparison,
    copies: isCrawl ? new Copies(graph) : undefined,
    habits,
    older: gathered.older,
    locator,
    inlinks: analysis?.search.inlinks,
    secrets,
    planFile: plan && gathered.targets[0],
  });
  const tally = new Tally(gathered.isCrawl === true);
  const checksExternal = options.external && analysis !== undefined;
  const { hasTrait } = ruleSet;
  const rules = describeRules(ruleSet);
  const wordingOf: ReportView['wordingOf'] = (code) => rules.codes[code] ?? {};
  // Traffic is assigned only once all pages are known, and it changes the link issues, so they are collected later.
  const issues = traffic ? undefined : new IssueCollector({ codes: rules.codes, hasTrait, wordingOf });
  const saved = { pages: new SavedList<Page>(), findings: new SavedList<Finding>() };
  cleanUp.push(
    () => saved.pages.close(),
    () => saved.findings.close(),
  );
  let fails = false;
  for (const entry of pages.all()) {
    tally.add(entry);
    const findings = pages.describe(entry);
    saved.pages.add(entry.page);
    for (const finding of findings) saved.findings.add(finding);
    issues?.addPage(findings);
    comparison?.add(entry.page);
    fails ||= entry.findings.some((finding) => failsRun(finding, options.fail_on));
  }

  const uncheckedLinks = [...uncheckedLinksIn(graph)];
  const stopped_by = stoppedBy(stop, tally);
  const sawWholeSite = stopped_by === null && !gathered.isSelection;
  const untrusted = stop ? [stop.message] : reasonsToDistrust(tally, options, gathered);
  if (comparison && untrusted.length === 0 && sawWholeSite && tally.checked * 2 < comparison.pagesBefore) {
    untrusted.push(
      `Only ${count(tally.checked, 'page')} checked, under half of the baseline's ${comparison.pagesBefore}. If the site has shrunk, delete the baseline and write a new one.`,
    );
  }
  const baseline = comparison?.result({
    isTrusted: untrusted.length === 0,
    lacksSiteFacts: gathered.hasGaps === true || analysis?.search.lacksSitemap === true,
    checksExternal,
  });
  // A crawl can stop before its first page, for example after a wrong password. There is then nothing to continue.
  const neverBegan = isCrawl && stop?.by === 'site_unavailable' && tally.checked === 0 && !options.state;
  const report: ReportView = {
    schema_version: 1,
    tool: TOOL,
    run: {
      mode,
      targets: gathered.targets.map(secrets.mask),
      site,
      started_at: startedAt.toISOString(),
      duration_ms: Date.now() - startedAt.getTime(),
      complete: stopped_by === null,
      stopped_by,
      rules_version: ruleSet.version,
      fail_on: options.fail_on,
      exit_code: untrusted.length > 0 ? 3 : fails && !options.update_baseline ? 1 : 0,
      untrusted: untrusted.map(secrets.mask),
      hints: [
        ...notices,
        ...(gathered.hints?.(tally) ?? []),
        ...(habits?.hints() ?? []),
        ...(locator?.hints() ?? []),
        ...generalHints(tally, options.update_baseline ? undefined : baseline),
      ].map((hint) => describeHint(maskData(hint, secrets))),
      state: stop && !neverBegan ? journal?.path : undefined,
    },
    summary: {
      ...tally.summary(),
      ...(plan && summaryOfPlan(plan.summary)),
      external: checksExternal ? analysis?.external.totals() : undefined,
      unchecked_until_built: uncheckedLinks.length || undefined,
      older_than_change: gathered.older?.total,
      unchecked_above_base: countAboveBase(graph) || undefined,
    },
    url_patterns: gathered.urlPatterns && maskData(gathered.urlPatterns, secrets),
    list: gathered.list,
    plan: plan && maskData(plan.summary, secrets),
    baseline: baseline?.page_changes
      ? { ...baseline, page_changes: maskData(baseline.page_changes, secrets) }
      : baseline,
    history: comparison?.history,
    ...rules,
    hasTrait,
    wordingOf,
    ...saved,
    variant_groups: maskedList(gathered.variantGroups ?? (() => analysis?.variants.groups() ?? []), secrets),
    unverified: maskedList(() => analysis?.external.unverified() ?? [], secrets),
    unchecked_links: maskData(uncheckedLinks, secrets),
    redirects: maskedList(() => plan?.rows.results() ?? [], secrets),
    loose_groups: maskedList(() => gathered.looseGroups?.() ?? [], secrets),
  };
  markNotRun(report, ruleSet, {
    site: mode !== 'list',
    'other-sites': checksExternal,
    plan: plan !== undefined,
    'earlier-pages': baseline?.page_changes !== undefined,
    server: mode !== 'check',
    'public-crawl': gathered.isPublicCrawl === true,
    folder: mode === 'check',
    sitemap: analysis?.search.inlinks.hasSitemapEntries === true,
    'whole-site': sawWholeSite,
  });
  issues?.attachTo(report);
  const sawNoPage = isCrawl ? tally.htmlPages === 0 || sawOnlyLogin(tally) : tally.checked === 0;
  const checkedNothing = untrusted.length > 0 && (plan ? report.summary.urls_checked === 0 : sawNoPage);
  return { report: traffic ? weighed(report, traffic) : report, checkedNothing };
}
