import { comparisonKey } from '../../uri/keys.js';
import { isHttp, requestUrl } from '../../uri/resolve.js';
import type { FoundLink } from '../links/found-link.js';
import type { PageContext } from '../links/link.js';
import type { Role } from '../links/roles.js';
import type { Problem } from '../rule-api/problem.js';
import type { DocumentKind } from '../target.js';

/** A canonical, an alternate, or any URL of a sitemap. */
export class Signal {
  /** The URL as written. */
  readonly url: string;
  readonly role: Role;
  readonly hreflang: string | undefined;
  /** The link is a canonical or an alternate that a browser's parser puts in the body. */
  readonly isInBody: boolean;
  /** The URL is in XML and has an `&` that starts no entity. */
  readonly hasRawAmpersand: boolean;
  readonly #link: FoundLink;
  readonly #page: PageContext;

  constructor(link: FoundLink, page: PageContext) {
    this.url = link.written.text;
    this.role = link.role;
    this.hreflang = link.hreflang;
    this.isInBody = link.isInBody ?? false;
    this.hasRawAmpersand = link.hasRawAmpersand ?? false;
    this.#link = link;
    this.#page = page;
  }

  /**
   * The `rfc` key of the URL that the signal names, after `--map-origin`. It is undefined unless the URL is http or
   * https.
   */
  get key(): string | undefined {
    const url = this.#page.resolve(this.url, this.#link);
    return url && isHttp(url)
      ? comparisonKey(this.#page.site.target(url) ?? requestUrl(url), { level: 'rfc' })
      : undefined;
  }

  get isSite(): boolean {
    const url = this.#page.resolve(this.url, this.#link);
    return url !== undefined && this.#page.site.owns(url);
  }

  static linkOf(signal: Signal): FoundLink {
    return signal.#link;
  }
}

/** The language versions of one page. */
export interface Cluster {
  /** In a sitemap, the entry for that page. Otherwise the page is the document itself. */
  entry?: Signal;
  alternates: Signal[];
}

export interface Measured {
  kind: DocumentKind;
  /** The uncompressed size. For a sitemap that is too large to read, this is a lower bound. */
  bytes: number;
  /** The XML namespace that a sitemap or an index declares. */
  namespace?: string;
}

/** Everything that one page, or one part of a sitemap with some thousand links, tells search engines. */
export interface SignalDocument extends Measured {
  /** The `rfc` key of the document's own address. */
  key: string;
  signals: Signal[];
  clusters: Cluster[];
  /** The number of sitemap entries before this part. `entries` is the number up to the end of this part. */
  entriesBefore: number;
  entries: number;
}

export interface DocumentProblem<Code extends string = string> extends Omit<
  Problem<Code>,
  'fix' | 'inPadding'
> {
  /** The signal on which the problem is reported. By default, it is reported on the document's own address. */
  signal?: Signal;
}

/** Returns a document's signals, or undefined if it tells search engines nothing. */
export function signalsOf(
  links: FoundLink[],
  page: PageContext,
  measured: Measured,
  entriesBefore: number,
): SignalDocument | undefined {
  const isSitemap = measured.kind === 'sitemap';
  if (!isSitemap && measured.kind !== 'html' && measured.kind !== 'asset') return undefined;
  const own = isSitemap ? links : links.filter(({ role }) => role === 'canonical' || role === 'hreflang');
  if (!isSitemap && own.length === 0) return undefined;
  const signals = own.map((link) => new Signal(link, page));
  const clusters = new Map<FoundLink | undefined, Cluster>();
  for (const signal of signals) {
    const { role, hreflang, entry } = Signal.linkOf(signal);
    if (role !== 'hreflang' || hreflang === undefined || (isSitemap && !entry)) continue;
    if (!clusters.get(entry)?.alternates.push(signal))
      clusters.set(entry, { entry: entry && new Signal(entry, page), alternates: [signal] });
  }
  const entries =
    entriesBefore + own.filter(({ role }) => role === 'sitemap-entry' || role === 'sitemap').length;
  return {
    ...measured,
    key: comparisonKey(page.url, { level: 'rfc' }),
    signals,
    clusters: [...clusters.values()],
    entriesBefore,
    entries,
  };
}
