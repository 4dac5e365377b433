// Finds the blocked pages, where the server sent something else in place of the page. Only hard evidence fails a page.
// A weaker block signal only keeps the page's findings from being reported as "fixed".
import { crc32 } from 'node:zlib';
import { failed, hasContent, isTemporaryRedirect, skipped, type Answer } from '../document/answer.js';
import type { BlockSignal } from '../document/block-signal.js';
import { expectsFile } from '../document/task.js';
import { isStart, type Entry } from '../graph/entry.js';
import { repeatedIn } from '../graph/lookups.js';
import type { SiteGraph } from '../graph/site-graph.js';
import { increment } from '../maps.js';
import { pathAndQuery } from '../uri/resolve.js';
import { LOGIN_ADDRESS, offersLogin, returnsTo } from '../uri/return-link.js';

/** If this many pages that the baseline knows now give the same new answer, that is an outage and not an edit. */
const PAGES_OF_AN_OUTAGE = 5;
/** A login page has a few labels and a sentence of help. A page with more text has content of its own. */
const WORDS_OF_A_LOGIN = 60;
const PAGES_WITH_A_LOGIN_BOX = 3;
const SAYS_NOT_FOUND = /\b404\b|not found|nicht gefunden|introuvable|no encontrad|non trovat|niet gevonden/i;

/** What the run knows about how pages should answer. */
export interface Expectations {
  /** The run has credentials, so it should not meet a login form. */
  isLoggedIn: boolean;
  /** Whether the baseline has seen this URL. It is undefined without a baseline. */
  knows?: (url: string) => boolean;
  /** Whether the baseline saw a page here without this signal. */
  isNewSignal?: (url: string, signal: BlockSignal) => boolean;
}

/**
 * Returns a key that is equal for answers that a visitor could not tell apart. It returns undefined for a page that has
 * links but no title and no block signal, since such a page is too plain to compare.
 */
function samenessOf({ outcome, location, contentHash, title, signal }: Answer): string | undefined {
  if (outcome === 'redirected') return location?.replace(/\?.*/s, '');
  if (!contentHash) return outcome === 'checked' ? undefined : signal;
  const { text, linkText, links } = contentHash;
  return title === undefined && links !== 0 && !signal ? undefined : `${text} ${linkText} ${links} ${title}`;
}

class BlockedPages {
  readonly #graph: SiteGraph;
  readonly #expectations: Expectations;
  /** The hashes of the answers that more than one address gives. */
  readonly #sharedKeys: Set<number>;
  /** The site shows a login form beside the content of most pages, so a login form is no evidence of a blocked page. */
  readonly #hasLoginBox: boolean;
  readonly #hasIndexablePage: boolean;

  constructor(graph: SiteGraph, expectations: Expectations) {
    this.#graph = graph;
    this.#expectations = expectations;
    this.#hasIndexablePage = graph.hasPageWithout('noindex');
    const keys: number[] = [];
    let [withContent, withForm] = [0, 0];
    for (const { answer } of graph.entries()) {
      const key = answer && this.#keyOf(answer);
      if (key !== undefined) keys.push(key);
      if (!answer?.contentHash || !hasContent(answer)) continue;
      withContent++;
      if (answer.signal === 'login') withForm++;
    }
    this.#sharedKeys = repeatedIn(keys);
    this.#hasLoginBox = withForm >= PAGES_WITH_A_LOGIN_BOX && withForm * 2 >= withContent;
  }

  mark(): void {
    const graph = this.#graph;
    const signalled = new Map<number, BlockSignal>();
    const newlySame = new Map<number | undefined, number>();
    for (const entry of graph.entries()) {
      const { url, answer } = entry;
      const signal = answer && this.#signalOf(entry, answer);
      if (!answer || !signal) continue;
      signalled.set(entry.id, signal);
      const key = this.#keyOf(answer);
      if (key !== undefined && this.#expectations.isNewSignal?.(url, signal)) increment(newlySame, key);
    }

    const blocked = new Set<string>();
    for (const [id, signal] of signalled) {
      const entry = graph.entryAt(id);
      const answer = entry.answer as Answer;
      const isNew = this.#expectations.isNewSignal?.(entry.url, signal) ?? false;
      // During an outage, the probe of a missing address gets the same answer too, so only the title tells the two apart.
      const isGone = answer.isLikeMissing === true && SAYS_NOT_FOUND.test(answer.title ?? '');
      const isOutage = isNew && !isGone && (newlySame.get(this.#keyOf(answer)) ?? 0) >= PAGES_OF_AN_OUTAGE;
      const isLockedOut =
        signal === 'login' &&
        this.#isSentToLogin(entry, answer) &&
        (this.#expectations.knows?.(entry.url) ? isNew : this.#expectations.isLoggedIn);
      const { status, kind } = answer;
      const reason = {
        code: 'wall',
        because: { code: isLockedOut ? 'signal_login' : 'signal_same' },
      } as const;
      if (isLockedOut || isOutage) {
        blocked.add(entry.url);
        this.#replace(id, { ...failed(reason, true), status, kind, signal: answer.signal });
      }
      graph.answers.amend(id, { resembles: signal });
    }
    if (blocked.size > 0) this.#skipWhatIsBehind(blocked);
  }

  /** Replaces an answer. The links and lint result of the old answer are deleted, since it was not the real page. */
  #replace(id: number, answer: Answer): void {
    this.#graph.settle(id, answer);
    this.#graph.documents.delete(id);
  }

  /**
   * Skips the pages that only a blocked page leads to, such as the login form. They are not part of what was to be
   * checked.
   */
  #skipWhatIsBehind(blocked: Set<string>): void {
    for (const { id, url, referrer, hops, answer } of this.#graph.entriesByDepth()) {
      const isRead = answer?.outcome === 'checked' || answer?.outcome === 'redirected';
      if (!isRead || !blocked.has(referrer) || (this.#expectations.knows?.(url) ?? hops === 0)) continue;
      blocked.add(url);
      this.#replace(id, { ...skipped('behind_wall'), transient: true, signal: answer.signal });
    }
  }

  #keyOf(answer: Answer): number | undefined {
    const sameness = samenessOf(answer);
    // Among a million pages, 32 bits alone would make a hundred pairs equal by chance.
    return sameness === undefined
      ? undefined
      : crc32(sameness) + ((answer.contentHash?.text ?? 0) >>> 11) * 2 ** 32;
  }

  #isShared(answer: Answer): boolean {
    const key = this.#keyOf(answer);
    return key !== undefined && this.#sharedKeys.has(key);
  }

  /** Whether a page is a login form with no content of its own. */
  #isLoginPage(entry: Entry | undefined): boolean {
    const answer = entry?.answer;
    if (!entry || answer?.signal !== 'login' || this.#hasLoginBox) return false;
    return (answer.newWords ?? 0) <= WORDS_OF_A_LOGIN || isStart(entry) || this.#isShared(answer);
  }

  /**
   * Whether a URL is a login page. If it has no status, only its address can tell: robots.txt or a limit may have kept
   * the crawl from the form, or the form may be at an external URL.
   */
  #isLoginAt(url: string, entry: Entry | undefined): boolean {
    return entry?.answer?.status === undefined ? LOGIN_ADDRESS.test(url) : this.#isLoginPage(entry);
  }

  #signalOf(entry: Entry, answer: Answer): BlockSignal | undefined {
    const { outcome, signal, location = '' } = answer;
    if (outcome === 'redirected') {
      const [, end] = this.#graph.follow(entry);
      const isLogin = this.#isLoginAt(location, end);
      const hasWayBack = returnsTo(location, entry.url);
      if (isTemporaryRedirect(answer))
        return isLogin || (hasWayBack && LOGIN_ADDRESS.test(location)) ? 'login' : 'redirect';
      return isLogin && hasWayBack ? 'login' : undefined;
    }
    if (outcome === 'failed' || outcome === 'missing' || expectsFile(entry.expect)) return undefined;
    if (this.#isLoginPage(entry)) return 'login';
    // A start page that offers a login shows that the session has ended.
    if (this.#isLoginPrompt(entry, answer))
      return isStart(entry) && this.#expectations.isLoggedIn ? 'login' : 'login_prompt';
    return (signal === 'login' ? undefined : signal) ?? (this.#isShared(answer) ? 'duplicate' : undefined);
  }

  /**
   * Whether a `noindex` page offers a login. On a site that is `noindex` throughout, a real page may do that too, so
   * there only a start page counts.
   */
  #isLoginPrompt(entry: Entry, answer: Answer): boolean {
    const graph = this.#graph;
    const isLogin = (target: string): boolean => this.#isLoginAt(target, graph.entryOf(target));
    const isDoubtful = answer.noindex === true && (this.#hasIndexablePage || isStart(entry));
    return isDoubtful && offersLogin(entry.url, graph.documents.targetsOf(entry.id), isLogin);
  }

  /**
   * Whether the server sent the login form instead of another page. This is false for the login page itself, at any of
   * its addresses.
   */
  #isSentToLogin(entry: Entry, answer: Answer): boolean {
    if (LOGIN_ADDRESS.test(pathAndQuery(entry.url))) return false;
    return (
      answer.outcome === 'redirected' ||
      (entry.hops === 0 && (isStart(entry) || this.#isShared(answer) || !hasContent(answer)))
    );
  }
}

export function markBlockedPages(graph: SiteGraph, expectations: Expectations): void {
  new BlockedPages(graph, expectations).mark();
}
