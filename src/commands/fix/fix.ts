import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createTwoFilesPatch, diffChars } from 'diff';
import type { Options } from '../../config/options.js';
import { realPathOf } from '../../disk/paths.js';
import { Replacement } from '../../disk/replacement.js';
import { lineStartsOf } from '../../document/extract/lines.js';
import { Folders, isSource } from '../../document/load/folder.js';
import { decode } from '../../document/load/loaded.js';
import { kindOfFile } from '../../document/load/walk.js';
import { createReader, type Reader } from '../../document/reader.js';
import { Sources } from '../../document/sources/sources.js';
import { allLinksOf } from '../../lint/links/found-link.js';
import type { Occurrence } from '../../lint/schema.js';
import { reasonOfError, Refusal, type Reason } from '../../messages/reasons.js';
import { byPage } from '../../report/issues/by-page.js';
import type { Finding, ReportView } from '../../report/schema.js';
import { assertReplaceable, Seals } from './guards.js';
import { spliceBytes, type Splice } from './splice.js';

export interface FixSettings {
  /** Also change URLs that have only info findings. */
  withInfo: boolean;
  dryRun: boolean;
  signal?: AbortSignal;
}

export interface FileFix {
  file: string;
  urls: number;
  diff: string;
  /** Why the file was left as it is. */
  refusal?: Reason;
}

interface Change extends Required<Pick<Occurrence, 'url' | 'edit'>> {
  was: string;
  isStyle: boolean;
}

function changesOf(findings: Finding[], withInfo: boolean): Change[] {
  const changes = new Map<string, Change>();
  for (const { severity, occurrences } of findings) {
    for (const { url: was, suggestion, edit, element, attribute } of withInfo || severity !== 'info'
      ? occurrences
      : []) {
      const { url = '', safety } = suggestion ?? {};
      const isStyle = element === 'style' || attribute === 'style';
      if (edit && safety === 'safe') changes.set(`${edit.line}:${edit.column}`, { was, url, edit, isStyle });
    }
  }
  return [...changes.values()].sort(({ edit: a }, { edit: b }) => a.line - b.line || a.column - b.column);
}

/** Returns the smallest splices that make the changes, so that every unchanged character keeps its bytes. */
function splicesOf(text: string, changes: Change[]): Splice[] {
  const lineStarts = lineStartsOf(text);
  const offsetOf = (line: number, column: number): number => (lineStarts[line - 1] ?? 0) + column - 1;
  return changes.flatMap(({ edit }) => {
    let at = offsetOf(edit.line, edit.column);
    return diffChars(text.slice(at, offsetOf(edit.end_line, edit.end_column)), edit.text).flatMap(
      ({ value, added, removed }) => {
        const start = at;
        if (!added) at += value.length;
        return added || removed ? [{ start, end: at, text: added ? value : '' }] : [];
      },
    );
  });
}

/** A page's Content-Security-Policy can allow inline styles by their digests, which an edit to a style would break. */
function changesHashedStyle(text: string, changes: Change[]): boolean {
  return changes.some(({ isStyle }) => isStyle) && /(?:'|&#\w+;)sha(?:256|384|512)-/.test(text);
}

function write(file: string, bytes: Buffer): void {
  const replacement = new Replacement(file);
  try {
    if (!replacement.keepsOwner) throw new Refusal('other_owner');
    writeFileSync(replacement.path, bytes);
    replacement.commit();
  } finally {
    replacement.discard();
  }
}

class Fixer {
  readonly #folders: Folders;
  readonly #options: Options;
  readonly #sources: Sources;
  readonly #read: Reader;
  readonly #settings: FixSettings;
  #seals: Promise<Seals> | undefined;

  constructor(paths: string[], options: Options, settings: FixSettings) {
    this.#folders = new Folders(paths, options);
    this.#options = options;
    this.#sources = new Sources(this.#folders, options);
    this.#read = createReader(options, { signal: settings.signal, areSources: options.source });
    this.#settings = settings;
  }

  /** Applies the changes to one file. A dry run writes nothing, and returns the diff instead. */
  async fix(file: string, changes: Change[]): Promise<string> {
    const { dryRun, signal } = this.#settings;
    const kind = kindOfFile(file) ?? 'html';
    assertReplaceable(file, this.#folders);
    const bytes = readFileSync(file);
    const page =
      kind === 'css' &&
      (await (this.#seals ??= Seals.in(this.#folders, this.#read))).pageThatSeals(file, bytes);
    if (page) throw new Refusal('sealed', { page: relative('.', page) });
    const before = decode({ kind, bytes });
    if (changesHashedStyle(before.text, changes)) throw new Refusal('hashed_styles');
    const fixed = spliceBytes(bytes, before.encoding, splicesOf(before.text, changes));
    const after = decode({ kind, bytes: fixed });

    // The fixed text is parsed again as a browser would parse it. The planned URLs must have changed, and no others.
    const flavor = isSource(kind, this.#options) ? this.#sources.flavorOf(file) : undefined;
    const urlsOf = async (text: string): Promise<string[]> =>
      allLinksOf((await this.#read(kind, text, file, flavor)) ?? { links: [] }).map(
        ({ written }) => written.text,
      );
    const [old, now] = [await urlsOf(before.text), await urlsOf(after.text)];
    const planned = changes.filter(({ was, url }) => was !== url).map(({ was, url }) => [was, url]);
    const actual = old.flatMap((was, index) => (was === now[index] ? [] : [[was, now[index]]]));
    if (old.length !== now.length || JSON.stringify(actual) !== JSON.stringify(planned))
      throw new Refusal('misreads_afterwards');

    if (dryRun)
      return createTwoFilesPatch(file, file, before.text, after.text).replace(/^(?:Index: .*\n)?=+\n/, '');
    // Node handles a signal such as Ctrl-C only between turns of the event loop, so wait for one before writing.
    await nextTurn();
    signal?.throwIfAborted();
    write(file, fixed);
    return '';
  }
}

/** Applies the safe suggestions of a `check` report, one file at a time, until `signal` aborts. */
export async function* applyFixes(
  report: ReportView,
  options: Options,
  settings: FixSettings,
): AsyncGenerator<FileFix> {
  const fixer = new Fixer(report.run.targets, options, settings);
  const fixed = new Set<string>();
  for (const findings of byPage(report.findings)) {
    const file = findings[0]?.file;
    const changes = changesOf(findings, settings.withInfo);
    // A symbolic link gives a file a second name, so real paths are compared to fix each file only once.
    if (file === undefined || changes.length === 0 || fixed.has(realPathOf(file))) continue;
    try {
      const diff = await fixer.fix(file, changes);
      fixed.add(realPathOf(file));
      yield { file, urls: changes.length, diff };
    } catch (error) {
      if (!settings.signal?.aborted) yield { file, urls: 0, diff: '', refusal: reasonOfError(error) };
    }
    if (settings.signal?.aborted) return;
  }
}
