import { lstatSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { slashed } from '../../disk/paths.js';
import { isBuild } from '../../document/load/builds.js';
import { filesAndFoldersIn } from '../../document/load/walk.js';

const LARGEST_SOURCE = 5 * 1024 * 1024;
/** Hidden folders in which generators keep their settings and themes. */
const HIDDEN_SOURCES = /^\.(?:vitepress|vuepress)$/;
const NOT_WRITTEN_BY_HAND = /\.min\.\w+$|\.map$|lock\.(?:json|yaml)$|\.(?:lock|log|csv|sarif|db)$/;
const OWN_OUTPUT =
  /"(?:schema|baseline|external_cache)_version"|<title>URL report: |name="hreflint"|^## hreflint: /;

/** Yields the text files under `folder` that people edit. `leftOut` are the absolute paths of builds and reports. */
export function* sourceFilesIn(folder: string, leftOut: string[]): Generator<{ path: string; text: string }> {
  for (const name of filesAndFoldersIn(folder)) {
    const path = join(folder, name);
    const isHidden = name.startsWith('.') && !HIDDEN_SOURCES.test(name);
    if (
      isHidden ||
      name === 'node_modules' ||
      NOT_WRITTEN_BY_HAND.test(name) ||
      leftOut.includes(resolve(path))
    )
      continue;
    let bytes: Buffer | undefined;
    try {
      const stats = lstatSync(path);
      if (stats.isDirectory() && !isBuild(path)) yield* sourceFilesIn(path, leftOut);
      else if (stats.isFile() && stats.size <= LARGEST_SOURCE) bytes = readFileSync(path);
    } catch {
      // An unreadable file is skipped. The URLs written in it are not located, and a hint counts such URLs.
    }
    const text = bytes && !bytes.subarray(0, 1024).includes(0) ? new TextDecoder().decode(bytes) : undefined;
    if (text !== undefined && !OWN_OUTPUT.test(text.slice(0, 1000))) yield { path: slashed(path), text };
  }
}
