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
  readonly #folders: { host: string; path: string }[] = [];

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
    if (!this.#folders.some((folder) => folder.host === host && path.startsWith(folder.path)))
      this.#folders.push({ host, path });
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
    if (this.#folders.every(({ path }) => path === '/')) return true;
    const host = serverOf(url);
    const folders = this.#folders.filter((folder) => folder.host === host);
    const path = `${pathOf(url)}/`;
    return (folders.length > 0 ? folders : this.#folders).some((folder) => path.startsWith(folder.path));
  }
}
