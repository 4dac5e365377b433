import type { Comparison } from '../../baseline/comparison.js';
import type { Options } from '../../config/options.js';
import type { Progress } from '../../graph/entry.js';
import type { RuleSet } from '../../lint/rule-api/rule-set.js';
import type { Gathered } from '../../report/build/gathered.js';
import type { Locator } from '../../report/locate/locator.js';
import type { Run } from '../../report/schema.js';
import type { Traffic } from '../../report/traffic/traffic.js';
import type { Secrets } from '../../secrets/secrets.js';
import type { SiteDefinition } from '../../uri/site.js';

export interface Hooks {
  /** Aborting it ends the run early, with a partial report. */
  signal?: AbortSignal;
  /** Called a few times a second while URLs are being checked. */
  onProgress?: (progress: Progress) => void;
}

export interface CommandHooks extends Hooks {
  /** Rule objects that a program passed to the library. They cannot be sent to a thread or a worker. */
  rules?: unknown[];
  /** Called if a crawl ends without a report, with the file from which it can be continued. */
  onStateKept?: (path: string) => void;
}

export interface Context extends CommandHooks {
  options: Options;
  ruleSet: RuleSet;
  traffic?: Traffic;
  locator?: Locator;
  /** Starts the comparison with the baseline, or returns the one already started. It is undefined without a baseline. */
  compare?: (site: SiteDefinition, secrets: Secrets) => Comparison;
  /** The steps to run once the report has been used. */
  cleanUp: (() => void | Promise<void>)[];
}

/** What is specific to one of the commands `crawl`, `check`, `list` and `redirects verify`. */
export interface Mode {
  name: Run['mode'];
  /** Whether the command's findings are on pages, which `--locate-in` can trace to their source files. */
  readsPages?: boolean;
  /** Whether `--traffic` can weigh the command's findings. */
  takesTraffic?: boolean;
  gather(targets: string[], context: Context): Promise<Gathered>;
}
