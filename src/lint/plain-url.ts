const SEGMENTS = String.raw`(?:[\w.~-]+\/)*[\w.~-]*`;
// A first segment with a dot could be a host without its scheme, unless it ends like a file.
const FIRST = String.raw`(?!https?\/|undefined$|null$)[\w-]+(?:(?:\.[\w-]+)*\.(?:html|css|js|png|svg))?`;
const FRAGMENT = String.raw`#(?:[\w.,-]|%3[CE](?!%))*(?:\((?:[\w.,]|%5[BD])*\))?`;

/**
 * Relative URLs of which no built-in rule has anything to say, in a link or an asset. Most of a site's URLs are such,
 * and they skip the rules. A property test holds this pattern to its claim.
 */
export const PLAIN_URL = new RegExp(
  String.raw`^(?:(?:\.{0,2}|${FIRST})\/${SEGMENTS}|${FIRST})?(?:${FRAGMENT})?$`,
);
