import type { Comparison } from '../../baseline/comparison.js';
import type { Options } from '../../config/options.js';
import type { Progress } from '../../graph/entry.js';
import type { RuleSet } from '../../lint/rules/rule-set.js';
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
  /** A program's rule objects. They cannot be sent to a thread or a worker. */
  rules?: unknown[];
  /** Called if a crawl ends without a report, with the file from which it can be continued. */
  onStateKept?: (path: string) => void;
}

export interface Context extends CommandHooks {
  options: Options;
  ruleSet: RuleSet;
  traffic?: Traffic;
  locator?: Locator;
  /** With a baseline: starts the comparison, or returns the one that was started. */
  compare?: (site: SiteDefinition, secrets: Secrets) => Comparison;
  /** What to run once the report has been used. */
  cleanUp: (() => void | Promise<void>)[];
}

/** `crawl`, `check`, `list` or `redirects verify`. */
export interface Mode {
  name: Run['mode'];
  /** Its findings stand on pages, which `--locate-in` can trace to their sources. */
  readsPages?: boolean;
  /** `--traffic` weighs its findings. */
  takesTraffic?: boolean;
  gather(targets: string[], context: Context): Promise<Gathered>;
}
