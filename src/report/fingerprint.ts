import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { Occurrence, Run } from '../model/report.js';
import type { HasTrait } from '../model/traits.js';
import { parseAsBrowser, pathAndQuery } from '../uri/resolve.js';
import { Site } from '../uri/site.js';
import { withoutFragment } from '../uri/split.js';

const SESSION_VALUE =
  /(?<=[;?&](?:[\w.-]{0,40}(?:sess(?:ion)?_?(?:id)?|token|csrf|nonce)[\w.-]{0,20}|sid|cfid|oscsid|zenid)=)[^&;/?#]+/gi;
const ASSET =
  /^[^?#]*\.(?:(m?js|css|map|wasm)|a?png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf|eot|mp4|webm|json)(?=[?#]|$)/i;
const CACHE_BUSTER = /(?<=[?&](?:v|ver|version|rev|h|hash|id|t|ts|_)=)[^&#]+|(?<=\?)[\w.-]+(?=#|$)/gi;
const HEX_HASH = /(?<=[./_~-])(?:(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{6,}|[\da-f]{16,})(?=[./_-])/g;
// Bundlers also use eight characters of base 64, or digits alone. Only in code are those never a real name.
const CODE_HASH = /(?<=[.-])(?:(?=[\w-]{0,7}[A-Z\d])[\w-]{8}|[\da-f]{6,})(?=(?:\.min|\.chunk)?\.\w+$)/;
const IMAGE_HASH = /(?<=[.-])(?=.{1,7}[A-Z])(?=.{0,7}[a-z])[\w-]{8}(?=\.\w+$)/;

function masked(url: string): string {
  // How a secret was spelt changes with the secret.
  const steady = url.replace(/(?<=REDACTED-\w+)\.\w+(?=-)/g, '').replace(SESSION_VALUE, '*');
  const [path, code] = ASSET.exec(steady) ?? [];
  if (path === undefined) return steady;
  return (
    path.replace(HEX_HASH, '*').replace(code ? CODE_HASH : IMAGE_HASH, '*') +
    steady.slice(path.length).replace(CACHE_BUSTER, '*')
  );
}

type WithOccurrences = { code: string; occurrences: Occurrence[] };

/** Names findings so that they keep their name on another host, on another line and in another build. */
export class Fingerprints {
  readonly #site: Site;
  readonly #hosts: string[];
  readonly #hasTrait: HasTrait;
  readonly #known = new QuickLRU<string, string>({ maxSize: 5000 });

  constructor({ hosts, subdomains }: Run['site'], hasTrait: HasTrait) {
    this.#hasTrait = hasTrait;
    this.#site = new Site({ hosts, subdomains, mappedOrigins: {} });
    this.#hosts = hosts.flatMap((host) => [host, encodeURIComponent(host)]);
  }

  /** A URL without the site's own origin, and with what changes from run to run masked. */
  steady(url: string): string {
    let steady = this.#known.get(url);
    if (steady === undefined) {
      const parsed = parseAsBrowser(url);
      const relative = parsed && this.#site.owns(parsed) ? pathAndQuery(parsed.href) : url;
      // Node 20 leaves a `^` in a path and later versions encode it. A share link holds the site's host as a value.
      const withoutHost = relative
        .replaceAll('^', '%5E')
        .replace(/\?.*/s, (query) => this.#hosts.reduce((text, host) => text.replaceAll(host, '*'), query));
      this.#known.set(url, (steady = masked(withoutHost)));
    }
    return steady;
  }

  /** Each occurrence of one page's findings, with the URL that identifies it together with its code. */
  *of<Found extends WithOccurrences>(
    findings: Found[],
  ): Generator<[finding: Found, occurrence: Occurrence, url: string]> {
    const misread = new Set(
      findings.flatMap(({ code, occurrences }) =>
        this.#hasTrait(code, 'not_meant_as_relative') ? occurrences.map(({ url }) => url) : [],
      ),
    );
    for (const finding of findings) {
      for (const occurrence of finding.occurrences) {
        const { url, resolved, span } = occurrence;
        // `#a b` in a template would otherwise be a new finding on every new page.
        const identity = resolved === null || /^[#?]|^$/.test(url) || misread.has(url) ? url : resolved;
        const name =
          this.#hasTrait(finding.code, 'marks_changing_value') && span
            ? url.slice(...span).replace(/=.*/s, '=')
            : undefined;
        const steady = this.steady(span ? identity : withoutFragment(identity));
        yield [
          finding,
          occurrence,
          name
            ? steady
                .split(name)
                .map((piece, index) => (index > 0 ? piece.replace(/^[^&;/?#]*/, '*') : piece))
                .join(name)
            : steady,
        ];
      }
    }
  }
}

export function fingerprintHash(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}
