// HTML, 13.2.5 "Tokenization", reduced to offsets. It has the whole page at once and decodes nothing: entities matter
// only in the few values that are kept.

/** Gets the tokens of a page in order, as offsets into it. Comments and doctypes are left out. */
export interface TokenSink {
  /** It is skipped as a comment, which is right outside SVG and MathML. */
  cdata(): void;
  text(start: number, end: number): void;
  startTag(nameStart: number, nameEnd: number): void;
  attribute(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void;
  /** Gives the element's name if its content is raw text. Not called for a tag that the page breaks off. */
  endOfStartTag(isSelfClosing: boolean): string | undefined;
  endTag(nameStart: number, nameEnd: number): void;
}

/** A page, and its UTF-16 units, which a loop reads faster than the string. */
export interface CodeUnits {
  source: string;
  units: Uint16Array;
}

// A class of characters is a bit.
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

/** It follows the page and ends any tag, so that no loop has to watch for the end. */
const STOPPER = '>>';
const shared = Buffer.allocUnsafeSlow(2 ** 21);

/** Valid until the next call. */
export function codeUnitsOf(source: string): CodeUnits {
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

/** Gives the offset of the tag's `>`, negated if a `/` closes the element. */
function readAttributes({ source, units }: CodeUnits, from: number, sink: TokenSink | undefined): number {
  for (;;) {
    const name = skipWhile(units, from, SPACE | SLASH);
    if (classAt(units, name) === CLOSER)
      return name > from && classAt(units, name - 1) === SLASH ? -name : name;
    const nameEnd = skipUntil(units, name + 1, SPACE | SLASH | CLOSER | EQUALS);
    let value = nameEnd;
    let valueEnd = nameEnd;
    from = skipWhile(units, nameEnd, SPACE);
    if (classAt(units, from) === EQUALS) {
      value = skipWhile(units, from + 1, SPACE);
      const quote = classAt(units, value) & (DOUBLE_QUOTE | SINGLE_QUOTE);
      if (quote === 0) from = valueEnd = skipUntil(units, value, SPACE | CLOSER);
      else {
        valueEnd = find(source, quote === DOUBLE_QUOTE ? '"' : "'", ++value);
        from = valueEnd + 1;
      }
    }
    sink?.attribute(name, nameEnd, value, valueEnd);
  }
}

const RAW_TEXT_STOP = /<(\/?)([a-z]+)(?=[\t\n\f\r />])|<!(?=--)|-->/gi;

/** Where the end tag of `name` starts. In a script, `<!-- <script>` takes the next `</script>` for its own. */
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

function readStartTag(page: CodeUnits, name: number, sink: TokenSink): number {
  const { source, units } = page;
  const nameEnd = skipUntil(units, name + 1, SPACE | SLASH | CLOSER);
  sink.startTag(name, nameEnd);
  const closer = classAt(units, nameEnd) === CLOSER ? nameEnd : readAttributes(page, nameEnd, sink);
  const content = Math.abs(closer) + 1;
  const rawName = content <= source.length ? sink.endOfStartTag(closer < 0) : undefined;
  if (rawName === undefined) return content;
  const end = endOfRawText(source, content, rawName);
  if (end > content) sink.text(content, end);
  return end;
}

function readEndTag(page: CodeUnits, name: number, sink: TokenSink): number {
  const { units } = page;
  const nameEnd = skipUntil(units, name + 1, SPACE | SLASH | CLOSER);
  sink.endTag(name, nameEnd);
  return (
    1 + (classAt(units, nameEnd) === CLOSER ? nameEnd : Math.abs(readAttributes(page, nameEnd, undefined)))
  );
}

const COMMENT_END = /--!?>/g;

/** A comment, a doctype, CDATA, or whatever else starts with `<!`, `<?` or `</` and is no tag. */
function skipDeclaration(source: string, start: number, sink: TokenSink): number {
  if (source.startsWith('<![CDATA[', start)) sink.cdata();
  if (!/^<!--(?!-?>)/.test(source.slice(start, start + 6))) return find(source, '>', start) + 1;
  COMMENT_END.lastIndex = start + '<!--'.length;
  return COMMENT_END.test(source) ? COMMENT_END.lastIndex : source.length;
}

export function tokenizeHtml(page: CodeUnits, sink: TokenSink): void {
  const { source, units } = page;
  const { length } = source;
  let text = 0;
  for (let from = 0; from < length;) {
    // Tags often follow each other at once, and a look is cheaper than a search.
    const start = classAt(units, from) === OPENER ? from : find(source, '<', from);
    if (start >= length) break;
    from = start + 1;
    const next = classAt(units, from);
    if ((next & (LETTER | SLASH | DECLARER)) === 0) continue;

    if (start > text) sink.text(text, start);
    if (next === LETTER) from = readStartTag(page, from, sink);
    else if (next === SLASH && classAt(units, from + 1) === LETTER) from = readEndTag(page, from + 1, sink);
    else from = skipDeclaration(source, start, sink);
    text = from;
  }
  if (text < length) sink.text(text, length);
}
