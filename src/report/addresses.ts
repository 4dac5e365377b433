import type { ReportHead } from './schema.js';

// Addresses and paths as people read them.

/** Removes the scheme and host from an address, which leaves, for example, `/blog/a?b`. */
export function withoutOrigin(url: string): string {
  return url.replace(/^https?:\/\/[^/]+/, '');
}

/** Decodes an address for display, as in `/grüner-tee`. */
export function readableAddress(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** Returns the start and end of the part of `after` that differs from `before`. */
export function changedSpan(before: string | string[], after: string | string[]): [number, number] {
  let start = 0;
  let tail = 0;
  while (start < after.length && after[start] === before[start]) start++;
  while (tail < Math.min(before.length, after.length) - start && after.at(-tail - 1) === before.at(-tail - 1))
    tail++;
  return [start, after.length - tail];
}

const ABSOLUTE = /^(?:[a-z]:)?[/\\]/i;

/** Returns a function that removes the user's local folders from a file's path, or from a sentence that names one. */
export function withoutOwnFolders({ run, baseline }: ReportHead): (text: string) => string {
  const named = [...(run.mode === 'crawl' ? [] : run.targets), ...(baseline ? [baseline.file] : [])]
    .filter((path) => ABSOLUTE.test(path))
    .flatMap((path) => [path, path.replaceAll('\\', '/')].map((spelt) => spelt.replace(/[/\\]+$/, '')))
    .filter(Boolean);
  return (text) => {
    const short = named.reduce(
      (rest, path) => rest.replaceAll(path, () => path.replace(/.*[/\\]/, '')),
      text,
    );
    return ABSOLUTE.test(short) ? `…/${short.split(/[/\\]/).slice(-3).join('/').replace(/^\//, '')}` : short;
  };
}
