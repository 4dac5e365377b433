import type { RuleSet } from '../lint/rule-set.js';
import type { Progress } from '../model/entry.js';
import type { Options } from '../model/options.js';
import type { ListSummary, Run, VariantGroup } from '../model/report.js';
import type { Stop } from '../model/stop.js';
import type { Store } from '../store/store.js';
import type { SiteDefinition } from '../uri/site.js';
import type { Tally } from '../results/tally.js';
import type { Traffic } from '../results/traffic.js';

export interface Hooks {
  /** Aborting it ends the run early, with a partial report. */
  signal?: AbortSignal;
  /** Called a few times a second while URLs are being checked. */
  onProgress?: (progress: Progress) => void;
}

export interface CommandHooks extends Hooks {
  /** Called if a crawl ends without a report, with the file from which it can be continued. */
  onStateKept?: (path: string) => void;
}

export interface Context extends CommandHooks {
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
  /** The user named single pages or files, not a whole site. */
  isSelection?: boolean;
  hints?(tally: Tally): string[];
  list?: ListSummary;
  variantGroups?: () => Iterator<VariantGroup>;
  looseGroups?: () => Iterator<VariantGroup>;
}

/** `crawl`, `check` or `list`. */
export interface Mode {
  name: Run['mode'];
  gather(targets: string[], context: Context): Promise<Gathered>;
}
