import { globMatcher } from './glob.js';
import { encodeNonAscii } from './percent.js';
import { pathAndQuery } from './resolve.js';
import { withoutFragment } from './split.js';

export type UrlMatcher = (resolved: string) => boolean;

/** A slash in a query separates nothing, so `*` must be able to cross it. */
function flattenQuery(text: string): string {
  return text.replace(/\?.*/s, (query) => query.replaceAll('/', '%2F'));
}

function toGlob(pattern: string): string {
  return flattenQuery(encodeNonAscii(pattern).replaceAll(' ', '%20')).replace(/^\*(?!\*)/, '**');
}

/** A pattern that starts with `/` matches the path and query, and any other the whole URL. `?` is not a wildcard. */
export function matcherFor(patterns: readonly string[]): UrlMatcher {
  const matchers = patterns.map((pattern): UrlMatcher => {
    const matches = globMatcher(toGlob(pattern));
    const onPath = pattern.startsWith('/');
    return (url) => matches(flattenQuery(onPath && /^https?:\/\/.+\//.test(url) ? pathAndQuery(url) : url));
  });
  return (url) => matchers.some((matches) => matches(withoutFragment(url)));
}
