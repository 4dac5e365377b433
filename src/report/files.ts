import { createWriteStream, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { realPathOf, statOf } from '../disk/paths.js';
import { Replacement } from '../disk/replacement.js';
import { codeOf, messageOf, OptionError, UserError } from '../errors.js';
import { unknownName } from '../model/nearest.js';
import type { ReportView } from '../model/report.js';
import { batched, EXTENSIONS, formatOfFile, FORMATS, rendered } from './formats/registry.js';
import type { Chunks } from './formats/render.js';

export function cannotWrite(path: string, cause: string): UserError {
  return new UserError(`Cannot write ${path}: ${cause}. Name another file.`);
}

/** Makes the folder, and proves that the file can be written there. */
export function prepareFile(path: string): void {
  if (statOf(path)?.isDirectory()) throw cannotWrite(path, 'it is a folder');
  try {
    mkdirSync(dirname(path), { recursive: true });
    new Replacement(path).discard();
  } catch (error) {
    throw cannotWrite(path, messageOf(error));
  }
}

export async function writeWhole(path: string, chunks: Chunks, signal?: AbortSignal): Promise<void> {
  let replacement: Replacement | undefined;
  try {
    replacement = new Replacement(path);
    await pipeline(batched(chunks), createWriteStream(replacement.path, { flags: 'r+' }));
    if (!signal?.aborted) replacement.commit();
  } catch (error) {
    throw /^E[A-Z]+$/.test(codeOf(error)) ? cannotWrite(path, messageOf(error)) : error;
  } finally {
    replacement?.discard();
  }
}

export function assertSeparate(outputs: (string | undefined)[], inputs: (string | undefined)[]): void {
  const read = inputs.flatMap((path) => (path === undefined ? [] : [realPathOf(path)]));
  const both = outputs.find((path) => path !== undefined && read.includes(realPathOf(path)));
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
    const format = formatOfFile(path);
    if (format) await writeWhole(path, await rendered(format, report, { verbose: true }));
  }
}
