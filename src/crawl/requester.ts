import { setTimeout as sleep } from 'node:timers/promises';
import type { Options } from '../config/options.js';
import {
  expectsFile,
  type Executor,
  type Expectation,
  type HttpTask,
  type PageResult,
} from '../document/task.js';
import { number } from '../messages/wording.js';
import { Stop } from '../stop.js';
import { MISSING_WIKI_PAGE } from '../unsafe-links/urls.js';
import { isLoopback, type ResolvedUrl } from '../uri/resolve.js';
import { serverOf } from '../uri/site.js';
import { Pace } from './pace.js';
import type { Session } from './session.js';

const DEFAULT_RATE = 10;
const FIRST_BACKOFF_MS = 400;
const LONGEST_BACKOFF_MS = 30_000;

function isThrottling({ answer: { status } }: PageResult): boolean {
  return status === 429 || status === 503;
}

/** Sends requests within each host's rate limit. Every request of a crawl, retries included, waits here for its turn. */
export class Requester {
  /** How many answers asked us to slow down. */
  throttled = 0;
  readonly #executor: Executor;
  readonly #session: Session;
  readonly #options: Options;
  readonly #signal: AbortSignal;
  readonly #paces = new Map<string, Pace>();

  constructor(executor: Executor, session: Session, options: Options, signal: AbortSignal) {
    this.#executor = executor;
    this.#session = session;
    this.#options = options;
    this.#signal = signal;
  }

  paceOf(url: string): Pace {
    const host = serverOf(url);
    let pace = this.#paces.get(host);
    if (!pace) {
      const rate = this.#options.rate ?? (isLoopback(new URL(url).hostname) ? Infinity : DEFAULT_RATE);
      this.#paces.set(host, (pace = new Pace(this.#options.concurrency, rate)));
    }
    return pace;
  }

  /** An anonymous request goes without the cookies that the site has set. A last try is a single GET. */
  async request(
    url: ResolvedUrl,
    expect: Expectation,
    { isAnonymous = false, isLastTry = false } = {},
  ): Promise<PageResult> {
    const pace = this.paceOf(url);
    // A wiki would open its editor for a logged-in user, and so hide that the page is missing.
    isAnonymous ||= MISSING_WIKI_PAGE.test(url);
    let method: HttpTask['method'] = expectsFile(expect) && !isLastTry ? 'HEAD' : 'GET';
    for (let retries = 0; ;) {
      const result = await pace.limit(() =>
        this.#attempt(pace, { url, method, expect, isAnonymous }, retries === 0),
      );
      const { outcome, transient } = result.answer;
      if (outcome === 'checked' || outcome === 'present') return result;
      // Some servers refuse HEAD, or send it to an error page, where GET works.
      if (method === 'HEAD' && !isThrottling(result)) method = 'GET';
      else if (!transient || isLastTry || retries >= this.#options.retries) return result;
      else
        await sleep(Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** retries++), undefined, {
          signal: this.#signal,
        });
    }
  }

  async #attempt(
    pace: Pace,
    {
      url,
      method,
      expect,
      isAnonymous,
    }: Pick<HttpTask, 'url' | 'method' | 'expect'> & { isAnonymous: boolean },
    isFirst: boolean,
  ): Promise<PageResult> {
    const startedAt = await pace.turn(this.#signal);
    const session = this.#session;
    const { generation } = session;
    const result = await this.#executor.run({
      source: 'http',
      url,
      method,
      expect,
      authorized: session.isAuthorized(url),
      cookie: isAnonymous ? '' : session.cookiesFor(url),
    });
    session.secrets.addSessions(result.sessions ?? []);
    if (!isAnonymous && generation === session.generation) await session.note(url, result);
    if (!isThrottling(result)) {
      pace.recover();
      return result;
    }
    this.throttled++;
    // A page that always answers 503 says nothing new about the host when it is retried.
    if (isFirst || result.answer.status === 429) pace.slowDown(startedAt);
    const seconds = (result.retryAfterMs ?? 0) / 1000;
    pace.pause(seconds * 1000);
    if (seconds > this.#options.limits.wait_seconds) {
      throw new Stop(
        'site_unavailable',
        `The site asked us to wait ${number(seconds)} s, which is past limits.wait_seconds.`,
      );
    }
    return result;
  }
}
