import { decodeHTMLStrict } from 'entities/decode';
import { excerptOf, unescape, type Excerpt } from '../../../excerpt.js';
import type { FoundLink, Slot } from '../../../lint/links/found-link.js';
import { linkFrom } from '../written-url.js';
import type { Token } from './tokens.js';

// CommonMark does not parse `[text](my file.pdf)` as a link, and that is exactly the problem to report to its author.
// Brackets directly after a name are a subscript, so they do not match.
const SPACED_DESTINATION =
  /(?<![\w\])])(!?)\[([^[\]\n]{0,200})\]\(((?:https?:|\.{0,2}\/)[^()"'<\n]{1,500}|[^()"'<\n]{1,500}\.\w{2,5})\)/g;
/** Some renderers take an image's size after its URL. */
const SIZE = / =[\d%]*x[\d%]*$/;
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

function slotOf(isImage: boolean): Slot {
  return isImage
    ? { element: 'img', attribute: 'markdown', role: 'asset' }
    : { element: 'a', attribute: 'markdown', role: 'navigation' };
}

export function showsInLinks(type: string): boolean {
  return /^(?:link|image|definition|labelText|definitionLabelString|(?:resource|definition)DestinationString|autolinkProtocol|data)$/.test(
    type,
  );
}

/** Returns the Markdown links, images and reference definitions among the tokens. */
export function linksInText(source: string, tokens: Token[]): FoundLink[] {
  const links: FoundLink[] = [];
  const add = (value: Excerpt, isImage: boolean, text?: string, isGuess = false): number =>
    // A renderer encodes a backslash, whereas a browser would turn it into a slash.
    links.push({
      ...linkFrom(value, slotOf(isImage), source),
      text,
      isGuess: isGuess || value.text.includes('\\'),
    });
  const open: { isImage: boolean; end: number; text?: string }[] = [];
  // `prose` is the document with everything but its plain text blanked out.
  let prose = '';
  for (const { type, start, end } of tokens) {
    while ((open.at(-1)?.end ?? Infinity) <= start) open.pop();
    const raw = excerptOf(source, start, end);
    const holder = open.at(-1);
    if (type === 'link' || type === 'image' || type === 'definition')
      open.push({ isImage: type === 'image', end });
    else if (holder && (type === 'labelText' || type === 'definitionLabelString')) holder.text = raw.text;
    else if (type === 'resourceDestinationString' || type === 'definitionDestinationString')
      add(destinationOf(raw), holder?.isImage ?? false, holder?.text);
    else if (type === 'autolinkProtocol') add(raw, false);
    else if (type === 'data' && start >= prose.length) prose = prose.padEnd(start, '\n') + raw.text;
  }
  for (const { 0: whole, 1: bang, 2: text, 3: written = '', index } of prose.matchAll(SPACED_DESTINATION)) {
    const start = index + whole.length - 1 - written.length;
    const url = written.replace(SIZE, '');
    if (url.includes(' '))
      add(decode(excerptOf(source, start, start + url.length)), bang === '!', text, true);
  }
  return links;
}
