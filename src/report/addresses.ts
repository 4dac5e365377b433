import type { ReportHead } from './schema.js';

// Addresses and paths as people read them.

/** `/blog/a?b` for an address of any host. */
export function withoutOrigin(url: string): string {
  return url.replace(/^https?:\/\/[^/]+/, '');
}

/** `/grüner-tee`. */
export function readableAddress(url: string): string {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}

/** The part of `after` that is not in `before`. */
export function changedSpan(before: string, after: string): [number, number] {
  let start = 0;
  let tail = 0;
  while (start < after.length && after[start] === before[start]) start++;
  while (tail < Math.min(before.length, after.length) - start && after.at(-tail - 1) === before.at(-tail - 1))
    tail++;
  return [start, after.length - tail];
}

const ABSOLUTE = /^(?:[a-z]:)?[/\\]/i;

/** Gives what takes the author's own folders out of a file's path, or out of a sentence that names one. */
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
