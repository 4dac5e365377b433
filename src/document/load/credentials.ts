import type { CookieJar } from 'tough-cookie';
import { PLAIN_HEADER } from '../../config/credentials.js';
import type { Options } from '../../config/options.js';

/** The secrets that go to the start origin. */
export class Credentials {
  readonly #headers: Record<string, string>;
  readonly #password: string;
  readonly #fields: string[];
  readonly #jar: CookieJar | undefined;

  constructor(
    { headers, basic_auth, login }: Pick<Options, 'headers' | 'basic_auth' | 'login'>,
    jar?: CookieJar,
  ) {
    this.#headers = Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    if (basic_auth) this.#headers['authorization'] = `Basic ${Buffer.from(basic_auth).toString('base64')}`;
    this.#fields = Object.values(login?.fields ?? {});
    this.#password = basic_auth?.slice(basic_auth.indexOf(':') + 1) ?? '';
    this.#jar = jar;
  }

  /**
   * Returns the headers for `url`. A cookie that the site set during the crawl replaces a configured cookie of the
   * same name.
   */
  headersFor(url: string, siteCookies: string): Record<string, string> {
    const nameOf = (pair: string): string => pair.split('=', 1)[0] ?? '';
    const pairsOf = (header = ''): string[] => header.split(/;\s*/).filter(Boolean);
    const fresh = pairsOf(siteCookies);
    const given = [...pairsOf(this.#headers['cookie']), ...pairsOf(this.#jar?.getCookieStringSync(url))];
    const cookies = [
      ...given.filter((pair) => !fresh.some((other) => nameOf(other) === nameOf(pair))),
      ...fresh,
    ];
    return cookies.length > 0 ? { ...this.#headers, cookie: cookies.join('; ') } : this.#headers;
  }

  /** The secret values that a person chose: the basic auth password and the login fields. */
  get passwords(): string[] {
    return [this.#password, ...this.#fields];
  }

  /** Every value that no report may show. */
  values(): string[] {
    const headers = Object.entries(this.#headers).filter(([name]) => !PLAIN_HEADER.test(name));
    return [
      this.#password,
      ...headers.flatMap(([name, value]) =>
        name === 'cookie'
          ? value.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1))
          : [value.replace(/^(?:basic|bearer|token) +/i, '')],
      ),
      ...(this.#jar?.serializeSync()?.cookies.map(({ value }) => value ?? '') ?? []),
      ...this.#fields,
    ];
  }
}
