import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { isInside, relativePath, statOf } from '../../disk/paths.js';

/** Answers what the `.gitignore` files of a repository say, without running git. */
export class GitIgnore {
  readonly #rules = new Map<string, Ignore | undefined>();
  readonly #ignoredFolders = new Map<string, boolean>();

  /** Whether git ignores `path`, or a folder between it and `start`. A path that ends in a slash is a folder. */
  ignores(path: string, start: string): boolean {
    const whole = resolve(path);
    const isFolder = /[\\/]$/.test(path);
    if (!isFolder && isInside(whole, start) && this.#names(whole, false)) return true;
    for (let folder = isFolder ? whole : dirname(whole); isInside(folder, start); folder = dirname(folder)) {
      if (!this.#ignoredFolders.has(folder)) this.#ignoredFolders.set(folder, this.#names(folder, true));
      if (this.#ignoredFolders.get(folder)) return true;
    }
    return false;
  }

  /** Whether a rule names this very path. The nearest file that has a rule for it decides. */
  #names(path: string, isFolder: boolean): boolean {
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      const way = relativePath(folder, path);
      const rules = this.#rulesIn(folder);
      const { ignored, unignored } = rules?.test(isFolder ? `${way}/` : way) ?? {};
      // A rule for a folder above the path says nothing about the path itself.
      const isInherited = way.includes('/') && rules?.ignores(way.replace(/[^/]*$/, ''));
      if (unignored || (ignored && !isInherited)) return ignored === true;
      if (dirname(folder) === folder || statOf(join(folder, '.git'))) return false;
    }
  }

  #rulesIn(folder: string): Ignore | undefined {
    if (!this.#rules.has(folder)) {
      const file = join(folder, '.gitignore');
      const text = statOf(file)?.isFile() ? readFileSync(file, 'utf8') : undefined;
      this.#rules.set(
        folder,
        text ? ignore({ ignorecase: false, allowRelativePaths: true }).add(text) : undefined,
      );
    }
    return this.#rules.get(folder);
  }
}
