import { ActionSigns, type ActionSign, type Field } from '../uri/actions.js';
import { matcherFor, type UrlMatcher } from '../uri/pattern.js';
import type { Options } from './options.js';

/** Why a request is not sent. `markup`: the link says that it asks first, or is sent with another method. */
export type Hazard = ActionSign | 'markup';

/** Headers that say nothing of who is asking. */
export const PLAIN_HEADER = /^(?:accept.*|user-agent|host|referer|origin)$/i;

export function hasCredentials({ basic_auth, cookie_file, login, headers }: Options): boolean {
  return (
    Boolean(basic_auth ?? cookie_file ?? login) ||
    Object.keys(headers).some((name) => !PLAIN_HEADER.test(name))
  );
}

/** The credentials are those of a visitor who has logged in, and not only a key to the whole site. */
export function hasSession({ cookie_file, login, headers }: Options): boolean {
  return Boolean(cookie_file ?? login) || Object.keys(headers).some((name) => /^cookie$/i.test(name));
}

/** What a crawl may not request, by the signs in a URL and the user's settings. */
export class ActionPolicy {
  readonly signs: ActionSigns;
  readonly #isFollowed: UrlMatcher;

  /** A start URL with a token may be a link that logs its visitor in. */
  constructor(options: Options, startUrls: string[] = []) {
    const anonymous = new ActionSigns(false, options.unsafe);
    const isLoggedIn =
      hasCredentials(options) || startUrls.some((url) => anonymous.of(url).includes('token'));
    this.signs = isLoggedIn ? new ActionSigns(true, options.unsafe) : anonymous;
    this.#isFollowed = matcherFor(options.follow_unsafe);
  }

  hazardOf(
    url: string,
    { isMarked = false, sent }: { isMarked?: boolean; sent?: Field[] } = {},
  ): Hazard | undefined {
    const signs = this.signs.of(url, sent);
    const hazard = signs.includes('logout') ? 'logout' : (signs[0] ?? (isMarked ? 'markup' : undefined));
    return hazard && !this.#isFollowed(url) ? hazard : undefined;
  }
}
