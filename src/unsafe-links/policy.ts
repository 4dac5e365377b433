import { hasCredentials } from '../config/credentials.js';
import type { Options } from '../config/options.js';
import { matcherFor, type UrlMatcher } from '../uri/pattern.js';
import { UnsafeUrls, type Field, type UnsafeUrlReason } from './urls.js';

/** Why a request is not sent. `markup`: the link says that it asks first, or is sent with another method. */
export type UnsafeReason = UnsafeUrlReason | 'markup';

interface Circumstances {
  /** The link's markup hands it to a script, or asks for confirmation. */
  isMarked?: boolean;
  /** A sitemap lists it, so its path names a page. */
  isInSitemap?: boolean;
  sent?: Field[];
}

/** What a crawl may not request, by the words in a URL and the user's settings. */
export class UnsafeLinkPolicy {
  readonly urls: UnsafeUrls;
  readonly #hasCredentials: boolean;
  readonly #isFollowed: UrlMatcher;

  /** A start URL with a token may be a link that logs its visitor in. */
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
    // A logout would cost the rest of the crawl its session, whoever lists it.
    const endsSession = this.#hasCredentials && all.includes('logout');
    const [reason] = isInSitemap && !endsSession ? this.urls.reasonsOf(url, { ignoresPath: true }) : all;
    const unsafeReason = reason ?? (isMarked ? 'markup' : undefined);
    return unsafeReason && !this.#isFollowed(url) ? unsafeReason : undefined;
  }
}
