import { resolve } from 'node:path';
import { Comparison } from '../baseline/comparison.js';
import { loadBaseline } from '../baseline/load-baseline.js';
import { validateOptions, withoutExpired } from '../config/validate.js';
import { UserError } from '../errors.js';
import type { Options } from '../model/options.js';
import { type ReportView } from '../model/report.js';
import { hasCredentials } from '../model/unsafe.js';
import { loadRuleSet } from '../page/load-rules.js';
import { assertSeparate, prepareReports, writeReports } from '../report/files.js';
import { assemble } from '../results/assemble.js';
import { lintPlan } from '../site/plan.js';
import { lintSite } from '../site/site-pass.js';
import { markWalls, witnessesIn } from '../site/walls.js';
import { Site, type SiteDefinition } from '../uri/site.js';
import type { CommandHooks, Context, Mode } from './mode.js';

const DEFAULT_BASELINE = 'hreflint-baseline.json';

type Compare = (site: Pick<SiteDefinition, 'hosts' | 'subdomains'>) => Comparison;

/** Whatever can be refused is refused here, so that a long crawl does not end at a file that cannot be used. */
async function prepare(mode: Mode, targets: string[], context: Context): Promise<Compare | undefined> {
  const { options, ruleSet, cleanUp } = context;
  const { reports = [], output, traffic = [], pages, cookie_file, ca_file, state } = options;
  assertSeparate(
    [...reports, output, options.external_cache],
    [...targets, ...[traffic].flat(), pages, cookie_file, ca_file, state],
  );
  prepareReports(options);
  if (options.locate_in !== undefined && (mode.name === 'crawl' || mode.name === 'check'))
    context.locator = new (await import('../results/locate/locator.js')).Locator(options.locate_in);
  if (traffic.length > 0 && mode.name !== 'list') {
    const { table } = (context.traffic = await (
      await import('../results/traffic/traffic.js')
    ).readTraffic(options));
    cleanUp.push(() => table.close());
  }
  const file = options.baseline ?? (options.update_baseline ? DEFAULT_BASELINE : undefined);
  if (file === undefined) return undefined;
  const before = await loadBaseline(file, options.update_baseline, ruleSet);
  return (site) => new Comparison(file, before, site, ruleSet);
}

/** The last report may be the baseline, which neither a run that cannot be trusted nor a report may replace. */
function reportsToWrite({ reports = [], baseline, update_baseline }: Options, isTrusted: boolean): string[] {
  return reports.filter(
    (path) =>
      baseline === undefined || resolve(path) !== resolve(baseline) || (isTrusted && !update_baseline),
  );
}

/** A whole run. The report reads from the store, so it is valid only inside `use`. */
export async function audit<Result>(
  mode: Mode,
  targets: string[],
  config: unknown,
  hooks: CommandHooks,
  use: (report: ReportView, options: Options) => Result | Promise<Result>,
): Promise<Result> {
  const startedAt = new Date();
  const { options, notices } = withoutExpired(validateOptions(config));
  const context: Context = {
    ...hooks,
    options,
    ruleSet: await loadRuleSet(options, hooks.rules),
    cleanUp: [],
  };
  try {
    const compare = await prepare(mode, targets, context);
    const gathered = await mode.gather(targets, context);

    const ownSite = new Site(gathered.site);
    const site = { hosts: ownSite.hosts, subdomains: gathered.site.subdomains };
    const comparison = compare?.(site);
    const { store, journal } = gathered;
    const isPublicCrawl = mode.name === 'crawl' && !hasCredentials(options);
    const { hasChanged, knows } = comparison?.walls ?? {};
    if (mode.name === 'crawl') markWalls(store, { ...witnessesIn(options), hasChanged, knows });
    const routes = {
      ...gathered,
      maxHops: options.limits.redirects,
      isPublicCrawl,
      trafficOf: context.traffic?.ofSpelling,
    };
    if (gathered.plan) notices.push(...lintPlan(store, context.ruleSet, ownSite, routes, gathered.plan));
    else if (mode.name !== 'list') notices.push(...lintSite(store, context.ruleSet, ownSite, routes));
    const built = [...(mode.name === 'check' ? targets : []), ...(options.reports ?? [])];
    await context.locator?.search(store.judged.all(), built, hooks.signal);
    const report = assemble(gathered, { ...context, mode: mode.name, site, startedAt, notices, comparison });

    const isTrusted = report.run.untrusted.length === 0;
    const reports = reportsToWrite(options, isTrusted);
    await writeReports(report, reports).catch((error: unknown) => {
      if (!journal || !(error instanceof UserError)) throw error;
      journal.keep();
      throw new UserError(`${error.message} The crawl is not lost: add --state ${journal.path}`);
    });
    if (options.update_baseline && isTrusted) await comparison?.update(report);
    const result = await use(report, { ...options, reports });
    if (report.run.state === undefined) journal?.finish();
    else journal?.keep();
    return result;
  } finally {
    for (const step of context.cleanUp.toReversed()) await step();
  }
}
