import { closeSync, createWriteStream, mkdirSync, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { codeOf, messageOf, OptionError, UserError } from '../model/errors.js';
import { unknownName } from '../model/nearest.js';
import type { ReportView } from '../model/report.js';
import { batched, EXTENSIONS, formatOfFile, FORMATS, type Chunks } from './formats.js';

function temporaryName(path: string): string {
  return `${path}.${process.pid}.tmp`;
}

function cannotWrite(path: string, cause: string): UserError {
  return new UserError(`Cannot write ${path}: ${cause}. Name another file.`);
}

/** Makes the folder, and proves that the file can be written there. */
export function prepareFile(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    closeSync(openSync(temporaryName(path), 'w'));
    rmSync(temporaryName(path));
  } catch (error) {
    throw cannotWrite(path, messageOf(error));
  }
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw cannotWrite(path, 'it is a folder');
}

/** To a temporary name first, so that nobody ever reads half a file. */
export async function writeWhole(path: string, chunks: Chunks, signal?: AbortSignal): Promise<void> {
  const temporary = temporaryName(path);
  try {
    await pipeline(batched(chunks), createWriteStream(temporary, { fd: openSync(temporary, 'w') }));
    if (signal?.aborted) rmSync(temporary);
    else renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw /^E[A-Z]+$/.test(codeOf(error)) ? cannotWrite(path, messageOf(error)) : error;
  }
}

export function assertSeparate(outputs: (string | undefined)[], inputs: (string | undefined)[]): void {
  const read = inputs.flatMap((path) => (path === undefined ? [] : [resolve(path)]));
  const both = outputs.find((path) => path !== undefined && read.includes(resolve(path)));
  if (both !== undefined) throw cannotWrite(both, 'this run also reads it');
}

export function prepareReports({ format, reports = [] }: { format: string; reports?: string[] }): void {
  if (!FORMATS.has(format))
    throw new OptionError(
      ['format'],
      `${unknownName('format', format, [...FORMATS.keys()])} All: ${[...FORMATS.keys()].join(', ')}.`,
    );
  for (const [index, path] of reports.entries()) {
    if (!formatOfFile(path))
      throw new OptionError(
        ['reports', index],
        `the name ${path} does not say its format. End it in ${EXTENSIONS}.`,
      );
    prepareFile(path);
  }
}

export async function writeReports(report: ReportView, paths: string[]): Promise<void> {
  for (const path of paths) {
    const render = await formatOfFile(path)?.load();
    if (render) await writeWhole(path, render(report, { verbose: true }));
  }
}
