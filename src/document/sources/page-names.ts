import { dirname, posix } from 'node:path';
import { relativePath } from '../../disk/paths.js';

const PAGE = /(?:\.[a-z]{2}(?:-[a-z]+)?)?\.(?:md|markdown|html|rst|ipynb|adoc|org)$/i;

function keyOf(path: string): string {
  return posix
    .join('/', path)
    .replace(PAGE, '')
    .replace(/(?:\/_?index|\/)$/, '')
    .toLowerCase()
    .replaceAll(' ', '-');
}

/** Finds a page by the name that a tag such as Hugo's `relref` gives it: its path without the extension. */
export class PageNames {
  readonly #byPath = new Map<string, string>();
  readonly #byName = new Map<string, string>();

  /** `path` leads from the content folder `root` to `file`. */
  add(root: string, file: string, path: string): void {
    if (!PAGE.test(path)) return;
    const key = keyOf(path);
    const language = languageOf(file);
    for (const [map, name] of [
      [this.#byPath, key],
      [this.#byName, posix.basename(key)],
    ] as const)
      for (const full of [`${root} ${language} ${name}`, name]) if (!map.has(full)) map.set(full, file);
  }

  /** Looks beside the page, then from the content folder, and last for a bare name anywhere. Its own language wins. */
  find(root: string, from: string, name: string): string | undefined {
    const folder = relativePath(root, dirname(from));
    const paths = name.startsWith('/')
      ? [name]
      : [posix.join(folder, name), ...(name.startsWith('.') ? [] : [name])];
    // The index of a folder stands for that folder, so its links may start from the folder above.
    if (/^index\./.test(posix.basename(from)) && !name.startsWith('/'))
      paths.push(posix.join(folder, '..', name));
    const own = `${root} ${languageOf(from)} `;
    const inMap = (map: Map<string, string>, key: string): string | undefined =>
      map.get(own + key) ?? map.get(key);
    const found = paths.map((path) => inMap(this.#byPath, keyOf(path))).find(Boolean);
    return found ?? (name.includes('/') ? undefined : inMap(this.#byName, keyOf(name).slice(1)));
  }
}

function languageOf(file: string): string {
  return PAGE.exec(file)?.[0].replace(/\.\w+$/, '') ?? '';
}
