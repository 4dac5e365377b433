import { tokenizer, TokenType, type CSSToken } from '@csstools/css-tokenizer';
import { slice, unescape, type Excerpt } from '../../excerpt.js';
import type { FoundLink } from '../../lint/links/found-link.js';
import { linkFrom, trim } from './written-url.js';

const MAY_HOLD_URL = /url\(|@import|image-set\(/i;

/** CSS Syntax, 4.3.7, "consume an escaped code point". */
function decodeEscapes(raw: Excerpt): Excerpt {
  return unescape(raw, /\\(?:[\da-f]{1,6}(?:\r\n|\s)?|\r\n|[^])/gi, (escape) => {
    const codePoint = /^\\[\da-f]/i.test(escape) ? parseInt(escape.slice(1), 16) : undefined;
    if (codePoint === undefined) return escape.slice(1).replace(/[\r\n\f]/g, '');
    return String.fromCodePoint(codePoint > 0 && codePoint <= 0x10ffff ? codePoint : 0xfffd);
  });
}

function valueOf(css: Excerpt, [type, raw, start, last]: CSSToken): Excerpt {
  const isString = type === TokenType.String;
  const from = start + (isString ? 1 : raw.indexOf('(') + 1);
  const isClosed = raw.length > 1 && raw.endsWith(isString ? raw.charAt(0) : ')');
  const inner = slice(css, from, isClosed ? last : last + 1);
  return decodeEscapes(isString ? inner : trim(inner));
}

/**
 * Returns the URLs of `url()`, `@import` and `image-set()`. Pass `attribute` if the CSS comes from a `style`
 * attribute.
 */
export function cssLinks(css: Excerpt, source: string, element: string, attribute?: string): FoundLink[] {
  if (!MAY_HOLD_URL.test(css.text)) return [];
  const links: FoundLink[] = [];
  const functions: string[] = [];
  let atRule = '';
  for (const tokens = tokenizer({ css: css.text }); !tokens.endOfFile();) {
    const token = tokens.nextToken();
    const [type, raw] = token;
    if (type === TokenType.AtKeyword) atRule = raw.toLowerCase();
    else if (type === TokenType.Semicolon || type === TokenType.OpenCurly) atRule = '';
    else if (type === TokenType.Function || type === TokenType.OpenParen) functions.push(raw.toLowerCase());
    else if (type === TokenType.CloseParen) functions.pop();

    const inside = functions.at(-1);
    const isUrl =
      type === TokenType.URL ||
      // A browser drops a bad URL such as `url(my image.png)`, which is worth a finding.
      type === TokenType.BadURL ||
      (type === TokenType.String &&
        (inside === undefined ? atRule === '@import' : /^url\(|image-set\($/.test(inside)));
    // Namespaces and feature tests hold names, which are never fetched.
    if (!isUrl || /^@(?:namespace|supports|(?:-moz-)?document)$/.test(atRule)) continue;
    const isImport = atRule === '@import';
    const slot = {
      element,
      attribute: attribute ?? (isImport ? '@import' : 'url()'),
      role: isImport ? 'stylesheet' : 'asset',
    } as const;
    const link = linkFrom(valueOf(css, token), slot, source);
    if (type === TokenType.BadURL) link.isGuess = true;
    // `#default#` starts an old directive to Internet Explorer, which is not a link.
    if (!/^#default#/i.test(link.written.text)) links.push(link);
  }
  return links;
}
