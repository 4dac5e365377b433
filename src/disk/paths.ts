import { realpathSync, statSync, type Stats } from 'node:fs';
import nodePath, { basename, dirname, join, relative, resolve, sep } from 'node:path';

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A path that is too long, or that has a file where a folder should be, also counts as missing.
    return undefined;
  }
}

/** Returns `path` with its symbolic links resolved, in the letter case that the disk has. The file need not exist yet. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  if (statOf(whole)) return realpathSync.native(whole);
  return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
}

/** Whether `path` is inside `folder`. It uses `relative`, which on Windows knows that `c:` and `C:` are the same drive. */
export function isInside(path: string, folder: string, paths = nodePath): boolean {
  const way = paths.relative(folder, path);
  return way !== '' && way.split(paths.sep, 1)[0] !== '..' && !paths.isAbsolute(way);
}

/** Returns the path with `/` between its names, as URLs and globs have it, on Windows too. */
export function slashed(path: string): string {
  return path.split(sep).join('/');
}

export function relativePath(from: string, to: string): string {
  return slashed(relative(from, to));
}
