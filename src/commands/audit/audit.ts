import { resolve } from 'node:path';
import type { RunFacts } from '../../analysis/run-facts.js';
import { Comparison } from '../../baseline/comparison.js';
import { loadBaseline } from '../../baseline/load-baseline.js';
import { lintLostPages, matchIn } from '../../baseline/pages/lost-pages.js';
import { pagesOfGraph } from '../../baseline/pages/site-pages.js';
import { visitsOf } from '../../baseline/visits.js';
import { loadRuleSet } from '../../config/load-rules.js';
import type { Options } from '../../config/options.js';
import { validateOptions, withoutExpired } from '../../config/validate.js';
import { statOf } from '../../disk/paths.js';
import { UserError } from '../../errors.js';
import { describeHint, hint } from '../../messages/hints.js';
import { assemble } from '../../report/build/assemble.js';
import type { Gathered } from '../../report/build/gathered.js';
import {
  assertSeparate,
  keptNameOf,
  prepareReports,
  writeEmptyReports,
  writeReports,
} from '../../report/files.js';
import type { ReportView, Run } from '../../report/schema.js';
import { Site, type SiteDefinition } from '../../uri/site.js';
import type { CommandHooks, Context, Mode } from './mode.js';

const DEFAULT_BASELINE = 'hreflint-baseline.json';

function siteOf(definition: SiteDefinition): Run['site'] {
  return { hosts: new Site(definition).hosts, subdomains: definition.subdomains };
}

/** Checks the input and output files before the run starts, so that a long crawl does not fail on one at its end. */
async function prepare(mode: Mode, targets: string[], context: Context): Promise<void> {
  const { options, ruleSet, cleanUp } = context;
  const { reports = [], output, traffic = [], pages, cookie_file, ca_file, state } = options;
  const file = options.baseline ?? (options.update_baseline ? DEFAULT_BASELINE : undefined);
  assertSeparate(
    [...new Set(reports), output, options.external_cache, options.update_baseline ? file : undefined],
    [...targets, ...[traffic].flat(), pages, cookie_file, ca_file, state],
  );
  await prepareReports(options);
  if (options.locate_in !== undefined && mode.readsPages)
    context.locator = new (await import('../../report/locate/locator.js')).Locator(options.locate_in);
  if (traffic.length > 0 && mode.takesTraffic) {
    const { table } = (context.traffic = await (
      await import('../../report/traffic/traffic.js')
    ).readTraffic(options));
    cleanUp.push(() => table.close());
  }
  if (file === undefined) return;
  const before = await loadBaseline(file, options.update_baseline, ruleSet, mode.name);
  let comparison: Comparison | undefined;
  context.compare = (site, secrets) =>
    (comparison ??= new Comparison(file, before, {
      mode: mode.name,
      site: siteOf(site),
      ruleSet,
      maskSecrets: secrets.mask,
      ignoredParameters: options.baseline_ignore_parameters,
    }));
}

/** Compares the site's pages with those of an earlier report, and saves the findings on those that are gone. */
function findLostPages(
  { graph, startUrls }: Gathered,
  comparison: Comparison,
  site: Run['site'],
  { ruleSet, options }: Context,
): RunFacts['lostPages'] {
  // A source file's path is not its page's address.
  const changes = options.source ? [] : comparison.comparePages(pagesOfGraph(graph, startUrls), false);
  for (const [url, result] of lintLostPages(changes, ruleSet, site))
    graph.documents.saveSiteResult(graph.urls.idOf(url), result);
  return new Map(changes.flatMap((page) => (page.change === 'gone' ? [[page.url, matchIn(page)]] : [])));
}

/** An earlier report may serve as the baseline. A run that cannot be trusted must not overwrite that report. */
function reportsToWrite({ reports = [], baseline }: Options, isTrusted: boolean): string[] {
  return reports.filter((path) => isTrusted || baseline === undefined || resolve(path) !== resolve(baseline));
}

/** Runs a command from start to end. The report reads from temporary files, so it is valid only inside `use`. */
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
    await prepare(mode, targets, context);
    const gathered = await mode.gather(targets, context);

    const site = siteOf(gathered.site);
    const comparison = context.compare?.(gathered.site, gathered.secrets);
    const { graph, journal } = gathered;
    const lostPages =
      comparison && mode.readsPages ? findLostPages(gathered, comparison, site, context) : undefined;
    const { hints = [], site: analysis } =
      gathered.analyze?.({ ...gathered, lostPages, trafficOf: context.traffic?.ofSpelling }) ?? {};
    notices.push(...hints);
    const hasGaps = Boolean(gathered.stop ?? (gathered.isSelection || gathered.hasGaps));
    await comparison?.survey(visitsOf(gathered, analysis), hasGaps);
    gathered.stop ??= gathered.laterStop?.();
    const built = [...(gathered.builtPaths ?? []), ...(options.reports ?? [])];
    await context.locator?.search(graph, built, hooks.signal);
    const { report, checkedNothing } = assemble(gathered, {
      ...context,
      mode: mode.name,
      site,
      startedAt,
      notices,
      comparison,
      analysis,
    });

    const isTrusted = report.run.untrusted.length === 0;
    const reports = reportsToWrite(options, isTrusted);
    const earlier = checkedNothing ? reports.find((path) => statOf(path)?.size) : undefined;
    if (earlier)
      report.run.hints.push(describeHint(hint('report_kept', { file: await keptNameOf(earlier) })));
    await (checkedNothing ? writeEmptyReports : writeReports)(report, reports).catch((error: unknown) => {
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
