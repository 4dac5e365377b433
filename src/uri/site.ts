import { isHttp, originOf, pathAndQuery, requestUrl, type ResolvedUrl } from './resolve.js';

/** Describes a site in plain JSON, so that a thread or another machine can build the same `Site`. */
export interface SiteDefinition {
  /** Host names, each with a port if it names one. */
  hosts: string[];
  subdomains: boolean;
  /** Maps each production origin to its staging origin. */
  mappedOrigins: Record<string, string>;
}

const STAND_IN = /^http:\/\/root\d+\.hreflint\.invalid(?=\/)/;

/** Returns a made-up origin for files that have no address yet (RFC 2606, 2). Reports leave it out. */
export function standInOrigin(root: number): string {
  return `http://root${root}.hreflint.invalid`;
}

/** Makes a URL absolute again. A report of a folder names its pages by their paths. */
export function withStandIn(url: string): string {
  return url.startsWith('/') ? standInOrigin(1) + url : url;
}

export function withoutStandIn(url: string): string {
  return url.replace(STAND_IN, '');
}

function bare(host: string): string {
  return host.startsWith('www.') ? host.slice('www.'.length) : host;
}

/** Returns the host and port of a resolved URL, so that its http, https and `www.` forms count as one server. */
export function serverOf(resolved: string): string {
  return bare(originOf(resolved).slice(resolved.indexOf('//') + 2));
}

/**
 * Decides which URLs belong to the site: those on its hosts, over http or https and with or without `www.`, and those
 * on the origins that are mapped onto it.
 */
export class Site {
  readonly #hosts: Set<string>;
  readonly #staging: Map<string, string>;
  readonly #secureInProduction: Set<string>;
  readonly #subdomains: boolean;

  constructor({ hosts, subdomains, mappedOrigins }: SiteDefinition) {
    const mapped = Object.entries(mappedOrigins);
    this.#staging = new Map(mapped.map(([production, staging]) => [bare(new URL(production).host), staging]));
    this.#hosts = new Set([...hosts, ...mapped.flat().map((origin) => new URL(origin).host)].map(bare));
    this.#secureInProduction = new Set(
      mapped
        .filter(
          ([production, staging]) =>
            production.startsWith('https:') && new URL(production).host !== new URL(staging).host,
        )
        .map(([production]) => bare(new URL(production).host)),
    );
    this.#subdomains = subdomains;
  }

  /** The site's hosts without `www.`. The hosts of stand-in origins are left out. */
  get hosts(): string[] {
    return [...this.#hosts].filter((host) => !STAND_IN.test(`http://${host}/`));
  }

  owns(url: URL): boolean {
    if (!isHttp(url)) return false;
    const host = bare(url.host);
    return (
      this.#hosts.has(host) || (this.#subdomains && [...this.#hosts].some((own) => host.endsWith(`.${own}`)))
    );
  }

  /** Whether `url` is `http:` although the page at `from`, or the production site that it names, is on https. */
  isDowngrade(from: string, url: URL): boolean {
    return (
      url.protocol === 'http:' && (from.startsWith('https:') || this.#secureInProduction.has(bare(url.host)))
    );
  }

  /** Returns the URL to request, or undefined for an external link. A production URL is requested from staging. */
  target(url: URL): ResolvedUrl | undefined {
    if (!this.owns(url)) return undefined;
    const request = requestUrl(url);
    const staging = this.#staging.size > 0 ? this.#staging.get(bare(url.host)) : undefined;
    return staging === undefined || staging === originOf(request) || new URL(staging).host === url.host
      ? request
      : ((staging + pathAndQuery(request)) as ResolvedUrl);
  }
}
