import type { Comparison } from '../baseline/comparison.js';
import { describeRules } from '../lint/describe.js';
import type { RuleSet } from '../lint/rule-set.js';
import { failsRun } from '../model/failing.js';
import { describeHint, type Hint } from '../model/hints.js';
import type { Options } from '../model/options.js';
import { type Page, type PlanSummary, type ReportView, type Run, type Summary } from '../model/report.js';
import type { Stop } from '../model/stop.js';
import { TOOL } from '../model/tool.js';
import { count } from '../model/wording.js';
import { JobCollector } from '../report/jobs/collector.js';
import { maskData, maskedList } from '../secrets/mask-data.js';
import { Copies } from './copies.js';
import type { Gathered } from './gathered.js';
import { Habits } from './habits.js';
import { generalHints } from './hints.js';
import type { Locator } from './locate/locator.js';
import { ReportPages } from './report-pages.js';
import { roundedScore, Tally } from './tally.js';
import type { Traffic } from './traffic/traffic.js';
import { weighed } from './traffic/weigh.js';
import { reasonsToDistrust, sawOnlyLogin } from './trust.js';

const PAGES_PER_WRITE = 50;

export interface Circumstances extends Pick<Run, 'mode' | 'site'> {
  startedAt: Date;
  notices: Hint[];
  options: Options;
  ruleSet: RuleSet;
  traffic?: Traffic;
  comparison?: Comparison;
  locator?: Locator;
}

function stoppedBy(stop: Stop | undefined, { causes }: Tally): Run['stopped_by'] {
  if (stop) return stop.by;
  if (causes.has('max_pages')) return 'max_pages';
  return causes.has('max_depth') ? 'max_depth' : null;
}

function summaryOfPlan({ passed, faulty }: PlanSummary): Pick<Summary, 'score' | 'urls_checked'> {
  const urls_checked = passed + faulty;
  return { urls_checked, score: urls_checked === 0 ? null : roundedScore((100 * passed) / urls_checked) };
}

/** Makes a report of the store: one pass for the summary, the verdict and the jobs, and lists that are read on demand. */
export function assemble(
  gathered: Gathered,
  { mode, site, startedAt, notices, options, ruleSet, traffic, comparison, locator }: Circumstances,
): { report: ReportView; checkedNothing: boolean } {
  const { store, secrets, journal, stop, plan } = gathered;
  // In files, each place can be fixed, and --fix needs them all.
  const habits = mode === 'crawl' ? new Habits(store, ruleSet) : undefined;
  const pages = new ReportPages(store, ruleSet, {
    isScored: !plan && !gathered.list?.decoded,
    comparison,
    copies: mode === 'crawl' ? new Copies(store) : undefined,
    habits,
    locator,
    secrets,
    planFile: plan && gathered.targets[0],
  });
  const tally = new Tally();
  const checksOtherSites = options.external && (mode === 'crawl' || mode === 'check');
  const { hasTrait } = ruleSet;
  const rules = describeRules(ruleSet);
  const wordingOf: ReportView['wordingOf'] = (code) => rules.codes[code] ?? {};
  // Traffic is shared out once all pages are known, and changes the jobs.
  const jobs = traffic ? undefined : new JobCollector({ codes: rules.codes, hasTrait, wordingOf });
  const batch: Page[] = [];
  let fails = false;
  for (const entry of pages.all()) {
    tally.add(entry);
    jobs?.addPage(pages.describe(entry));
    if (batch.push(entry.page) >= PAGES_PER_WRITE) store.judged.saveReportPages(batch.splice(0));
    comparison?.add(entry.page);
    fails ||= entry.findings.some((finding) => failsRun(finding, options.fail_on));
  }
  store.judged.saveReportPages(batch);

  const stopped_by = stoppedBy(stop, tally);
  const sawWholeSite = stopped_by === null && !gathered.isSelection;
  const untrusted = stop ? [stop.message] : reasonsToDistrust(mode, tally, options, gathered);
  if (comparison && untrusted.length === 0 && sawWholeSite && tally.checked * 2 < comparison.pagesBefore) {
    untrusted.push(
      `Only ${count(tally.checked, 'page')} checked, under half of the baseline's ${comparison.pagesBefore}. If the site has shrunk, delete the baseline and write a new one.`,
    );
  }
  const baseline = comparison?.result({
    isTrusted: untrusted.length === 0,
    lacksFacts: tally.lackingFacts > 0,
    lacksSiteFacts:
      gathered.hasGaps === true ||
      store.urls.expectsOfUnread([]).some((expect) => expect.endsWith('sitemap')),
    checksOtherSites,
  });
  // As after a wrong password. There is then no crawl to continue.
  const neverBegan =
    mode === 'crawl' && stop?.by === 'site_unavailable' && tally.checked === 0 && !options.state;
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
      external: checksOtherSites ? store.foreign.totals() : undefined,
      unchecked_above_base: store.urls.countAboveBase() || undefined,
    },
    url_patterns: gathered.urlPatterns && maskData(gathered.urlPatterns, secrets),
    list: gathered.list,
    plan: plan && maskData(plan.summary, secrets),
    baseline,
    ...rules,
    hasTrait,
    wordingOf,
    pages: { [Symbol.iterator]: () => store.judged.reportPages() },
    findings: { [Symbol.iterator]: () => pages.findings() },
    variant_groups: maskedList(gathered.variantGroups ?? (() => store.variants.saved()), secrets),
    unverified: maskedList(() => store.foreign.unverified(), secrets),
    redirects: maskedList(() => plan?.rows.results() ?? [], secrets),
    loose_groups: maskedList(() => gathered.looseGroups?.() ?? [], secrets),
  };
  jobs?.attachTo(report);
  const sawNoPage = mode === 'crawl' ? tally.htmlPages === 0 || sawOnlyLogin(tally) : tally.checked === 0;
  const checkedNothing = untrusted.length > 0 && (plan ? report.summary.urls_checked === 0 : sawNoPage);
  return { report: traffic ? weighed(report, traffic) : report, checkedNothing };
}
