import { fileMatching, isOwnWorkbook, type OwnFileTest } from '../../disk/own-files.js';
import { SIGNATURES } from '../../disk/signatures.js';
import { defused, respelt } from '../ci-commands.js';
import type { ReportView } from '../schema.js';
import type { Chunks, Display, Render } from './render.js';

interface Format {
  /** The file names that select this format. The first format that matches wins. */
  files?: RegExp;
  /** Whether an existing file is a report in this format. */
  isOwn?: OwnFileTest;
  /** Keeps a site's text from forming a command in a CI log. */
  defuse: (lines: string) => string;
  /** The format has only rows, and so no place to say how many links went unchecked. */
  hasNoNotes?: boolean;
  load: () => Promise<Render>;
}

const inJson = (text: string): string => respelt(text, '\\u005b');
const inXml = (text: string): string => respelt(text, '&#91;');
const inHtml = (text: string): string => (text.startsWith('<script') ? inJson(text) : inXml(text));
/** This format's own lines are `::` commands, so only the `##[` commands are disabled. */
const inAnnotations = (text: string): string => respelt(text, '<U+005B>');

export const FORMATS = new Map<string, Format>([
  [
    'text',
    {
      files: /\.txt$/i,
      isOwn: fileMatching(SIGNATURES.text),
      defuse: defused,
      load: async () => (await import('./text/text.js')).text,
    },
  ],
  [
    'sarif',
    {
      files: /\.sarif(?:\.json)?$/i,
      isOwn: fileMatching(SIGNATURES.sarif),
      defuse: inJson,
      load: async () => (await import('./sarif.js')).sarif,
    },
  ],
  [
    'gitlab',
    {
      files: /code-?quality[^/\\]*\.json$/i,
      isOwn: fileMatching(SIGNATURES.gitlab),
      defuse: inJson,
      load: async () => (await import('./gitlab.js')).gitlab,
    },
  ],
  [
    'json',
    {
      files: /\.json$/i,
      isOwn: fileMatching(SIGNATURES.json),
      defuse: inJson,
      load: async () => (await import('./json.js')).json,
    },
  ],
  [
    'html',
    {
      files: /\.html?$/i,
      isOwn: fileMatching(SIGNATURES.html),
      defuse: inHtml,
      load: async () => (await import('../html/document.js')).htmlDocument,
    },
  ],
  [
    'csv',
    {
      files: /\.csv$/i,
      isOwn: fileMatching(SIGNATURES.csv),
      hasNoNotes: true,
      defuse: defused,
      load: async () => (await import('./sheets/csv.js')).csv,
    },
  ],
  [
    'xlsx',
    {
      files: /\.xlsx$/i,
      isOwn: isOwnWorkbook,
      defuse: String,
      load: async () => (await import('./sheets/xlsx.js')).xlsx,
    },
  ],
  [
    'markdown',
    {
      files: /\.md$/i,
      isOwn: fileMatching(SIGNATURES.markdown),
      defuse: defused,
      load: async () => (await import('./markdown.js')).markdown,
    },
  ],
  [
    'junit',
    {
      files: /\.xml$/i,
      isOwn: fileMatching(SIGNATURES.junit),
      defuse: inXml,
      load: async () => (await import('./junit.js')).junit,
    },
  ],
  [
    'compact',
    { defuse: defused, hasNoNotes: true, load: async () => (await import('./compact.js')).compact },
  ],
  ['github', { defuse: inAnnotations, load: async () => (await import('./github.js')).github }],
]);

export async function rendered(
  { defuse, load }: Format,
  report: ReportView,
  display: Display,
): Promise<Chunks> {
  const chunks = (await load())(report, display);
  if (Symbol.asyncIterator in chunks) return chunks;
  return (function* () {
    for (const chunk of chunks) yield typeof chunk === 'string' ? defuse(chunk) : chunk;
  })();
}

export const EXTENSIONS = '.json, .html, .csv, .xlsx, .md, .txt, .sarif, .xml (JUnit) or .codequality.json';

export function formatOfFile(path: string): Format | undefined {
  return [...FORMATS.values()].find(({ files }) => files?.test(path));
}

const BATCH = 1 << 16;

/** Joins small pieces of text, since each write has a cost of its own. */
export async function* batched(chunks: Chunks): AsyncGenerator<string | Uint8Array> {
  if (Symbol.asyncIterator in chunks) {
    yield* chunks;
    return;
  }
  let batch = '';
  for (const chunk of chunks) {
    if (typeof chunk === 'string') batch += chunk;
    if (typeof chunk === 'string' && batch.length < BATCH) continue;
    if (batch !== '') yield batch;
    batch = '';
    if (typeof chunk !== 'string') yield chunk;
  }
  if (batch !== '') yield batch;
}
