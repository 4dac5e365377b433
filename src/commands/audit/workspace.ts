import { InFlight } from '../../crawl/in-flight.js';
import type { Workspace } from '../../crawl/parts.js';
import { atExit } from '../../disk/at-exit.js';
import { hasSqlite } from '../../disk/sqlite.js';
import { Threads } from '../../document/executors/threads.js';
import { Pipeline } from '../../document/pipeline.js';
import type { Setup } from '../../document/setup.js';
import type { Executor } from '../../document/task.js';
import { UserError } from '../../errors.js';
import type { Progress } from '../../graph/entry.js';
import { Journal } from '../../graph/journal/journal.js';
import type { Identity } from '../../graph/journal/state-file.js';
import { prefixTestFor } from '../../graph/lookups.js';
import { SiteGraph } from '../../graph/site-graph.js';
import type { Gathered } from '../../report/build/gathered.js';
import { Secrets } from '../../secrets/secrets.js';
import { parseAsBrowser } from '../../uri/resolve.js';
import type { Context } from './mode.js';

const PROGRESS_EVERY_MS = 250;

export interface Work {
  run(): Promise<void>;
  progress(): Progress;
}

async function executorFor(
  setup: Setup,
  { signal, ruleSet, rules = [] }: Context,
  countWaiting: () => number,
): Promise<Executor> {
  const { redis, render } = setup.options;
  if (redis === undefined || setup.origins.length === 0) {
    const inline = await Pipeline.create(setup, ruleSet, signal);
    // Rendering needs no threads, because the browser has processes of its own.
    return rules.length > 0 || (render && setup.origins.length > 0)
      ? inline
      : new Threads(inline, setup, countWaiting);
  }
  if (rules.length > 0)
    throw new UserError(
      'Rule objects cannot be sent to workers. Put them in a file, and name that in plugins.',
    );
  return (await import('../../document/executors/redis/executor.js')).RedisExecutor.start(
    redis,
    setup,
    signal,
  );
}

/** Opens the site graph, the executor and the other resources of a run. All of them are closed when the run ends. */
export async function openWorkspace(setup: Setup, context: Context): Promise<Workspace> {
  const { signal, cleanUp } = context;
  const secrets =
    setup.origins.length > 0
      ? await (await import('../../document/web.js')).readSecrets(setup)
      : new Secrets();
  const graph = new SiteGraph(setup.options.limits.redirects);
  cleanUp.push(() => graph.close());
  const executor = await executorFor(setup, context, () => graph.waiting);
  cleanUp.push(() => executor.close());
  const inFlight = new InFlight(signal);
  cleanUp.push(() => inFlight.stop(new Error('The run is over.')));
  return { graph, executor, secrets, inFlight };
}

/** Opens the state file. If the run ends without a report, the user is told its name. Without SQLite, a crawl runs but cannot be continued. */
export function openJournal(
  identity: Identity,
  { secrets }: Workspace,
  context: Context,
): Journal | undefined {
  if (context.options.state === undefined && !hasSqlite()) return undefined;
  const journal = new Journal(context.options.state, identity, secrets);
  const abandon = (): void => journal.abandon(context.onStateKept);
  context.cleanUp.push(atExit(abandon), abandon);
  return journal;
}

/** Does the work on the site's own URLs, and then checks the external links. */
export async function execute(
  setup: Setup,
  { onProgress, ruleSet }: Context,
  workspace: Workspace,
  work: Work,
  journal?: Journal,
): Promise<Pick<Gathered, 'graph' | 'secrets' | 'journal' | 'stop' | 'distrust'>> {
  const { graph, secrets, inFlight } = workspace;
  const checker = setup.options.external ? await import('../../crawl/external/checker.js') : undefined;
  const others =
    checker &&
    new checker.ExternalChecker(
      setup,
      ruleSet,
      workspace,
      await checker.prepareAccess(setup.options),
      journal,
    );
  const timer =
    onProgress &&
    setInterval(() => onProgress(others?.progress(work.progress()) ?? work.progress()), PROGRESS_EVERY_MS);
  const hasUrlWith = prefixTestFor(graph);
  const isPathOfSite = (path: string): boolean =>
    setup.origins.some((origin) => hasUrlWith(parseAsBrowser(origin + path)?.href ?? path));
  try {
    const stop = await inFlight.untilStopped(async () => {
      await work.run().finally(() => secrets.releaseAddresses(isPathOfSite));
      await others?.run();
    });
    return { graph, secrets, journal, stop, distrust: others?.distrust };
  } finally {
    clearInterval(timer);
  }
}
