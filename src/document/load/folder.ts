import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import QuickLRU from 'quick-lru';
import type { Options } from '../../config/options.js';
import { isInside, realPathOf, statOf } from '../../disk/paths.js';
import { messageOf, UserError } from '../../errors.js';
import type { DocumentKind } from '../../lint/target.js';
import type { Reason } from '../../messages/reasons.js';
import { foldedName } from '../../uri/other-spellings.js';
import { decodeLeniently, percentEncode } from '../../uri/percent.js';
import { pathAndQuery, pathOf, requestUrl, type ResolvedUrl } from '../../uri/resolve.js';
import { standInOrigin } from '../../uri/site.js';
import type { FileTask } from '../task.js';
import { isBuild } from './sources/builds.js';

const KINDS: [name: RegExp, kind: DocumentKind][] = [
  [/\.(?:x?html?|shtml)$/i, 'html'],
  [/\.css$/i, 'css'],
  [/\.(?:md|mdx|markdown)$/i, 'markdown'],
  [/sitemap.*\.(?:xml|txt)(?:\.gz)?$/i, 'sitemap'],
];

export function kindOfFile(path: string): DocumentKind | undefined {
  const name = basename(path);
  return KINDS.find(([pattern]) => pattern.test(name))?.[1];
}

/** A document of a folder, or a folder that cannot be read. */
export interface Found extends Pick<FileTask, 'url' | 'path'> {
  failure?: Reason;
}

function* filesIn(folder: string, skipsBuilds: boolean, above: string[] = []): Generator<Omit<Found, 'url'>> {
  let real: string;
  let entries: Dirent[];
  try {
    real = realpathSync(folder);
    entries = above.includes(real) ? [] : readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const message = folder.includes('\ufffd') ? 'its name is not UTF-8' : messageOf(error);
    yield { path: folder, failure: { code: 'unreadable_folder', values: { message } } };
    return;
  }
  for (const entry of entries) {
    if (entry.name === 'node_modules' || (entry.name.startsWith('.') && entry.name !== '.well-known'))
      continue;
    const path = join(folder, entry.name);
    const stats = entry.isSymbolicLink() ? statOf(path) : entry;
    if (stats?.isDirectory() && !(skipsBuilds && isBuild(path)))
      yield* filesIn(path, skipsBuilds, [...above, real]);
    else if (stats?.isFile() && kindOfFile(path)) yield { path };
  }
}

export function filesAndFoldersIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

class FolderNames {
  readonly exact: Set<string>;
  #byFolded: Map<string, string> | undefined;

  constructor(folder: string) {
    this.exact = new Set(filesAndFoldersIn(folder));
  }

  get byFolded(): Map<string, string> {
    return (this.#byFolded ??= new Map(Array.from(this.exact, (name) => [foldedName(name), name])));
  }
}

interface Given {
  path: string;
  root: string;
  isFolder: boolean;
}

/** Folders and files seen as sites: each root folder has an address, and each file a URL under it. */
export class Folders {
  /** Maps each root folder to its address, which ends in a slash. */
  readonly roots = new Map<string, string>();
  readonly #given: Given[];
  readonly #areSources: boolean;
  readonly #listings = new QuickLRU<string, FolderNames>({ maxSize: 100 });

  constructor(paths: string[], { base_url: baseUrl, source }: Pick<Options, 'base_url' | 'source'>) {
    this.#areSources = source;
    this.#given = paths.map((path) => {
      const stats = statOf(path);
      if (!stats) {
        const remedy = /^https?:/i.test(path)
          ? 'For a URL, use "hreflint crawl".'
          : 'Build the site first, or check the path.';
        throw new UserError(`There is no file or folder ${path}. ${remedy}`);
      }
      const isFolder = stats.isDirectory();
      if (!isFolder && !kindOfFile(path)) {
        throw new UserError(
          `${path} is not an HTML, Markdown, CSS or sitemap file. For a list of URLs, use "hreflint list".`,
        );
      }
      const root = resolve(isFolder ? path : isInside(path, '.') ? '.' : dirname(path));
      if (!this.roots.has(root))
        this.roots.set(
          root,
          new URL((baseUrl ?? standInOrigin(this.roots.size + 1)).replace(/\/?$/, '/')).href,
        );
      return { path, root, isFolder };
    });
    if (baseUrl && this.roots.size > 1)
      throw new UserError('--base-url is the address of one folder. Check one folder at a time.');
  }

  get hasWholeFolder(): boolean {
    return this.#given.some(({ isFolder }) => isFolder);
  }

  /** Whether `path` really lies in one of the root folders, whatever symbolic links lead to it. */
  holds(path: string): boolean {
    return [...this.roots.keys()].some((root) => isInside(realPathOf(path), realPathOf(root)));
  }

  /** Yields every document under the roots, including those that the user did not name. */
  all(): Generator<Found> {
    return this.#documentsOf(Array.from(this.roots.keys(), (root) => ({ path: root, root, isFolder: true })));
  }

  documents(): Generator<Found> {
    return this.#documentsOf(this.#given);
  }

  *#documentsOf(places: Given[]): Generator<Found> {
    for (const { path: given, root, isFolder } of places) {
      for (const { path, failure } of isFolder ? filesIn(given, this.#areSources) : [{ path: given }]) {
        const url = this.urlOf(root, path);
        yield {
          url: failure ? (url.replace(/\/?$/, '/') as ResolvedUrl) : url,
          path: path.split(sep).join('/'),
          failure,
        };
      }
    }
  }

  /**
   * Returns the URL of a file. A URL cannot lead above its root, so for a source file outside the root each `../` is
   * encoded as part of the name.
   */
  urlOf(root: string, path: string): ResolvedUrl {
    const segments = relative(root, path)
      .split(sep)
      .map((name) => (name === '..' ? '..%2F' : `${name.replace(/[%?#\\\0- ]/g, percentEncode)}/`));
    return requestUrl(new URL(`./${segments.join('').replace(/\/$/, '')}`, this.roots.get(root)));
  }

  /**
   * For a URL that matches no file, returns the URL of a file whose path differs only in letter case or Unicode form.
   */
  otherSpellingOf(url: string): string | undefined {
    const [root, address] = [...this.roots].find(([, own]) => url.startsWith(own)) ?? [];
    if (root === undefined || address === undefined) return undefined;
    let path = root;
    for (const name of decodeLeniently(pathOf(url).slice(pathOf(address).length))
      .split('/')
      .filter(Boolean)) {
      const real = this.#namesOf(path).exact.has(name)
        ? name
        : this.#namesOf(path).byFolded.get(foldedName(name));
      if (real === undefined) return undefined;
      path = join(path, real);
    }
    const found = this.urlOf(root, path) + (pathOf(url).endsWith('/') ? '/' : '');
    return isInside(path, root) && this.fileAt(found)
      ? found + pathAndQuery(url).slice(pathOf(url).length)
      : undefined;
  }

  #namesOf(folder: string): FolderNames {
    let names = this.#listings.get(folder);
    if (!names) this.#listings.set(folder, (names = new FolderNames(folder)));
    return names;
  }

  /**
   * Whether the path is spelt exactly as on disk. Windows and macOS find a file in any letter case, but a web server
   * does not. A folder that cannot be listed is assumed to match.
   */
  #isSpeltSo(root: string, file: string): boolean {
    for (let path = resolve(file); isInside(path, root); path = dirname(path)) {
      const { exact } = this.#namesOf(dirname(path));
      if (exact.size > 0 && !exact.has(basename(path))) return false;
    }
    return true;
  }

  /**
   * For a URL above the base URL, returns the same path below the base if a file exists there. A link to the host's
   * own home page is not a mistake, so it returns undefined.
   */
  belowBase(url: string): string | undefined {
    const [address = ''] = this.roots.values();
    const below = address + pathAndQuery(url).slice(1);
    return pathOf(url) !== '/' && this.fileAt(below) ? below : undefined;
  }

  /** Returns the URL of the document file that `url` resolves to. */
  documentAt(url: string): string | undefined {
    const file = this.fileAt(url, true);
    const root =
      file &&
      kindOfFile(file) &&
      [...this.roots].find(([, address]) => this.roots.size === 1 || url.startsWith(address));
    return root ? this.urlOf(root[0], file) : undefined;
  }

  /**
   * Returns the file that `url` resolves to: `x`, `x.html`, `x/index.html` or, with `asSource`, a folder's Markdown
   * index. Returns null if there is no such file, and undefined if the URL is outside every root.
   */
  fileAt(url: string, asSource = false): string | null | undefined {
    for (const [root, address] of this.roots) {
      const path = pathOf(url);
      const mount = pathAndQuery(address);
      if ((this.roots.size > 1 && !url.startsWith(address)) || !`${path}/`.startsWith(mount)) continue;
      const exact = join(root, decodeLeniently(path.slice(mount.length)));
      if (this.#areSources) return statOf(exact) && this.#isSpeltSo(root, exact) ? exact : null;
      const indexes = ['index.html', 'index.htm', ...(asSource ? ['index.md', 'README.md'] : [])];
      const candidates = [exact, `${exact}.html`, ...indexes.map((index) => join(exact, index))];
      return (
        candidates.find(
          (file) => statOf(file)?.isFile() && isInside(file, root) && this.#isSpeltSo(root, file),
        ) ?? null
      );
    }
    return undefined;
  }
}
