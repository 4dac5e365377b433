import QuickLRU from 'quick-lru';
import type { CookieJar } from 'tough-cookie';
import type { PageResult, SessionCookie } from '../model/task.js';
import { originOf } from '../uri/resolve.js';

const SESSION_NAMES_KEPT = 20;
/** A page may still show a value that an answer beside it has replaced. */
const VALUES_KEPT = 3;

/** Who may see the secrets, and the cookies that the site has set. Neither is ever stored. */
export class Session {
  readonly #authorized: Set<string>;
  readonly #sessions = new QuickLRU<string, string[]>({ maxSize: SESSION_NAMES_KEPT });
  #jar: CookieJar | undefined;
  /** How often the crawl has logged in. An answer to an earlier session must not set its cookies. */
  generation = 0;

  constructor(startOrigins: string[]) {
    this.#authorized = new Set(startOrigins);
  }

  isAuthorized(url: string): boolean {
    return this.#authorized.has(originOf(url));
  }

  cookiesFor(url: string): string {
    return this.#jar?.getCookieStringSync(url) ?? '';
  }

  /** Takes over the cookies of a new login. */
  adopt(login: Session): void {
    this.#jar = login.#jar;
    this.#remember(login.sessions);
    this.generation++;
  }

  /** The site's session cookies, the latest value of each last. */
  get sessions(): SessionCookie[] {
    return [...this.#sessions].flatMap(([name, values]) =>
      values.map((value): SessionCookie => [name, value]),
    );
  }

  /** Secrets follow a start origin to its own https form, and nowhere else. */
  noteRedirect(from: string, to: string | undefined): void {
    if (to && this.isAuthorized(from) && originOf(to) === originOf(from).replace(/^http:/, 'https:')) {
      this.#authorized.add(originOf(to));
    }
  }

  async note(
    url: string,
    { answer: { location }, setCookies = [], sessions = [] }: PageResult,
  ): Promise<void> {
    this.#remember(sessions);
    this.noteRedirect(url, location);
    for (const cookie of setCookies) {
      const { CookieJar } = await import('tough-cookie');
      (this.#jar ??= new CookieJar()).setCookieSync(cookie, url, { ignoreError: true });
    }
  }

  #remember(sessions: SessionCookie[]): void {
    for (const [name, value] of sessions) {
      const earlier = this.#sessions.get(name)?.filter((known) => known !== value) ?? [];
      this.#sessions.set(name, [...earlier, value].slice(-VALUES_KEPT));
    }
  }
}
