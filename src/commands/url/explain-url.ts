import { maskPasswords } from '../../secrets/passwords.js';
import { comparisonKey, type Level } from '../../uri/keys.js';
import { bytesOf, decodeLeniently, ENCODED_CHARACTER, escapeRuns } from '../../uri/percent.js';
import { isHttp, parseAsBrowser, requestUrl } from '../../uri/resolve.js';
import { standInOrigin, withoutStandIn } from '../../uri/site.js';
import { split, type Components } from '../../uri/split.js';
import { lintUrl, type LintUrlOptions, type UrlVerdict } from './lint-url.js';

export interface Explanation extends UrlVerdict {
  url: string;
  components: Partial<Record<keyof Components, { raw: string; decoded: string }>>;
  /** One entry for each encoded character. `position` is 1-based, and `character` is null if the bytes are not UTF-8. */
  escapes: { position: number; escape: string; bytes: number[]; character: string | null }[];
  /** The URL that a browser would request, or null if a browser cannot parse it. */
  request: string | null;
  keys: Record<Level, string>;
}

const COMPONENTS = ['scheme', 'userinfo', 'host', 'port', 'path', 'query', 'fragment'] as const;

/** Takes a URL apart and lints it. A password is masked throughout. */
export function explainUrl(given: string, options: LintUrlOptions = {}): Explanation {
  const lintResult = lintUrl(given, options);
  const url = maskPasswords(given);
  const parts = split(url);
  const parsed = parseAsBrowser(url, options.page ?? standInOrigin(1));
  const keyAt = (level: Level): string => comparisonKey(url, { level });
  return {
    url,
    components: Object.fromEntries(
      COMPONENTS.flatMap((name) =>
        parts[name] ? [[name, { raw: parts[name], decoded: decodeLeniently(parts[name]) }]] : [],
      ),
    ),
    escapes: Array.from(url.matchAll(ENCODED_CHARACTER), ({ 0: escape, index }) => ({
      position: index + 1,
      escape,
      bytes: [...bytesOf(escape)],
      character: escapeRuns(escape)[0]?.text ?? null,
    })),
    request: parsed ? withoutStandIn(isHttp(parsed) ? requestUrl(parsed) : parsed.href) : null,
    keys: { rfc: keyAt('rfc'), analytics: keyAt('analytics'), loose: keyAt('loose') },
    ...lintResult,
  };
}
