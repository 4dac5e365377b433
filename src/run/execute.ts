import { InFlight } from '../crawl/in-flight.js';
import { atExit } from '../disk/at-exit.js';
import { UserError } from '../errors.js';
import { Threads } from '../executors/threads.js';
import type { Progress } from '../model/entry.js';
import type { Executor } from '../model/task.js';
import { Pipeline } from '../page/pipeline.js';
import type { Setup } from '../page/setup.js';
import type { Gathered } from '../results/gathered.js';
import type { Store } from '../store/store.js';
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
    // A browser has processes of its own.
    return rules.length > 0 || (render && setup.origins.length > 0)
      ? inline
      : new Threads(inline, setup, countWaiting);
  }
  if (rules.length > 0)
    throw new UserError('Workers cannot get rule objects. Put them in a file, and name that in plugins.');
  return (await import('../executors/redis/executor.js')).RedisExecutor.start(redis, setup, signal);
}

/** Starts an executor and a store, does the work, and stops the executor whatever happens. */
export async function execute(
  setup: Setup,
  context: Context,
  openStore: () => Store,
  plan: (store: Store, executor: Executor, inFlight: InFlight) => Work,
): Promise<Pick<Gathered, 'store' | 'stop' | 'distrust'>> {
  const { signal, onProgress, onStateKept, cleanUp, ruleSet } = context;
  const checker = setup.options.external ? await import('../crawl/other-sites/checker.js') : undefined;
  const access = await checker?.prepareAccess(setup.options);
  let store: Store | undefined;
  const executor = await executorFor(setup, context, () => store?.frontier.countWaiting() ?? 0);
  let timer: NodeJS.Timeout | undefined;
  try {
    const opened = (store = openStore());
    const abandon = (): void => opened.abandon(setup.origins.length > 0 ? onStateKept : undefined);
    cleanUp.push(atExit(abandon), abandon);
    const inFlight = new InFlight(signal);
    const work = plan(store, executor, inFlight);
    const others = checker && access && new checker.OtherSites(setup, ruleSet, store, inFlight, access);
    if (onProgress)
      timer = setInterval(
        () => onProgress(others?.progress(work.progress()) ?? work.progress()),
        PROGRESS_EVERY_MS,
      );
    const stop = await inFlight.untilStopped(() => work.run().then(() => others?.run()));
    return { store, stop, distrust: others?.distrust };
  } finally {
    clearInterval(timer);
    await executor.close();
  }
}
