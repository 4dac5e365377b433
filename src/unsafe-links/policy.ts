import { hasCredentials } from '../config/credentials.js';
import type { Options } from '../config/options.js';
import { matcherFor, type UrlMatcher } from '../uri/pattern.js';
import { UnsafeUrls, type Field, type UnsafeUrlReason } from './urls.js';

/** Why a link is unsafe to request. `markup` means that the link asks for confirmation, or is sent with another method. */
export type UnsafeReason = UnsafeUrlReason | 'markup';

interface Circumstances {
  /** Whether the link's markup hands it to a script, or asks for confirmation. */
  isMarked?: boolean;
  /** Whether a sitemap lists the URL. If so, its path names a page and not an action. */
  isInSitemap?: boolean;
  sent?: Field[];
}

/** Decides which links a crawl must not request, from the words in each URL and the user's settings. */
export class UnsafeLinkPolicy {
  readonly urls: UnsafeUrls;
  readonly #hasCredentials: boolean;
  readonly #isFollowed: UrlMatcher;

  /** A start URL with a token counts as credentials, because it may be a link that logs its visitor in. */
  constructor(options: Options, startUrls: string[] = []) {
    const anonymous = new UnsafeUrls(false, options.unsafe);
    this.#hasCredentials =
      hasCredentials(options) || startUrls.some((url) => anonymous.reasonsOf(url).includes('token'));
    this.urls = this.#hasCredentials ? new UnsafeUrls(true, options.unsafe) : anonymous;
    this.#isFollowed = matcherFor(options.follow_unsafe);
  }

  reasonToAvoid(
    url: string,
    { isMarked = false, isInSitemap = false, sent }: Circumstances = {},
  ): UnsafeReason | undefined {
    const all = this.urls.reasonsOf(url, { sent });
    // A logout URL is avoided even if a sitemap lists it, because it would end the session for the rest of the crawl.
    const endsSession = this.#hasCredentials && all.includes('logout');
    const [reason] = isInSitemap && !endsSession ? this.urls.reasonsOf(url, { ignoresPath: true }) : all;
    const unsafeReason = reason ?? (isMarked ? 'markup' : undefined);
    return unsafeReason && !this.#isFollowed(url) ? unsafeReason : undefined;
  }
}
