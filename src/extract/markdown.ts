import { decodeHTMLStrict } from 'entities/decode';
import { parse, postprocess, preprocess } from 'micromark';
import type { Excerpt, Extraction, FoundLink, Slot } from '../model/link.js';
import { shorten } from '../model/wording.js';
import { maskPasswords } from '../uri/mask.js';
import { excerptOf, linkFrom, unescape } from './excerpt.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n[^]*?\n\1[ \t]*(?=\r?\n|$)/;
// CommonMark makes no link of `[text](my file.pdf)`, which is just the fault that its author needs to hear of.
const SPACED_DESTINATION =
  /(!?)\[([^[\]\n]{0,200})\]\(((?:https?:|\.{0,2}\/)[^()"'<\n]{1,500}|[^()"'<\n]{1,500}\.\w{2,5})\)/g;

function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}

/** CommonMark, 2.4 and 2.5: backslash escapes, and entities that end in a semicolon. */
function decode(raw: Excerpt): Excerpt {
  return unescape(raw, /\\[!-/:-@[-`{-~]|&#?\w+;/g, (escape) =>
    escape.startsWith('\\') ? escape.charAt(1) : decodeHTMLStrict(escape),
  );
}

function slotOf(isImage: boolean): Slot {
  return isImage
    ? { element: 'img', attribute: 'markdown', role: 'asset' }
    : { element: 'a', attribute: 'markdown', role: 'navigation' };
}

/** Links, images, reference definitions and inline HTML. Code holds none. */
export function markdownLinks(source: string, readHtml: (html: string) => Extraction): FoundLink[] {
  const body = source.replace(FRONT_MATTER, blanked);
  const events = postprocess(
    parse()
      .document()
      .write(preprocess()(body, undefined, true)),
  );
  const links: FoundLink[] = [];
  const add = (value: Excerpt, isImage: boolean, text?: string): number =>
    links.push({
      ...linkFrom(value, slotOf(isImage), source),
      text: text && shorten(maskPasswords(text), 120),
    });
  const open: { isImage: boolean; text?: string }[] = [];
  // The document with all but its HTML, or all but its plain text, blanked: offsets in them are offsets in the source.
  let html = '';
  let prose = '';

  for (const [
    kind,
    {
      type,
      start: { offset: start },
      end: { offset: end },
    },
  ] of events) {
    const isHolder = type === 'link' || type === 'image' || type === 'definition';
    if (kind === 'exit') {
      if (isHolder) open.pop();
      continue;
    }
    const raw = excerptOf(source, start, end);
    const holder = open.at(-1);
    if (isHolder) open.push({ isImage: type === 'image' });
    else if (holder && (type === 'labelText' || type === 'definitionLabelString')) holder.text = raw.text;
    else if (type === 'resourceDestinationString' || type === 'definitionDestinationString') {
      // `[^1]: words` is a footnote.
      if (!holder?.text?.startsWith('^')) add(decode(raw), holder?.isImage ?? false, holder?.text);
    } else if (type === 'autolinkProtocol') add(raw, false);
    else if (type === 'htmlFlowData' || type === 'htmlTextData')
      html += blanked(source.slice(html.length, start)) + raw.text;
    else if (type === 'data' && start >= prose.length) prose = prose.padEnd(start, '\n') + raw.text;
  }
  for (const { 0: whole, 1: bang, 2: text, 3: url = '', index } of prose.matchAll(SPACED_DESTINATION)) {
    const closing = index + whole.length - 1;
    if (url.includes(' ')) add(decode(excerptOf(source, closing - url.length, closing)), bang === '!', text);
  }
  return links.concat(readHtml(html).links).sort((a, b) => a.written.start - b.written.start);
}
