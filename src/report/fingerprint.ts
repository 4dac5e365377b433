import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { HasTrait } from '../lint/rule-api/traits.js';
import type { Occurrence } from '../lint/schema.js';
import { isNamedIn } from '../uri/parameters.js';
import { parseAsBrowser, pathAndQuery } from '../uri/resolve.js';
import { Site } from '../uri/site.js';
import { withoutFragment } from '../uri/split.js';
import type { Run } from './schema.js';

const SESSION_VALUE =
  /(?<=[;?&](?:[\w.-]{0,40}(?:sess(?:ion)?_?(?:id)?|token|csrf|nonce)[\w.-]{0,20}|sid|cfid|oscsid|zenid)=)[^&;/?#]+/gi;
const ASSET =
  /^[^?#]*\.(?:(m?js|css|map|wasm)|a?png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf|eot|mp4|webm|json)(?=[?#]|$)/i;
const CACHE_BUSTER = /(?<=[?&](?:v|ver|version|rev|h|hash|t|ts|_)=)[^&#]+|(?<=\?)[\w.-]+(?=#|$)/gi;
/** Laravel Mix calls a script's hash `id`. For an image, that parameter says which image it is. */
const CODE_ID = /(?<=[?&]id=)[^&#]+/i;
const HEX_HASH = /(?<=[./_~-])(?:(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{6,}|[\da-f]{16,})(?=[./_-])/g;
// Bundlers also use eight characters of base 64, or digits alone. Only in the name of a code file can those be assumed
// to be a hash.
const CODE_HASH = /(?<=[.-])(?:(?=[\w-]{0,7}[A-Z\d])[\w-]{8}|[\da-f]{6,})(?=(?:\.min|\.chunk)?\.\w+$)/;
const IMAGE_HASH =
  /(?<=[.-])(?!(?:[A-Z]?[a-z]{2,7}){1,2}\d*\.)(?=.{1,7}[A-Z])(?=.{0,7}[a-z])[\w-]{8}(?=\.\w+$)/;
/** Some bundlers put a hash between two dots of the name, as in `page.DtBoVvb1.lean.js`. */
const INNER_HASH =
  /(?<=\.)(?![a-z]*(?:[A-Z][a-z]{2,})+\.)(?=[\w-]+[A-Z])(?=[\w-]*[a-z])[\w-]{8,}(?=\.[^/]*$)/g;
/** Matches the label of a masked secret. Releases up to 0.2 also put the secret's spelling in it, after a dot. */
const SECRET_LABEL = /REDACTED-\w+(?:\.\w+)?-/g;

function withoutCacheBusters(url: string): string {
  const [path, code] = ASSET.exec(url) ?? [];
  if (path === undefined) return url;
  const query = url.slice(path.length).replace(CACHE_BUSTER, '*');
  return path + (code ? query.replace(CODE_ID, '*') : query);
}

function withoutBuildHash(url: string): string {
  const [path, code] = ASSET.exec(url) ?? [];
  // An image whose whole name is a hash is an upload, and another hash is another image.
  if (path === undefined || (!code && /\/[\da-f]+\.\w+$/.test(path))) return url;
  const name = path.replace(HEX_HASH, '*').replace(code ? CODE_HASH : IMAGE_HASH, '*');
  return name.replace(INNER_HASH, '*') + url.slice(path.length);
}

function withoutValuesOf(url: string, parameters: string[]): string {
  if (parameters.length === 0) return url;
  return url.replace(/(?<=[?&;])([^?&;=#]+)=[^&;#]*/g, (whole, name: string) =>
    isNamedIn(parameters, name) ? `${name}=*` : whole,
  );
}

type WithOccurrences = { code: string; occurrences: Occurrence[] };

/** What else a fingerprint leaves out of a URL. */
export interface Omissions {
  maskSecrets?: (url: string) => string;
  ignoredParameters?: string[];
}

/** Identifies findings in a way that stays the same on another host, on another line and in another build. */
export class Fingerprints {
  readonly #site: Site;
  readonly #hosts: string[];
  readonly hasTrait: HasTrait;
  readonly #maskSecrets: (url: string) => string;
  readonly #ignoredParameters: string[];
  readonly #known = new QuickLRU<string, string>({ maxSize: 5000 });

  constructor(
    { hosts, subdomains }: Run['site'],
    hasTrait: HasTrait,
    { maskSecrets = String, ignoredParameters = [] }: Omissions = {},
  ) {
    this.hasTrait = hasTrait;
    this.#site = new Site({ hosts, subdomains, mappedOrigins: {} });
    this.#hosts = hosts.flatMap((host) => [host, encodeURIComponent(host)]);
    this.#maskSecrets = maskSecrets;
    this.#ignoredParameters = ignoredParameters;
  }

  /** Returns the stable URL: the URL without the site's own origin, and with session values and build hashes masked. */
  stable(url: string): string {
    return withoutBuildHash(this.#withinBuild(url));
  }

  /**
   * Yields each occurrence of one page's findings with its stable URL. Several URLs can have the same stable URL, so
   * `distinct` keeps the build hash, and numbers the URLs on this page that differ only in a secret.
   */
  *of<Found extends WithOccurrences>(
    findings: Found[],
  ): Generator<[finding: Found, occurrence: Occurrence, stable: string, distinct: string]> {
    const misread = new Set(
      findings.flatMap(({ code, occurrences }) =>
        this.hasTrait(code, 'not_meant_as_relative') ? occurrences.map(({ url }) => url) : [],
      ),
    );
    for (const finding of findings) {
      const alike = new Map<string, Map<string, number>>();
      for (const occurrence of finding.occurrences) {
        const { url, resolved, span } = occurrence;
        // Some links are identified as written. If resolved, `#a b` in a template would be a new finding on each new
        // page.
        const identity = resolved === null || /^[#?]|^$/.test(url) || misread.has(url) ? url : resolved;
        const real = span ? identity : withoutFragment(identity);
        let inBuild = this.#withinBuild(real);
        if (span && this.hasTrait(finding.code, 'marks_changing_value')) {
          const name = url.slice(...span).replace(/=.*/s, '=');
          inBuild = inBuild
            .split(name)
            .map((piece, index) => (index > 0 ? piece.replace(/^[^&;/?#]*/, '*') : piece))
            .join(name);
        }
        const numbers = alike.get(inBuild) ?? new Map<string, number>();
        const number =
          numbers.get(real) ?? (inBuild.includes('*') && this.#maskSecrets(real) !== real ? numbers.size : 0);
        alike.set(inBuild, numbers.set(real, number));
        yield [finding, occurrence, withoutBuildHash(inBuild), `${inBuild} ${number}`];
      }
    }
  }

  /** Returns a URL as it was written, without the site's origin and with the same parts masked as in its stable URL. */
  written(url: string): string {
    const parsed = parseAsBrowser(url);
    const own = parsed && this.#site.owns(parsed) ? url.replace(/^https?:\/\/[^/]+(?=\/)/, '') : url;
    return withoutBuildHash(this.#masked(own));
  }

  #masked(url: string): string {
    // The site's host is masked in the query, because a share link holds it as a value.
    const withoutHost = this.#maskSecrets(url).replace(/\?.*/s, (query) =>
      this.#hosts.reduce((text, host) => text.replaceAll(host, '*'), query),
    );
    const withoutSession = withoutHost.replace(SECRET_LABEL, '*').replace(SESSION_VALUE, '*');
    return withoutCacheBusters(withoutValuesOf(withoutSession, this.#ignoredParameters));
  }

  #withinBuild(url: string): string {
    let name = this.#known.get(url);
    if (name === undefined) {
      const parsed = parseAsBrowser(url);
      const relative = parsed && this.#site.owns(parsed) ? pathAndQuery(parsed.href) : url;
      // Node 20 leaves a `^` in a path while later versions encode it, so it is always encoded here.
      this.#known.set(url, (name = this.#masked(relative).replaceAll('^', '%5E')));
    }
    return name;
  }
}

export function fingerprintHash(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}
