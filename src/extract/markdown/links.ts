import { decodeHTMLStrict } from 'entities/decode';
import type { Excerpt, Extraction, FoundLink, Slot } from '../../model/link.js';
import { excerptOf, linkFrom, unescape } from '../excerpt.js';
import { blanked, eventsOf, type MarkdownEvents, type MarkdownExtension } from './events.js';
import { markdownIds } from './ids.js';

// CommonMark makes no link of `[text](my file.pdf)`, which is just the fault that its author needs to hear of.
// After a name, brackets are a subscript.
const SPACED_DESTINATION =
  /(?<![\w\])])(!?)\[([^[\]\n]{0,200})\]\(((?:https?:|\.{0,2}\/)[^()"'<\n]{1,500}|[^()"'<\n]{1,500}\.\w{2,5})\)/g;
/** Some renderers take an image's size after its URL. */
const SIZE = / =[\d%]*x[\d%]*$/;
/** HTML, and the parts of a JSX tag that read as HTML. */
const MARKUP =
  /^html(?:Flow|Text)Data$|^mdxJsx(?:Flow|Text)Tag(?:\w*Marker|Name|AttributeName|AttributeValueLiteralValue)$/;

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

/** The links and ids of the HTML or JSX among the events. Only literal attributes count. */
function readMarkup(
  source: string,
  events: MarkdownEvents,
  readHtml: (html: string) => Extraction,
): Extraction {
  // The document with all else blanked: offsets in it are offsets in the source.
  let html = '';
  let isComponent = false;
  const ofComponents = new Set<number>();
  for (const [index, [kind, { type, start, end }]] of events.entries()) {
    if (kind === 'exit' || !MARKUP.test(type) || type.includes('Expression')) continue;
    if (type.endsWith('TagName')) isComponent = /[A-Z.]/.test(source.slice(start.offset, end.offset));
    if (isComponent && type.endsWith('LiteralValue')) ofComponents.add(start.offset);
    const isComputed = /Attribute(?:Name|InitializerMarker)$/.test(type) && takesExpression(events, index);
    if (!isComputed)
      html += blanked(source.slice(html.length, start.offset)) + source.slice(start.offset, end.offset);
  }
  // What a component does with a property is its own affair.
  const { links, ids } = readHtml(html);
  for (const link of links) link.isGuess ||= ofComponents.has((link.untrimmed ?? link.written).start);
  return { links, ids };
}

/** Whether the JSX attribute that is open at `index` has its value in braces. */
function takesExpression(events: MarkdownEvents, index: number): boolean {
  for (let type; (type = events[index++]?.[1].type) && !type.endsWith('TagAttribute');)
    if (type.endsWith('ValueExpression')) return true;
  return false;
}

function linksInText(source: string, events: MarkdownEvents): FoundLink[] {
  const links: FoundLink[] = [];
  const add = (value: Excerpt, isImage: boolean, text?: string, isGuess = false): number =>
    // A renderer encodes a backslash, where a browser would make a slash of it.
    links.push({
      ...linkFrom(value, slotOf(isImage), source),
      text,
      isGuess: isGuess || value.text.includes('\\'),
    });
  const open: { isImage: boolean; text?: string }[] = [];
  // The document with all but its plain text blanked.
  let prose = '';

  for (const [kind, { type, start, end }] of events) {
    const isHolder = type === 'link' || type === 'image' || type === 'definition';
    if (kind === 'exit') {
      if (isHolder) open.pop();
      continue;
    }
    const raw = excerptOf(source, start.offset, end.offset);
    const holder = open.at(-1);
    if (isHolder) open.push({ isImage: type === 'image' });
    else if (holder && (type === 'labelText' || type === 'definitionLabelString')) holder.text = raw.text;
    else if (type === 'resourceDestinationString' || type === 'definitionDestinationString') {
      // `[^1]: words` is a footnote.
      if (!holder?.text?.startsWith('^')) add(destinationOf(raw), holder?.isImage ?? false, holder?.text);
    } else if (type === 'autolinkProtocol') add(raw, false);
    else if (type === 'data' && raw.start >= prose.length) prose = prose.padEnd(raw.start, '\n') + raw.text;
  }
  for (const { 0: whole, 1: bang, 2: text, 3: written = '', index } of prose.matchAll(SPACED_DESTINATION)) {
    const start = index + whole.length - 1 - written.length;
    const url = written.replace(SIZE, '');
    if (url.includes(' '))
      add(decode(excerptOf(source, start, start + url.length)), bang === '!', text, true);
  }
  return links;
}

/** Links, images, reference definitions and inline HTML. Code holds none. `mdx` is the syntax extension for such a file. */
export function readMarkdown(
  source: string,
  readHtml: (html: string) => Extraction,
  mdx?: MarkdownExtension,
): Extraction {
  let events: MarkdownEvents;
  try {
    events = eventsOf(source, mdx ? [mdx] : []);
  } catch (error) {
    if (!mdx) throw error;
    // Generators accept more than MDX does. Without its parser, any link may be a piece of code.
    const { links, ids } = readMarkdown(source, readHtml);
    return { links: links.map((link) => ({ ...link, isGuess: true })), ids };
  }
  const { links, ids = [] } = readMarkup(source, events, readHtml);
  return {
    links: [...linksInText(source, events), ...links].sort((a, b) => a.written.start - b.written.start),
    ids: [...markdownIds(source, events), ...ids],
  };
}
