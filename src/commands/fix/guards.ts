import { createHash } from 'node:crypto';
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { realPathOf } from '../../disk/paths.js';
import type { Folders } from '../../document/load/folder.js';
import { decode } from '../../document/load/loaded.js';
import { kindOfFile } from '../../document/load/walk.js';
import type { Reader } from '../../document/reader.js';
import { Refusal } from '../../messages/reasons.js';
import { parseAsBrowser, requestUrl } from '../../uri/resolve.js';

/** Throws if replacing the file would undo a decision of its owner, or change a file that the user did not name. */
export function assertReplaceable(file: string, folders: Folders): void {
  const { mode, nlink } = statSync(file);
  if (/\.gz$/i.test(file)) throw new Refusal('compressed');
  if (!folders.holds(file)) throw new Refusal('links_outside');
  if (nlink > 1) throw new Refusal('hard_link');
  // The access check always passes for root, so the file's write permission bit is checked as well.
  if ((mode & 0o200) === 0) throw new Refusal('read_only');
  accessSync(file, constants.W_OK);
}

/** The stylesheets that a page loads with `integrity=` (Subresource Integrity). Browsers refuse them once they change. */
export class Seals {
  /** Maps the real path or the digest of a file to a page that loads it with `integrity=`. */
  readonly #pages = new Map<string, string>();

  /** Reads the `integrity` attributes of every page in the folders, including the pages that the run left out. */
  static async in(folders: Folders, read: Reader): Promise<Seals> {
    const seals = new Seals();
    for (const { url, path } of folders.all()) {
      const bytes = kindOfFile(path) === 'html' ? readFileSync(path) : undefined;
      if (!bytes || !/i\0?n\0?t\0?e\0?g\0?r\0?i\0?t\0?y\0?\s*=/i.test(bytes.toString('latin1'))) continue;
      const { links = [], base = '' } = (await read('html', decode({ kind: 'html', bytes }).text)) ?? {};
      for (const { written, integrity } of links) {
        if (integrity === undefined) continue;
        const target = parseAsBrowser(written.text, parseAsBrowser(base, url)?.href);
        const file = target && folders.fileAt(requestUrl(target));
        // The digest identifies the file even if the page loads it from another host or path prefix.
        for (const name of [...(file ? [realPathOf(file)] : []), ...integrity.split(/\s+/)])
          seals.#pages.set(name, path);
      }
    }
    return seals;
  }

  pageThatSeals(file: string, bytes: Buffer): string | undefined {
    const digests = ['sha256', 'sha384', 'sha512'].map(
      (hash) => `${hash}-${createHash(hash).update(bytes).digest('base64')}`,
    );
    return [realPathOf(file), ...digests].map((name) => this.#pages.get(name)).find(Boolean);
  }
}
