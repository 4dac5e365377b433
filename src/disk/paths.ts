import { realpathSync, statSync, type Stats } from 'node:fs';
import nodePath, { basename, dirname, join, resolve } from 'node:path';

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A name that is too long, or that runs through a file, names no file either.
    return undefined;
  }
}

/** Where `path` leads through symbolic links, in the letter case that the disk has, whether or not there is a file yet. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  if (statOf(whole)) return realpathSync.native(whole);
  return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
}

/** By `relative`, which on Windows knows that `c:` is `C:`. */
export function isInside(path: string, folder: string, paths = nodePath): boolean {
  const way = paths.relative(folder, path);
  return way !== '' && way.split(paths.sep, 1)[0] !== '..' && !paths.isAbsolute(way);
}
