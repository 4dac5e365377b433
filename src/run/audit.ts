import { validateOptions, withoutExpired } from '../config/validate.js';
import { describeRules } from '../lint/describe.js';
import { Linter } from '../lint/linter.js';
import type { RuleSet } from '../lint/rule-set.js';
import type { Progress } from '../model/entry.js';
import type { Options } from '../model/options.js';
import type { ListSummary, ReportView, Run, VariantGroup } from '../model/report.js';
import { reaches } from '../model/severity.js';
import type { Stop } from '../model/stop.js';
import { TOOL } from '../model/tool.js';
import { prepareReports, writeReports } from '../report/files.js';
import type { Store } from '../store/store.js';
import { Site, type SiteDefinition } from '../uri/site.js';
import { ReportPages } from './report-pages.js';
import { loadRuleSet } from './rule-set.js';
import { lintSite } from './site-pass.js';
import { Tally } from './tally.js';
import type { Traffic } from './traffic.js';
import { reasonsToDistrust } from './trust.js';

export interface Hooks {
  /** Aborting it ends the run early, with a partial report. */
  signal?: AbortSignal;
  /** Called a few times a second while URLs are being checked. */
  onProgress?: (progress: Progress) => void;
}

export interface Context extends Hooks {
  options: Options;
  ruleSet: RuleSet;
  traffic?: Traffic;
  /** What to run once the report has been used. */
  cleanUp: (() => void)[];
}

/** What a mode leaves behind: a filled store, and what only it knows. */
export interface Gathered {
  store: Store;
  targets: string[];
  site: SiteDefinition;
  stop?: Stop;
  hints?(tally: Tally): string[];
  list?: ListSummary;
  variantGroups?: () => Iterator<VariantGroup>;
  looseGroups?: () => Iterator<VariantGroup>;
}

export interface Mode {
  name: Run['mode'];
  gather(targets: string[], context: Context): Promise<Gathered>;
}

function stoppedBy(stop: Stop | undefined, { pastMaxPages, pastMaxDepth }: Tally): Run['stopped_by'] {
  if (stop) return stop.by;
  if (pastMaxPages) return 'max_pages';
  return pastMaxDepth ? 'max_depth' : null;
}

function reportOf(
  mode: Mode,
  gathered: Gathered,
  { options, ruleSet, traffic }: Context,
  notices: string[],
  startedAt: Date,
): ReportView {
  const { store, site, stop } = gathered;
  if (mode.name !== 'list') lintSite(store, new Linter(ruleSet), new Site(site), options.limits.redirects);
  const pages = new ReportPages(store, ruleSet, traffic);
  const tally = new Tally();
  for (const page of pages.all()) tally.add(page);

  const untrusted = stop ? [stop.message] : reasonsToDistrust(mode.name, tally, options);
  const fails = [...tally.bySeverity.keys()].some((severity) => reaches(severity, options.fail_on));
  const stopped_by = stoppedBy(stop, tally);
  return {
    schema_version: 1,
    tool: TOOL,
    run: {
      mode: mode.name,
      targets: gathered.targets,
      site: { hosts: new Site(site).hosts, subdomains: site.subdomains },
      started_at: startedAt.toISOString(),
      duration_ms: Date.now() - startedAt.getTime(),
      complete: stopped_by === null,
      stopped_by,
      fail_on: options.fail_on,
      exit_code: untrusted.length > 0 ? 3 : fails ? 1 : 0,
      untrusted,
      hints: [...notices, ...(traffic?.notices ?? []), ...(gathered.hints?.(tally) ?? [])],
      state: stop && mode.name === 'crawl' ? store.path : undefined,
    },
    summary: tally.summary(),
    list: gathered.list,
    ...describeRules(ruleSet),
    pages: { [Symbol.iterator]: () => pages.pages() },
    findings: { [Symbol.iterator]: () => pages.findings() },
    variant_groups: { [Symbol.iterator]: gathered.variantGroups ?? (() => store.variants.saved()) },
    loose_groups: gathered.looseGroups ? { [Symbol.iterator]: gathered.looseGroups } : [],
  };
}

/** A whole run. The report reads from the store, so it is valid only inside `use`. */
export async function audit<Result>(
  mode: Mode,
  targets: string[],
  config: unknown,
  hooks: Hooks,
  use: (report: ReportView, options: Options) => Result | Promise<Result>,
): Promise<Result> {
  const startedAt = new Date();
  const { options, notices } = withoutExpired(validateOptions(config));
  const context: Context = { ...hooks, options, ruleSet: await loadRuleSet(options), cleanUp: [] };
  // Before the first request, so that a long crawl does not end at a folder that cannot be written.
  prepareReports(options);

  let isFinished = mode.name !== 'crawl';
  try {
    if (options.traffic !== undefined && mode.name !== 'list') {
      const traffic = (context.traffic = await (
        await import('./traffic.js')
      ).readTraffic(options.traffic, options));
      context.cleanUp.push(() => traffic.close());
    }
    const gathered = await mode.gather(targets, context);
    context.cleanUp.push(() => gathered.store.close(isFinished));
    const report = reportOf(mode, gathered, context, notices, startedAt);
    await writeReports(report, options.reports ?? []);
    const result = await use(report, options);
    isFinished ||= !gathered.stop;
    return result;
  } finally {
    for (const step of context.cleanUp) step();
  }
}
