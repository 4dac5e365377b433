import { hasCredentials } from '../config/credentials.js';
import type { Options } from '../config/options.js';
import { UserError } from '../errors.js';
import { maskPasswords } from '../secrets/passwords.js';
import { decodeLeniently } from '../uri/percent.js';
import { isHttp, isLoopback, originOf, parseAsBrowser, type ResolvedUrl } from '../uri/resolve.js';
import { Site, type SiteDefinition } from '../uri/site.js';

export interface Seeds {
  site: SiteDefinition;
  /** The URLs that the user typed. They are requested even if they look unsafe. */
  typed: ResolvedUrl[];
  /** The start URLs, and the listed pages. */
  pages: ResolvedUrl[];
  sitemaps: ResolvedUrl[];
  /** The listed pages that are external to the site. */
  external: string[];
  /** The origins that get the secrets. */
  origins: string[];
  /** The credentials from a start URL that holds `user:password@`. */
  basicAuth?: string;
  /** The URLs come from a redirect plan, and only their answers matter. */
  isPlan?: boolean;
}

/** Parses a start URL. The scheme is optional, since people leave it out when they type an address. */
export function startUrl(typed: string, mayBeSecret = false): URL {
  if (typed === '') throw new UserError('The start URL is empty. Is a variable not set?');
  const bare =
    /^(?:localhost|[^\s/:.]+(?:\.[^\s/:.]+)+|\[[\da-f:]+\])(?::\d+)?(?:[/?]|$)/i.test(typed) &&
    parseAsBrowser(`http://${typed}`);
  const url = bare
    ? parseAsBrowser(`${isLoopback(bare.hostname) ? 'http' : 'https'}://${typed}`)
    : parseAsBrowser(typed);
  if (url && isHttp(url)) return url;
  if (mayBeSecret)
    throw new UserError(
      'An argument is not an http or https URL. If a header or a password holds a space, put quotes around it.',
    );
  throw new UserError(
    `"${maskPasswords(typed)}" is not an http or https URL. Give one such as https://example.com/, or use "hreflint check" for a folder.`,
  );
}

/** Returns the URLs at which a crawl starts, and the definition of the site. */
export function seedsOf(typed: string[], listed: string[], options: Options): Seeds {
  const starts = (typed.length > 0 ? typed : listed.slice(0, 1)).map((url) =>
    startUrl(url, typed.length > 1 && hasCredentials(options)),
  );
  const [first] = starts;
  if (!first) throw new UserError('Give a URL to start at, such as: hreflint crawl https://example.com/');

  const mapped = Object.entries(options.map_origin).map(
    (pair) => pair.map((url) => new URL(url).origin) as [string, string],
  );
  const definition: SiteDefinition = {
    hosts: [
      ...new Set([
        ...starts.map(({ host }) => host),
        ...options.hosts.map((host) => parseAsBrowser(`http://${host}`)?.host ?? host),
      ]),
    ],
    subdomains: options.subdomains,
    mappedOrigins: Object.fromEntries(mapped),
  };
  const site = new Site(definition);
  const targetOf = (written: string): ResolvedUrl | undefined => {
    const url = parseAsBrowser(written, first.href);
    return url && site.target(url);
  };
  const startUrls = starts.flatMap(({ href }) => targetOf(href) ?? []);
  const sitemaps = options.sitemaps.map((written) => {
    const url = targetOf(written);
    if (!url)
      throw new UserError(
        `The sitemap ${maskPasswords(written)} is on another site. Add its host with --host.`,
      );
    return url;
  });
  const isSitemap = (url: string): boolean => /sitemap[^/]*\.(?:xml|txt)(?:\.gz)?$/i.test(url);
  return {
    site: definition,
    typed: [...(typed.length > 0 ? startUrls : []), ...sitemaps],
    pages: [
      ...new Set([
        ...startUrls.filter((url) => !isSitemap(url)),
        ...listed.flatMap((written) => targetOf(written) ?? []),
      ]),
    ],
    sitemaps: [...startUrls.filter(isSitemap), ...sitemaps],
    external: listed.filter((written) => !targetOf(written)).map(maskPasswords),
    origins: [...new Set(startUrls.map(originOf))],
    basicAuth: first.username ? decodeLeniently(`${first.username}:${first.password}`) : undefined,
  };
}
