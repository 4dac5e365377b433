import type { Options } from '../../config/options.js';
import { isDenied, isTemporaryRedirect, isWithheldLogout } from '../../document/answer.js';
import type { Expectation, PageResult } from '../../document/task.js';
import { decodeLeniently } from '../../uri/percent.js';
import { pathAndQuery, pathOf, type ResolvedUrl } from '../../uri/resolve.js';
import { offersLogin, returnsTo } from '../../uri/return-link.js';
import type { CrawlParts } from '../parts.js';
import { FormLogin } from './log-in.js';

/** Stop logging in again after this many logins in a row that unlocked nothing. */
const MOST_FUTILE_LOGINS = 3;

/** Summarises a page just enough to tell what an anonymous visitor gets from what a logged-in user gets. */
function signatureOf({ answer, links }: PageResult): string {
  return [answer.outcome, answer.status, answer.signal, answer.title, links?.expects.length].join();
}

/** Keeps a crawl logged in. */
export class SessionKeeper {
  readonly #parts: CrawlParts;
  readonly #form: FormLogin;
  /** A page that differs for those who are logged in. */
  #memberPage: ResolvedUrl | undefined;
  #futileLogins = 0;
  #renewal: Promise<void> | undefined;

  constructor(parts: CrawlParts, login: NonNullable<Options['login']>) {
    this.#parts = parts;
    this.#form = new FormLogin(parts, login);
  }

  async start(): Promise<void> {
    const { seeds, robots } = this.#parts;
    const landing = await this.#form.logIn();
    for (const url of new Set([seeds.pages[0], landing])) {
      if (url && !(await robots.refusalOf(url)) && (await this.#differs(url)))
        return void (this.#memberPage = url);
    }
  }

  /** Requests `url`, and once more after a new login if the session has ended. */
  async request(url: ResolvedUrl, expect: Expectation): Promise<PageResult> {
    const { requester, session } = this.#parts;
    for (let isRetry = false; ; isRetry = true) {
      await this.#renewal;
      const before = session.generation;
      const result = await requester.request(url, expect);
      if (!this.#isShutOut(url, result)) {
        if (isRetry) this.#futileLogins = 0;
        return result;
      }
      if (session.generation !== before) continue;
      if (isRetry && this.#futileLogins > 0) return result;
      // A 403 mostly means that this account lacks access, so log in again only if the session has provably ended.
      await this.renew(result.answer.status !== 403);
      if (session.generation === before) return result;
    }
  }

  /**
   * Logs in again if the session has ended. If there is no page that can show whether it has, `inDoubt` decides.
   * Concurrent callers share one attempt.
   */
  renew(inDoubt = false): Promise<void> {
    const attempt = async (): Promise<void> => {
      const hasEnded = this.#memberPage ? !(await this.#differs(this.#memberPage)) : inDoubt;
      if (!hasEnded || this.#futileLogins >= MOST_FUTILE_LOGINS) return;
      await this.#form.logIn();
      this.#futileLogins++;
    };
    return (this.#renewal ??= attempt().finally(() => (this.#renewal = undefined)));
  }

  async #differs(url: ResolvedUrl): Promise<boolean> {
    const [own, anonymous] = await Promise.all(
      [false, true].map((isAnonymous) => this.#parts.requester.request(url, 'page', { isAnonymous })),
    );
    return own !== undefined && anonymous !== undefined && signatureOf(own) !== signatureOf(anonymous);
  }

  #isShutOut(url: string, { answer, links }: PageResult): boolean {
    const name = decodeLeniently(pathOf(this.#form.url)).replace(/\/$/, '').replace(/.*\//, '');
    const isLogin = (other: string): boolean =>
      name !== '' &&
      decodeLeniently(pathAndQuery(other)).includes(name) &&
      !isWithheldLogout(this.#parts.refusals.refusalIfUnsafe(other, 'page'));
    const { location, noindex } = answer;
    if (isLogin(url)) return false;
    if (location) return isLogin(location) || (isTemporaryRedirect(answer) && returnsTo(location, url));
    return isDenied(answer) || (noindex === true && offersLogin(url, links?.targets ?? [], isLogin));
  }
}
