import { realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    // A name that is too long, or that runs through a file, names no file either.
    return undefined;
  }
}

/** Where `path` leads through symbolic links, whether or not there is a file yet. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  if (statOf(whole)) return realpathSync(whole);
  return dirname(whole) === whole ? whole : join(realPathOf(dirname(whole)), basename(whole));
}

export function isInside(path: string, folder: string): boolean {
  return resolve(path).startsWith(join(resolve(folder), sep));
}
