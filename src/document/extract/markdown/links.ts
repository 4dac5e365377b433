import { decodeHTMLStrict } from 'entities/decode';
import { excerptOf, unescape, type Excerpt } from '../../../excerpt.js';
import type { FoundLink, Slot } from '../../../lint/links/found-link.js';
import { linkFrom } from '../written-url.js';
import type { Token } from './token.js';

const IMAGE: Slot = { element: 'img', attribute: 'markdown', role: 'asset' };
const LINK: Slot = { element: 'a', attribute: 'markdown', role: 'navigation' };

function decode(raw: Excerpt): Excerpt {
  return unescape(raw, /\\[!-/:-@[-`{-~]|&#?\w+;/g, (escape) =>
    escape.startsWith('\\') ? escape.charAt(1) : decodeHTMLStrict(escape),
  );
}

/** CommonMark, 6.3: spaces in `<a b.md>` are valid, and its renderer encodes them. */
function destinationOf(raw: Excerpt): Excerpt {
  const decoded = decode(raw);
  return /[{}]/.test(decoded.text) ? decoded : unescape(decoded, / /g, () => '%20');
}

const URL_IN: Partial<Record<Token['type'], (raw: Excerpt) => Excerpt>> = {
  destination: destinationOf,
  autolink: (raw) => raw,
  bare: decode,
  spaced: decode,
};

/** Returns the Markdown links, images and reference definitions among the tokens. */
export function linksInText(source: string, tokens: Token[], linksBareUrls = false): FoundLink[] {
  return tokens.flatMap(({ type, start, end, label, isImage }) => {
    const url = type === 'bare' && !linksBareUrls ? undefined : URL_IN[type]?.(excerptOf(source, start, end));
    if (!url) return [];
    const link = linkFrom(url, isImage ? IMAGE : LINK, source);
    link.text = label && source.slice(...label);
    // Renderers differ in where a bare URL ends. A renderer encodes a backslash, whereas a browser turns it into a slash.
    link.isGuess = type === 'bare' || type === 'spaced' || url.text.includes('\\');
    return link;
  });
}
