import { isHttp, originOf, pathAndQuery, requestUrl, type ResolvedUrl } from './resolve.js';

/** Plain JSON, so that a thread or another machine can build the same `Site`. */
export interface SiteDefinition {
  /** Host names, each with a port if it names one. */
  hosts: string[];
  subdomains: boolean;
  /** Production origin to staging origin. */
  mappedOrigins: Record<string, string>;
}

const STAND_IN = /^http:\/\/root\d+\.hreflint\.invalid(?=\/)/;

/** An origin for files that have no address yet (RFC 2606, 2). Reports leave it out. */
export function standInOrigin(root: number): string {
  return `http://root${root}.hreflint.invalid`;
}

export function withoutStandIn(url: string): string {
  return url.replace(STAND_IN, '');
}

function bare(host: string): string {
  return host.startsWith('www.') ? host.slice('www.'.length) : host;
}

/** The host and port of a resolved URL. Its http, https and `www.` forms are one server. */
export function serverOf(resolved: string): string {
  return bare(originOf(resolved).slice(resolved.indexOf('//') + 2));
}

/** "The site itself": its hosts over http or https, with or without `www.`, and the origins mapped onto it. */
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

  /** Without `www.`, and without stand-ins. */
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

  /** What to request for a URL of the site: a production address is fetched from staging. */
  target(url: URL): ResolvedUrl | undefined {
    if (!this.owns(url)) return undefined;
    const request = requestUrl(url);
    const staging = this.#staging.size > 0 ? this.#staging.get(bare(url.host)) : undefined;
    return staging === undefined || staging === originOf(request) || new URL(staging).host === url.host
      ? request
      : ((staging + pathAndQuery(request)) as ResolvedUrl);
  }
}
