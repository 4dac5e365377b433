import type { FoundLink } from './found-link.js';

const SEGMENTS = String.raw`(?:[\w.~-]+\/)*[\w.~-]*`;
// A first segment with a dot could be a host without its scheme, unless it ends like a file.
const FIRST = String.raw`[\w-]+(?:(?:\.[\w-]+)*\.(?:html|css|js|png|svg))?`;
const FRAGMENT = String.raw`#(?:[\w.,-]|%3[CE](?!%))*(?:\((?:[\w.,]|%5[BD])*\))?`;

const PLAIN_URL = new RegExp(String.raw`^(?:(?:\.{0,2}|${FIRST})\/${SEGMENTS}|${FIRST})?(?:${FRAGMENT})?$`);
/** Matches text that a buggy script or a typing error leaves in a URL, in any letter case. */
const TELLING_WORD = /^https?\/|undefined|null/i;
const LONGEST = 500;

/**
 * Whether a URL is plain, so that rules with `skipsPlainUrls` are not run on it. A property test checks that the
 * built-in rules with that flag report nothing for such URLs.
 */
export function isPlainUrl(url: string): boolean {
  return url !== '' && url.length <= LONGEST && PLAIN_URL.test(url) && !TELLING_WORD.test(url);
}

export function isPlainLink({ written, role, markup, untrimmed }: FoundLink): boolean {
  const isOrdinary = role === 'navigation' || role === 'asset' || role === 'stylesheet';
  return isOrdinary && !markup && !untrimmed && isPlainUrl(written.text);
}
