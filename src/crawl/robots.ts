import { TOOL } from '../disk/package.js';
import { failed, skipped, type Answer } from '../document/answer.js';
import type { PageResult } from '../document/task.js';
import { originOf, pathAndQuery, pathOf, type ResolvedUrl } from '../uri/resolve.js';
import type { Site } from '../uri/site.js';
import type { Requester } from './requester.js';
import { GOOGLEBOT, isBlockedBy, parseRobots, type RobotsRules } from './robots-rules.js';

/** RFC 9309, 2.3.1.2 asks crawlers to follow at least five redirects. */
const MAX_REDIRECTS = 5;

export interface RobotsFile {
  url: ResolvedUrl;
  result: PageResult;
  /** This is undefined if the file is unreachable. */
  rules?: RobotsRules;
}

/** Requests each origin's robots.txt once, and keeps its rules. */
export class Robots {
  readonly #requester: Requester;
  readonly #site: Site;
  readonly #isIgnored: boolean;
  readonly #isUnsafe: (url: ResolvedUrl) => boolean;
  readonly #forGoogle = new Map<string, RobotsRules>();
  readonly #files = new Map<string, Promise<RobotsFile>>();

  constructor(
    requester: Requester,
    site: Site,
    { isIgnored, isUnsafe }: { isIgnored: boolean; isUnsafe: (url: ResolvedUrl) => boolean },
  ) {
    this.#requester = requester;
    this.#site = site;
    this.#isIgnored = isIgnored;
    this.#isUnsafe = isUnsafe;
  }

  fileFor(url: string): Promise<RobotsFile> {
    const origin = originOf(url);
    let file = this.#files.get(origin);
    if (!file) this.#files.set(origin, (file = this.#fetch(`${origin}/robots.txt` as ResolvedUrl)));
    return file;
  }

  /** Returns the answer to record instead of sending a request if robots.txt forbids it, and otherwise undefined. */
  async refusalOf(url: ResolvedUrl): Promise<Answer | undefined> {
    if (this.#isIgnored) return undefined;
    const { rules, result } = await this.fileFor(url);
    if (rules) return rules.allows(pathAndQuery(url)) ? undefined : skipped('robots_disallowed');
    const { status, reason: because } = result.answer;
    return failed({ code: status === undefined ? 'robots_unreachable' : 'robots_unreadable', because }, true);
  }

  /** Whether robots.txt blocks Googlebot from a URL. Only the files that have already been read are consulted. */
  blocksGooglebot(url: string): boolean {
    return isBlockedBy(this.#forGoogle, url);
  }

  /**
   * RFC 9309, 2.3.1.2: a redirect of robots.txt is followed even to another host. If robots.txt is ignored, though, a
   * redirect that leaves the site is not followed.
   */
  #mayFollow(location: ResolvedUrl): boolean {
    if (this.#isIgnored && !this.#site.owns(new URL(location))) return false;
    return pathOf(location).endsWith('/robots.txt') || !this.#isUnsafe(location);
  }

  async #fetch(first: ResolvedUrl): Promise<RobotsFile> {
    let url = first;
    let result = await this.#requester.request(url, 'robots');
    for (let hops = 0; hops < MAX_REDIRECTS && result.answer.location; hops++) {
      if (!this.#mayFollow(result.answer.location)) break;
      url = result.answer.location;
      result = await this.#requester.request(url, 'robots');
    }
    const { outcome, transient, status = 0 } = result.answer;
    // RFC 9309, 2.3.1.3 and 2.3.1.4: an unavailable file allows every URL, and an unreachable file allows none.
    if (outcome === 'failed' && (transient || status < 300)) return { url, result };
    const rules = parseRobots(result.robots ?? '', TOOL.name);
    this.#forGoogle.set(originOf(first), parseRobots(result.robots ?? '', GOOGLEBOT));
    if (rules.crawlDelaySeconds && !this.#isIgnored)
      this.#requester.paceOf(first).keepApart(rules.crawlDelaySeconds * 1000);
    return { url, result, rules };
  }
}
