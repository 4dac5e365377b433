import { readFileSync } from 'node:fs';
import { createTwoFilesPatch, diffChars } from 'diff';
import { lineStartsOf } from '../extract/lines.js';
import { kindOfFile } from '../load/folder.js';
import { decode } from '../load/loaded.js';
import { replaceFile, spliceBytes, type Splice } from '../load/rewrite.js';
import { messageOf, Refusal } from '../model/errors.js';
import type { Options } from '../model/options.js';
import type { Finding, Occurrence, ReportView } from '../model/report.js';
import { byPage } from '../report/by-page.js';
import { createReader, type Reader } from './reader.js';

export interface FixSettings {
  /** Also change URLs that have only info findings. */
  withInfo: boolean;
  dryRun: boolean;
}

export interface FileFix {
  file: string;
  urls: number;
  diff: string;
  /** Why the file was left as it is. */
  refusal?: string;
}

interface Change extends Required<Pick<Occurrence, 'url' | 'edit'>> {
  was: string;
}

function changesOf(findings: Finding[], withInfo: boolean): Change[] {
  const changes = new Map<string, Change>();
  for (const { severity, occurrences } of findings) {
    for (const { url: was, suggestion, edit } of withInfo || severity !== 'info' ? occurrences : []) {
      const { url = '', safety } = suggestion ?? {};
      if (edit && safety === 'safe') changes.set(`${edit.line}:${edit.column}`, { was, url, edit });
    }
  }
  return [...changes.values()].sort(({ edit: a }, { edit: b }) => a.line - b.line || a.column - b.column);
}

/** The least that must change, so that a character which stays keeps its bytes. */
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

async function fixFile(file: string, changes: Change[], read: Reader, dryRun: boolean): Promise<string> {
  const kind = kindOfFile(file) ?? 'html';
  if (/\.gz$/i.test(file)) throw new Refusal('it is compressed');
  const bytes = readFileSync(file);
  const before = decode({ kind, bytes });
  const fixed = spliceBytes(bytes, before.encoding, splicesOf(before.text, changes));
  const after = decode({ kind, bytes: fixed });

  // The file is read again as a browser would: the planned URLs must have changed, and no others.
  const urlsOf = async (text: string): Promise<string[]> =>
    (await read(kind, text))?.links.map(({ written }) => written.text) ?? [];
  const [old, now] = [await urlsOf(before.text), await urlsOf(after.text)];
  const planned = changes.filter(({ was, url }) => was !== url).map(({ was, url }) => [was, url]);
  const actual = old.flatMap((was, index) => (was === now[index] ? [] : [[was, now[index]]]));
  if (old.length !== now.length || JSON.stringify(actual) !== JSON.stringify(planned))
    throw new Refusal('its URLs would not read as intended afterwards');

  if (dryRun)
    return createTwoFilesPatch(file, file, before.text, after.text).replace(/^(?:Index: .*\n)?=+\n/, '');
  replaceFile(file, fixed);
  return '';
}

/** Applies the safe suggestions of a `check` report, one file at a time. */
export async function* applyFixes(
  report: ReportView,
  options: Options,
  { withInfo, dryRun }: FixSettings,
): AsyncGenerator<FileFix> {
  const read = await createReader(options);
  for (const findings of byPage(report.findings)) {
    const file = findings[0]?.file;
    const changes = changesOf(findings, withInfo);
    if (file === undefined || changes.length === 0) continue;
    try {
      yield { file, urls: changes.length, diff: await fixFile(file, changes, read, dryRun) };
    } catch (error) {
      yield { file, urls: 0, diff: '', refusal: messageOf(error) };
    }
  }
}
