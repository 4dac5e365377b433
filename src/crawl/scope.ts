import type { Options } from '../config/options.js';
import { expectsPage } from '../document/task.js';
import { isStart, type Discovery } from '../graph/entry.js';
import type { ReasonCode } from '../messages/reasons.js';
import { matcherFor, type UrlMatcher } from '../uri/pattern.js';
import { folderOf, pathAndQuery, pathOf } from '../uri/resolve.js';
import { serverOf } from '../uri/site.js';

/** Which of the site's own URLs may be requested. */
export class Scope {
  readonly #included: UrlMatcher | undefined;
  readonly #excluded: UrlMatcher;
  /** The paths of the start folders, by their host. */
  readonly #folders = new Map<string, Set<string>>();
  readonly #foldersOfAnyHost = new Set<string>();

  constructor(options: Options) {
    this.#included = options.include.length > 0 ? matcherFor(options.include) : undefined;
    this.#excluded = matcherFor(options.exclude);
  }

  /**
   * Adds the folder of a start URL to the scope. If a start URL redirects out of its folder, the target's folder is
   * added too.
   */
  startAt(url: string): void {
    const host = serverOf(url);
    const path = pathAndQuery(folderOf(url));
    this.#folders.set(host, (this.#folders.get(host) ?? new Set<string>()).add(path));
    this.#foldersOfAnyHost.add(path);
  }

  /**
   * Returns the reason why `entry` is out of scope, or undefined if it is in scope. A URL that the user typed is always
   * in scope.
   */
  exclusionOf(entry: Discovery): ReasonCode | undefined {
    const { url, expect } = entry;
    if (isStart(entry) && entry.hops === 0) return undefined;
    if (this.#excluded(url)) return 'excluded';
    if (entry.depth === 0) return undefined;
    if (this.#included) return this.#included(url) ? undefined : 'not_included';
    return expectsPage(expect) && !this.#isInFolder(url) ? 'outside_folder' : undefined;
  }

  #isInFolder(url: string): boolean {
    const folders = this.#folders.get(serverOf(url)) ?? this.#foldersOfAnyHost;
    const path = `${pathOf(url)}/`;
    for (let slash = 0; slash >= 0; slash = path.indexOf('/', slash + 1))
      if (folders.has(path.slice(0, slash + 1))) return true;
    return folders.size === 0;
  }
}
