import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import QuickLRU from 'quick-lru';
import type { Options } from '../../config/options.js';
import { isInside, realPathOf, relativePath, slashed, statOf } from '../../disk/paths.js';
import { UserError } from '../../errors.js';
import type { DocumentKind } from '../../lint/target.js';
import type { Reason } from '../../messages/reasons.js';
import { globMatcher } from '../../uri/glob.js';
import { foldedName } from '../../uri/other-spellings.js';
import { decodeLeniently, percentEncode } from '../../uri/percent.js';
import { pathAndQuery, pathOf, requestUrl, type ResolvedUrl } from '../../uri/resolve.js';
import { standInOrigin } from '../../uri/site.js';
import type { FileTask } from '../task.js';
import { isBuild } from './builds.js';
import { GitIgnore } from './git-ignore.js';
import { filesAndFoldersIn, filesIn, kindOfFile } from './walk.js';

/** Matches the documents whose links cannot be read. */
const UNREAD = /\.(?:rst|adoc|asciidoc|ipynb|mdoc|qmd|rmd)$/i;

/** Whether files of a kind are sources. Markdown is one, unless the config says that it is served as it is. */
export function isSource(kind: DocumentKind, { source, markdown_targets }: Options): boolean {
  return source || (kind === 'markdown' && !markdown_targets);
}

/** Spells the URL of a file above its root as a person would, with `../`. */
export function withStepsUp(url: string): string {
  return url.replaceAll('..%2F', '../');
}

/** A document of a folder, or a folder that cannot be read. */
export interface Found extends Pick<FileTask, 'url' | 'path'> {
  failure?: Reason;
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
  /** For a glob, `path` is the folder in which it starts, and this tests the files there. */
  matches?: (path: string) => boolean;
}

/** Returns what a path on the command line names. A shell may have left a glob as it is. */
function givenBy(path: string): Given {
  const stats = statOf(path);
  if (stats?.isDirectory()) return { path, root: resolve(path), isFolder: true };
  const rootOf = (folder: string): string => resolve(isInside(folder, '.') ? '.' : folder);
  if (stats && kindOfFile(path)) return { path, root: rootOf(dirname(path)), isFolder: false };
  if (stats)
    throw new UserError(
      `${path} is not an HTML, Markdown, CSS or sitemap file. For a list of URLs, use "hreflint list".`,
    );
  if (/^https?:/i.test(path))
    throw new UserError(`There is no file or folder ${path}. For a URL, use "hreflint crawl".`);
  const [, start, glob] = /^((?:[^*{]*\/)?)(.*[*{].*)$/.exec(slashed(path)) ?? [];
  if (glob === undefined)
    throw new UserError(`There is no file or folder ${path}. Build the site first, or check the path.`);
  const folder = start || '.';
  const matchesGlob = globMatcher(`/${glob}`);
  const matches = (file: string): boolean => matchesGlob(`/${relativePath(folder, file)}`);
  for (const { path: file } of filesIn(folder))
    if (kindOfFile(file) && matches(file))
      return { path: folder, root: rootOf(folder), isFolder: false, matches };
  throw new UserError(`No HTML, Markdown, CSS or sitemap file matches ${path}. Check the pattern.`);
}

/** Folders and files seen as sites: each root folder has an address, and each file a URL under it. */
export class Folders {
  /** Maps each root folder to its address, which ends in a slash. */
  readonly roots = new Map<string, string>();
  /** The documents that were met and cannot be read, such as reStructuredText. */
  readonly unread = new Set<string>();
  readonly #gitIgnore = new GitIgnore();
  readonly #given: Given[];
  readonly #areSources: boolean;
  readonly #listings = new QuickLRU<string, FolderNames>({ maxSize: 100 });

  constructor(paths: string[], { base_url: baseUrl, source }: Pick<Options, 'base_url' | 'source'>) {
    this.#areSources = source;
    this.#given = paths.map(givenBy);
    for (const { root } of this.#given)
      if (!this.roots.has(root))
        this.roots.set(
          root,
          new URL((baseUrl ?? standInOrigin(this.roots.size + 1)).replace(/\/?$/, '/')).href,
        );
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
    for (const given of places) {
      const { root } = given;
      for (const { path, failure } of this.#filesOf(given)) {
        const url = this.urlOf(root, path);
        yield {
          url: failure ? (url.replace(/\/?$/, '/') as ResolvedUrl) : url,
          path: slashed(path),
          failure,
        };
      }
    }
  }

  /** Git often ignores a build, so without `--source` only the Markdown in ignored folders is left out. */
  *#filesOf({ path: start, isFolder, matches }: Given): Generator<Omit<Found, 'url'>> {
    if (!isFolder && !matches) {
      yield { path: start };
      return;
    }
    const isIgnored = (folder: string): boolean => this.#gitIgnore.ignores(`${folder}/`, start);
    const isLeftOut = (folder: string): boolean => this.#areSources && (isBuild(folder) || isIgnored(folder));
    for (const found of filesIn(start, isLeftOut)) {
      const { path, failure } = found;
      const kind = kindOfFile(path);
      const isSource = kind === 'markdown' || UNREAD.test(path);
      if (!failure && (matches?.(path) === false || (isSource && isIgnored(dirname(path))))) continue;
      if (failure ?? kind) yield found;
      else if (isSource) this.unread.add(path);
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
