import type { Options } from '../../config/options.js';
import type { Credentials } from '../../document/load/credentials.js';
import { failureOf } from '../../document/load/failure.js';
import { HttpClient, type Request, type Response } from '../../document/load/http-client.js';
import { locationIn } from '../../document/load/http.js';
import { readAccess } from '../../document/web.js';
import { OptionError } from '../../errors.js';
import { describeReason, reasonOfError } from '../../messages/reasons.js';
import { shorten } from '../../messages/wording.js';
import { sessionsAmong } from '../../secrets/session-cookies.js';
import { Stop } from '../../stop.js';
import { isHttp, originOf, parseAsBrowser, pathOf, requestUrl, type ResolvedUrl } from '../../uri/resolve.js';
import type { CrawlParts } from '../parts.js';
import { Session } from '../session.js';
import { filledForm } from './form.js';

const MOST_HOPS = 6;

interface Reached {
  url: ResolvedUrl;
  /** This is undefined if a redirect leads to an unsafe link, or to an origin that may not get the secrets. */
  response?: Response;
}

interface Visitor {
  client: HttpClient;
  credentials: Credentials;
  session: Session;
}

function cannotLogIn(reason: string): Stop {
  return new Stop('site_unavailable', `The login failed: ${reason}.`);
}

/**
 * Fills in the login form and sends it. The coordinator sends it without an executor, so that the password never passes
 * through a queue.
 */
export class FormLogin {
  readonly url: ResolvedUrl;
  readonly #parts: CrawlParts;
  readonly #fields: Record<string, string>;

  constructor(parts: CrawlParts, { url, fields }: NonNullable<Options['login']>) {
    const parsed = parseAsBrowser(url, parts.seeds.pages[0] ?? parts.seeds.origins[0]);
    if (!parsed || !parts.seeds.origins.includes(parsed.origin))
      throw new OptionError(
        ['login', 'url'],
        "it must be on the start URL's origin, the only one that gets the password.",
      );
    this.url = requestUrl(parsed);
    this.#parts = parts;
    this.#fields = fields;
  }

  /** Logs in. Returns the URL of the page that the site shows afterwards, if that page may be requested. */
  async logIn(): Promise<ResolvedUrl | undefined> {
    const { options, seeds, session: shared } = this.#parts;
    const { credentials, ca } = await readAccess(options, seeds.origins);
    const client = new HttpClient(options, ca);
    // The login uses its own cookies. A site that still knows the visitor may show no form, and the answers to other
    // requests must not disturb the login.
    const session = new Session(seeds.origins, shared.secrets);
    const send = (request: Request): Promise<Reached> =>
      this.#follow(request, { client, credentials, session });
    try {
      const page = await send({ url: this.url, method: 'GET', headers: {} });
      if (!page.response)
        throw cannotLogIn(
          `${this.url} redirects to ${originOf(page.url)}${pathOf(page.url)}, where the password may not go`,
        );
      const form = filledForm(page.response.body, this.#fields);
      if (Array.isArray(form))
        throw cannotLogIn(
          `${this.url} has no form with the fields ${Object.keys(this.#fields).join(', ')}. It has: ${shorten(form.join(', '), 200) || 'none'}`,
        );
      const action = parseAsBrowser(form.action, page.url);
      if (!action || !session.isAuthorized(action.href) || !form.isPost)
        throw cannotLogIn('its form is not posted to the start origin, the only one that gets the password');

      const headers = {
        'content-type': 'application/x-www-form-urlencoded',
        origin: originOf(page.url),
        referer: page.url,
      };
      const { url, response } = await send({
        url: requestUrl(action),
        method: 'POST',
        headers,
        body: Buffer.from(form.body.toString()),
      });
      const isBack = [pathOf(page.url), action.pathname].includes(pathOf(url));
      if (response && isBack && !Array.isArray(filledForm(response.body, this.#fields)))
        throw cannotLogIn('the site showed the form again. Check the values of login.fields');
      shared.adopt(session);
      return response && !isBack ? url : undefined;
    } finally {
      await client.close();
    }
  }

  async #follow(first: Request, { client, credentials, session }: Visitor): Promise<Reached> {
    const { options, requester, refusals, inFlight } = this.#parts;
    let request = first;
    for (let hops = 0; hops <= MOST_HOPS; hops++) {
      const url = request.url as ResolvedUrl;
      await requester.paceOf(url).turn(inFlight.signal);
      const headers = { ...request.headers, ...credentials.headersFor(url, session.cookiesFor(url)) };
      const response = await client
        .send({ ...request, headers }, () => Infinity)
        .catch((error: unknown) => {
          throw cannotLogIn(
            `for ${this.url}, ${describeReason(failureOf(error, options).reason ?? reasonOfError(error))}`,
          );
        });
      const written = locationIn(response);
      const next = written === undefined ? undefined : parseAsBrowser(written, url);
      const location = next && isHttp(next) ? requestUrl(next) : undefined;
      const setCookies = [response.headers['set-cookie'] ?? []].flat();
      session.secrets.addSessions(sessionsAmong(setCookies, url));
      await session.note(url, { answer: { outcome: 'redirected', location }, setCookies });
      if (response.status >= 400 && (hops === 0 || first.method === 'GET'))
        throw cannotLogIn(`${originOf(url)}${pathOf(url)} answered ${response.status}`);
      if (!location) return { url, response };
      const isLogin = pathOf(location) === pathOf(this.url) || first.method === 'GET';
      if (!session.isAuthorized(location) || (!isLogin && refusals.refusalIfUnsafe(location, 'page')))
        return { url: location };
      request =
        response.status >= 307
          ? { ...request, url: location }
          : { url: location, method: 'GET', headers: {} };
    }
    throw cannotLogIn('the site redirects without end');
  }
}
