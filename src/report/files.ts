import { copyFileSync, createWriteStream, mkdirSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { OwnFileTest } from '../disk/own-files.js';
import { realPathOf, statOf } from '../disk/paths.js';
import { Replacement } from '../disk/replacement.js';
import { codeOf, messageOf, OptionError, UserError } from '../errors.js';
import { unknownName } from '../messages/nearest.js';
import { batched, EXTENSIONS, formatOfFile, FORMATS, rendered } from './formats/registry.js';
import type { Chunks } from './formats/render.js';
import type { ReportView } from './schema.js';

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

async function isReplaceable(path: string, isOwn?: OwnFileTest): Promise<boolean> {
  return !statOf(path)?.size || ((await isOwn?.(path)) ?? false);
}

/** Prepares a file that may replace an earlier output of the same kind, and nothing else. */
export async function prepareOutput(path: string, kind: string, isOwn?: OwnFileTest): Promise<void> {
  prepareFile(path);
  const mayReplace = await isReplaceable(path, isOwn).catch((error: unknown) => {
    throw cannotWrite(path, messageOf(error));
  });
  if (!mayReplace) throw cannotWrite(path, `it exists, and is not an earlier ${kind} of hreflint`);
}

export function assertSeparate(outputs: (string | undefined)[], inputs: (string | undefined)[]): void {
  const uses = new Map(
    inputs.flatMap((path) => (path === undefined ? [] : [[realPathOf(path), 'reads it']])),
  );
  for (const path of outputs.filter((output) => output !== undefined)) {
    const use = uses.get(realPathOf(path));
    if (use) throw cannotWrite(path, `this run also ${use}`);
    uses.set(realPathOf(path), 'writes something else to it');
  }
}

export async function prepareReports({
  format,
  reports = [],
}: {
  format: string;
  reports?: string[];
}): Promise<void> {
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
    await prepareOutput(path, 'report', formatOfFile(path)?.isOwn);
  }
}

export async function writeReports(report: ReportView, paths: string[]): Promise<void> {
  for (const path of paths) {
    const format = formatOfFile(path);
    if (format) await writeWhole(path, await rendered(format, report, { verbose: true }));
  }
}

function previousNameOf(path: string): string {
  return path.replace(/\.\w+$/, '.previous$&');
}

/**
 * Returns where the earlier report at `path` is kept after a run that checked nothing. It stays at `path` if an
 * unrelated file already has the `.previous` name.
 */
export async function keptNameOf(path: string): Promise<string> {
  const previous = previousNameOf(path);
  return (await isReplaceable(previous, formatOfFile(path)?.isOwn)) ? previous : path;
}

/**
 * Writes the reports of a run that checked nothing, and keeps each earlier report as `<name>.previous.<ext>`.
 * That copy is dated after the empty report, which tells a second such run to leave it alone.
 */
export async function writeEmptyReports(report: ReportView, paths: string[]): Promise<void> {
  for (const path of paths) {
    const previous = await keptNameOf(path);
    const earlier = statOf(path);
    if (earlier?.size && previous === path) continue;
    if (earlier?.size && earlier.mtimeMs > (statOf(previous)?.mtimeMs ?? 0)) copyFileSync(path, previous);
    await writeReports(report, [path]);
    if (!earlier?.size) continue;
    const writtenAt = new Date((statOf(path)?.mtimeMs ?? 0) + 1);
    utimesSync(previous, writtenAt, writtenAt);
  }
}
