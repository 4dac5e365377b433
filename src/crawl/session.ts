import type { CookieJar } from 'tough-cookie';
import type { PageResult } from '../document/task.js';
import type { Secrets } from '../secrets/secrets.js';
import { originOf } from '../uri/resolve.js';

/** Holds the origins that may receive the secrets, and the cookies that the site has set. Neither is ever saved. */
export class Session {
  readonly secrets: Secrets;
  readonly #authorized: Set<string>;
  #jar: CookieJar | undefined;
  /** How often the crawl has logged in. The answer to a request from an earlier session must not set cookies. */
  generation = 0;

  constructor(startOrigins: string[], secrets: Secrets) {
    this.secrets = secrets;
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
    this.generation++;
  }

  /** If an authorized origin redirects to its own https form, that form gets the secrets too. No other origin does. */
  noteRedirect(from: string, to: string | undefined): void {
    if (to && this.isAuthorized(from) && originOf(to) === originOf(from).replace(/^http:/, 'https:')) {
      this.#authorized.add(originOf(to));
    }
  }

  async note(url: string, { answer: { location }, setCookies = [] }: PageResult): Promise<void> {
    this.noteRedirect(url, location);
    for (const cookie of setCookies) {
      const { CookieJar } = await import('tough-cookie');
      (this.#jar ??= new CookieJar()).setCookieSync(cookie, url, { ignoreError: true });
    }
  }
}
