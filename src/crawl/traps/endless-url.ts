import type { Limits } from '../../config/options.js';
import type { Reason } from '../../messages/reasons.js';
import { number, shorten } from '../../messages/wording.js';
import { folderOf, pathOf } from '../../uri/resolve.js';
import { repeatedRun } from '../../uri/segments.js';

/** Returns the reason why `url` looks like part of an endless space of URLs, or undefined if it does not. */
export function trapIn(url: string, limits: Limits): Reason | undefined {
  if (url.length > limits.url_bytes)
    return { code: 'url_too_long', values: { limit: number(limits.url_bytes) } };
  const run = repeatedRun(pathOf(url), limits.segment_repeats + 1);
  return (
    run && { code: 'path_repeats', values: { run: shorten(run.text, 80), limit: limits.segment_repeats } }
  );
}

/** Whether `url` lies in a folder below that of `page`, as the target of a link like `a/b/` does. */
export function isBelow(url: string, page: string): boolean {
  const folder = folderOf(page);
  return url.startsWith(folder) && folderOf(url).length > folder.length;
}
