// This tokenizer follows HTML, 13.2.5 "Tokenization", but reports only offsets. It takes the whole page at once and
// decodes nothing, because entities matter only in the few values that are kept.
import { attributeOf, type Attribute } from './elements.js';
import type { CodeUnits, Names } from './names.js';

/** Gets the tokens of a page in order. Comments and doctypes are left out. */
export interface TokenSink<Tag> {
  /** Reports a CDATA section. The tokenizer skips it as a comment, which is correct outside SVG and MathML. */
  cdata(): void;
  text(start: number, end: number): void;
  /**
   * Returns the element's name if its content is raw text. It is not called for a tag that the end of the page cuts
   * off.
   */
  startTag(tag: Tag, start: number, attributes: Attribute[], isSelfClosing: boolean): string | undefined;
  endTag(tag: Tag): void;
}

/** The least that the tokenizer must know about a tag name: which of its attributes are wanted. */
export interface Named {
  attributes: Names<string | undefined>;
}

export const NO_ATTRIBUTES: Attribute[] = [];

// Each class of characters is one bit, so that classes can be combined into a mask.
const SPACE = 1;
const SLASH = 2;
const CLOSER = 4;
const EQUALS = 8;
const OPENER = 16;
const DOUBLE_QUOTE = 32;
const SINGLE_QUOTE = 64;
const LETTER = 128;
const DECLARER = 256;
const MEMBERS = [/[\t\n\f\r ]/, /\//, />/, /=/, /</, /"/, /'/, /[a-z]/i, /[!?]/];
const CLASSES = new Uint16Array(0x10000);
for (let code = 0; code < 128; code++) {
  const bit = MEMBERS.findIndex((members) => members.test(String.fromCharCode(code)));
  if (bit >= 0) CLASSES[code] = 1 << bit;
}

/** This text is appended to the page. It ends any open tag, so that no loop has to check for the end of the page. */
const STOPPER = '>>';
const shared = Buffer.allocUnsafeSlow(2 ** 21);

/** The result is valid only until the next call, because the buffer is shared. */
function codeUnitsOf(source: string): CodeUnits {
  const length = source.length + STOPPER.length;
  const bytes = 2 * length <= shared.length ? shared : Buffer.allocUnsafeSlow(2 * length);
  bytes.write(STOPPER, bytes.write(source, 'utf16le'), 'utf16le');
  return { source, units: new Uint16Array(bytes.buffer, 0, length) };
}

function classAt(units: Uint16Array, index: number): number {
  return CLASSES[units[index] as number] as number;
}

function skipUntil(units: Uint16Array, index: number, classes: number): number {
  while ((classAt(units, index) & classes) === 0) index++;
  return index;
}

function skipWhile(units: Uint16Array, index: number, classes: number): number {
  while ((classAt(units, index) & classes) !== 0) index++;
  return index;
}

function find(source: string, text: string, from: number): number {
  const index = source.indexOf(text, from);
  return index < 0 ? source.length : index;
}

const RAW_TEXT_STOP = /<(\/?)([a-z]+)(?=[\t\n\f\r />])|<!(?=--)|-->/gi;

/**
 * Returns the offset of the end tag of `name`. In a script, the first `</script>` after `<!-- <script>` does not end
 * the element.
 */
function endOfRawText(source: string, from: number, name: string): number {
  if (name === 'plaintext') return source.length;
  let state: 'plain' | 'in comment' | 'in nested script' = 'plain';
  RAW_TEXT_STOP.lastIndex = from;
  for (let stop; (stop = RAW_TEXT_STOP.exec(source));) {
    const [text, slash, tag] = stop;
    const isOwn = tag?.toLowerCase() === name;
    if (text === '-->') state = 'plain';
    else if (text === '<!' && name === 'script' && state === 'plain') state = 'in comment';
    else if (isOwn && !slash && state === 'in comment') state = 'in nested script';
    else if (isOwn && slash && state === 'in nested script') state = 'in comment';
    else if (isOwn && slash) return stop.index;
  }
  return source.length;
}

const COMMENT_END = /--!?>/g;

/**
 * Returns the end of a comment, a doctype, CDATA, or anything else that starts with `<!`, `<?` or `</` and is not a
 * tag.
 */
function endOfDeclaration(source: string, start: number): number {
  if (!/^<!--(?!-?>)/.test(source.slice(start, start + 6))) return find(source, '>', start) + 1;
  COMMENT_END.lastIndex = start + '<!--'.length;
  return COMMENT_END.test(source) ? COMMENT_END.lastIndex : source.length;
}

/** Reads the rest of a tag. */
class AttributeReader {
  /** The wanted attributes of the tag that was read last. */
  wanted = NO_ATTRIBUTES;
  isSelfClosing = false;

  /** Returns the offset of the tag's `>`. */
  read(page: CodeUnits, from: number, names: Named['attributes']): number {
    const { source, units } = page;
    let wanted = NO_ATTRIBUTES;
    for (;;) {
      const at = skipWhile(units, from, SPACE | SLASH);
      if (classAt(units, at) === CLOSER) {
        this.wanted = wanted;
        this.isSelfClosing = at > from && classAt(units, at - 1) === SLASH;
        return at;
      }
      const name = names.read(page, at);
      let start = names.end;
      let end = start;
      from = skipWhile(units, start, SPACE);
      if (classAt(units, from) === EQUALS) {
        start = skipWhile(units, from + 1, SPACE);
        const quote = classAt(units, start) & (DOUBLE_QUOTE | SINGLE_QUOTE);
        if (quote === 0) from = end = skipUntil(units, start, SPACE | CLOSER);
        else {
          end = find(source, quote === DOUBLE_QUOTE ? '"' : "'", ++start);
          from = end + 1;
        }
      }
      // Of two attributes with one name, the first wins.
      if (name === undefined || attributeOf(wanted, name)) continue;
      const attribute = { text: source.slice(start, end), start, offsets: undefined, name };
      if (wanted === NO_ATTRIBUTES) wanted = [attribute];
      else wanted.push(attribute);
    }
  }
}

export function tokenizeHtml<Tag extends Named>(
  source: string,
  tags: Names<Tag>,
  sink: TokenSink<Tag>,
): void {
  const page = codeUnitsOf(source);
  const { units } = page;
  const { length } = source;
  const attributes = new AttributeReader();
  let text = 0;
  for (let from = 0; from < length;) {
    // A tag often follows another directly, and checking one character is cheaper than a search.
    const start = classAt(units, from) === OPENER ? from : find(source, '<', from);
    if (start >= length) break;
    from = start + 1;
    const next = classAt(units, from);
    if ((next & (LETTER | SLASH | DECLARER)) === 0) continue;

    if (start > text) sink.text(text, start);
    if (next === SLASH) from++;
    if (classAt(units, from) !== LETTER) {
      if (source.startsWith('<![CDATA[', start)) sink.cdata();
      text = from = endOfDeclaration(source, start);
      continue;
    }
    const tag = tags.read(page, from);
    const isBare = classAt(units, tags.end) === CLOSER;
    text = from = 1 + (isBare ? tags.end : attributes.read(page, tags.end, tag.attributes));
    if (next === SLASH) sink.endTag(tag);
    else if (from <= length) {
      const wanted = isBare ? NO_ATTRIBUTES : attributes.wanted;
      const rawName = sink.startTag(tag, start, wanted, !isBare && attributes.isSelfClosing);
      if (rawName !== undefined) from = endOfRawText(source, from, rawName);
    }
  }
  if (text < length) sink.text(text, length);
}
