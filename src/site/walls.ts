import type { WallSighting } from '../baseline/wall-memory.js';
import { failed, isWithheldLogout, isTemporaryRedirect, skipped, type Answer } from '../model/answer.js';
import type { Entry } from '../model/entry.js';
import type { Look } from '../model/looks.js';
import type { Options } from '../model/options.js';
import { expectsFile } from '../model/task.js';
import { hasCredentials, hasSession } from '../model/unsafe.js';
import type { Store } from '../store/store.js';
import { returnsTo } from '../uri/return-link.js';

/** What tells a wall from a page that has always looked like one. */
export interface Witnesses {
  /** Whether the baseline saw a real page here, and no such look. Undefined without a baseline. */
  hasChanged?: (sighting: WallSighting) => boolean;
  /** Whether the baseline knows a URL. */
  knows?: (url: string) => boolean;
  hasCredentials: boolean;
  hasSession: boolean;
}

/** A title on two pages is common. The baseline notes it all the same, so that a third page turns neither into a wall. */
const TWINS_OF_A_WALL = 3;
/** A page with a login box has a menu too. */
const LINKS_OF_A_LOGIN = 5;
const RETURN_PARAMETER = /[?&][\w-]*(?:return|redirect|next|back|continue|destination)[\w-]*=/i;
const MOST_HOPS = 10;

/** Finds the answers that stand in for a page, and takes them out of what was checked. */
class WallFinder {
  readonly #store: Store;
  readonly #witnesses: Witnesses;
  readonly #hasIndexablePage: boolean;
  /** The walls, and what only they lead to. */
  readonly #closed = new Set<string>();

  constructor(store: Store, witnesses: Witnesses) {
    this.#store = store;
    this.#witnesses = witnesses;
    this.#hasIndexablePage = store.urls.hasPageWithout('noindex');
  }

  /** Gives the answer that `entry` should have, if that is another. */
  judge(entry: Entry, twins: number): Answer | undefined {
    const { url, answer, referrer, hops } = entry;
    if (!answer || answer.outcome === 'failed' || answer.outcome === 'skipped') return undefined;
    const look = this.#lookOf(entry, answer, twins);
    const { status, kind, looksLike } = answer;
    if (look && this.#isWall(entry, look, twins)) {
      this.#closed.add(url);
      return {
        ...failed({ code: 'wall', because: { code: `look_${look}` } }, true),
        status,
        kind,
        looksLike,
        resembles: look,
      };
    }
    const isKnown = this.#witnesses.knows?.(url) ?? hops === 0;
    if (
      this.#closed.has(referrer) &&
      !isKnown &&
      answer.outcome !== 'missing' &&
      answer.outcome !== 'present'
    ) {
      this.#closed.add(url);
      return { ...skipped('behind_wall'), transient: true, looksLike };
    }
    return look === answer.resembles ? undefined : { ...answer, resembles: look };
  }

  #isLogin(url: string | undefined): boolean {
    for (let hops = 0; url !== undefined && hops <= MOST_HOPS; hops++) {
      const answer = this.#store.urls.entryOf(url)?.answer;
      if (answer?.looksLike === 'login') return true;
      url = answer?.location;
    }
    return false;
  }

  /** A limit, or robots.txt, may have kept the crawl from the form. A logout has a way back too. */
  #mayBeLogin(url: string): boolean {
    const answer = this.#store.urls.entryOf(url)?.answer;
    return (
      this.#isLogin(url) ||
      (answer?.outcome === 'skipped' && !isWithheldLogout(answer) && RETURN_PARAMETER.test(url))
    );
  }

  #lookOf({ url, expect }: Entry, answer: Answer, twins: number): Look | undefined {
    const { outcome, location = '', looksLike, noindex } = answer;
    if (outcome === 'redirected') {
      const isTemporary = isTemporaryRedirect(answer);
      const leadsToLogin = isTemporary
        ? this.#isLogin(location) || returnsTo(location, url)
        : this.#isLogin(location) && returnsTo(location, url);
      if (leadsToLogin) return 'to_login';
      if (isTemporary) return this.#store.urls.entryOf(location) ? 'detour' : 'to_elsewhere';
      return undefined;
    }
    if (expectsFile(expect)) return undefined;
    if (looksLike) return looksLike;
    // On a site that is `noindex` throughout, a real page offers a login too.
    const mayInvite = noindex && (this.#hasIndexablePage || twins > 1);
    if (
      mayInvite &&
      this.#store.documents
        .targetsOf(url)
        .some((target) => returnsTo(target, url) && this.#mayBeLogin(target))
    )
      return 'invitation';
    return twins > 1 ? 'twin' : undefined;
  }

  #isWall(entry: Entry, look: Look, twins: number): boolean {
    const { hasChanged, knows, ...given } = this.#witnesses;
    const { documents } = this.#store;
    const isRepeated = twins >= TWINS_OF_A_WALL;
    if (look === 'twin' && !isRepeated) return false;
    const { url } = entry;
    if (hasChanged && knows?.(url)) {
      const isPlain = (): boolean =>
        look !== 'twin' &&
        (look !== 'login' || isRepeated || documents.targetsOf(url).length < LINKS_OF_A_LOGIN);
      return hasChanged({
        url,
        look,
        isPlain,
        contents: () => ({ verdict: documents.verdictOf(url), targets: documents.targetsOf(url) }),
      });
    }
    if (look === 'invitation') return given.hasSession;
    return given.hasCredentials && (look === 'to_login' || (look === 'login' && isRepeated));
  }
}

export function markWalls(store: Store, witnesses: Witnesses): void {
  const finder = new WallFinder(store, witnesses);
  let hasFailed = false;
  for (const [entry, twins] of store.urls.withTwins()) {
    const answer = finder.judge(entry, twins);
    if (answer) store.urls.settle(entry.url, answer);
    hasFailed ||= answer?.outcome === 'failed';
  }
  if (hasFailed) store.documents.forgetUnchecked();
}

export function witnessesIn(options: Options): Witnesses {
  return { hasCredentials: hasCredentials(options), hasSession: hasSession(options) };
}
