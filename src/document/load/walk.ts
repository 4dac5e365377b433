import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import { basename, join } from 'node:path';
import { statOf } from '../../disk/paths.js';
import { messageOf } from '../../errors.js';
import type { DocumentKind } from '../../lint/target.js';
import type { Reason } from '../../messages/reasons.js';

const KINDS: [name: RegExp, kind: DocumentKind][] = [
  [/\.(?:x?html?|shtml)$/i, 'html'],
  [/\.css$/i, 'css'],
  [/\.(?:md|mdx|markdown)$/i, 'markdown'],
  [/sitemap.*\.(?:xml|txt)(?:\.gz)?$/i, 'sitemap'],
];
/** Hidden files are left out, except for these folders, whose files are published. */
const SHOWN = ['.well-known', '.github'];

export function kindOfFile(path: string): DocumentKind | undefined {
  const name = basename(path);
  return KINDS.find(([pattern]) => pattern.test(name))?.[1];
}

export function filesAndFoldersIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** Yields the files under a folder, and the folders that cannot be read. */
export function* filesIn(
  folder: string,
  isLeftOut?: (folder: string) => boolean,
  above: string[] = [],
): Generator<{ path: string; failure?: Reason }> {
  let real: string;
  let entries: Dirent[];
  try {
    real = realpathSync.native(folder);
    entries = above.includes(real) ? [] : readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const message = folder.includes('\ufffd') ? 'its name is not UTF-8' : messageOf(error);
    yield { path: folder, failure: { code: 'unreadable_folder', values: { message } } };
    return;
  }
  for (const entry of entries) {
    if (entry.name === 'node_modules' || (entry.name.startsWith('.') && !SHOWN.includes(entry.name)))
      continue;
    const path = join(folder, entry.name);
    const stats = entry.isSymbolicLink() ? statOf(path) : entry;
    // The folders in `.github` hold workflows and templates, whose links start from an issue.
    const isEntered = stats?.isDirectory() && basename(folder) !== '.github' && !isLeftOut?.(path);
    if (isEntered) yield* filesIn(path, isLeftOut, [...above, real]);
    else if (stats?.isFile()) yield { path };
  }
}
