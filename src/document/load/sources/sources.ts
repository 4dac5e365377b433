import { basename, dirname, extname, join, posix, relative, resolve } from 'node:path';
import { isInside } from '../../../disk/paths.js';
import type { Slot, SlugStyle } from '../../../lint/links/found-link.js';
import { decodeLeniently } from '../../../uri/percent.js';
import { pathOf, type ResolvedUrl } from '../../../uri/resolve.js';
import type { FileTask } from '../../task.js';
import { kindOfFile, type Folders } from '../folder.js';
import { Listings } from './listings.js';

/** Where generators keep what they publish at the root of the site. */
const PUBLISHED = [
  '',
  'public',
  'static',
  'content',
  'docs',
  'src',
  'src/pages',
  'src/content',
  'src/content/docs',
  'pages',
];
/** The files in these folders become parts of other pages. */
const OF_LAYOUTS = /(?:^|[\\/])_?(?:layouts|includes|partials|templates|overrides|themes?)[\\/]/;
/** A path that starts with one of these characters is a bundler's alias. */
const ALIAS = /^[@~$]/;
/** The files that identify a generator, and its style of heading ids. An entry without a style uses GitHub's. */
const MARKERS: [names: string, SlugStyle?][] = [
  ['.vitepress .vuepress', 'vitepress'],
  ['mkdocs.yml mkdocs.yaml', 'mkdocs'],
  ['docusaurus.config.js docusaurus.config.ts astro.config.mjs astro.config.ts'],
];

/**
 * Returns the URL of the file behind a link, even if that file is missing. Returns undefined if only the built site
 * can show where the link leads.
 */
export type SourceFinder = (reference: string, resolved: ResolvedUrl, link: Slot) => ResolvedUrl | undefined;

/** One file of a site's sources. */
export interface SourceFile {
  /** The file is a layout, so its links and ids end up on pages that are not known. */
  isLayout: boolean;
  slugs: SlugStyle | undefined;
  find: SourceFinder;
}

/** Resolves links as GitHub and the usual site generators do, without running a generator. */
export class Sources {
  readonly #folders: Folders;
  readonly #listings = new Listings();

  constructor(folders: Folders) {
    this.#folders = folders;
  }

  fileAt({ path, url, kind }: FileTask): SourceFile {
    const file = resolve(path);
    const [root = '', address = ''] = [...this.#folders.roots].find(([, own]) => url.startsWith(own)) ?? [];
    const { above, repository } = this.#foldersAbove(file, root);
    const isLayout = kind === 'html' && OF_LAYOUTS.test(relative(above.at(-1) ?? root, file));
    const mount = pathOf(address);

    const find: SourceFinder = (reference, resolved, link) => {
      const written = decodeLeniently(reference.replace(/\?.*/s, '').replaceAll('\\', '/'));
      if (written === '') return url;
      const isRooted = /^\/|^[a-z]+:/i.test(reference);
      const whole = pathOf(resolved);
      const rooted = decodeLeniently(whole.startsWith(mount) ? whole.slice(mount.length - 1) : whole);
      const found = isRooted ? this.#findFromRoots(above, rooted) : this.#findBeside(file, written, link);
      if (found) return this.#folders.urlOf(root, found);

      const missing = isRooted ? join(root, rooted) : join(dirname(file), written);
      const isCertain = isRooted
        ? reference.startsWith('/') && kindOfFile(written) === 'markdown'
        : !isLayout &&
          !this.#mayBePackage(above, written, link) &&
          (repository === undefined || isInside(missing, repository));
      return isCertain ? this.#folders.urlOf(root, missing) : undefined;
    };
    const [marker] = above.flatMap((folder) =>
      MARKERS.filter(([names]) => names.split(' ').some((name) => this.#listings.has(folder, name))),
    );
    // MDX is always built by a generator, and several generators keep only a heading's words in its id.
    const slugs = marker ? marker[1] : /\.mdx$/i.test(file) ? 'words' : undefined;
    return { isLayout, slugs, find };
  }

  /**
   * Returns the folders above a file, nearest first, up to the top of the repository. Without a repository, the list
   * ends at the working folder or at the root's parent.
   */
  #foldersAbove(file: string, root: string): { above: string[]; repository?: string } {
    const all = [dirname(file)];
    for (let folder = dirname(file); dirname(folder) !== folder; all.push(folder)) folder = dirname(folder);
    const repository = all.find((folder) => this.#listings.has(folder, '.git'));
    const top = repository ?? (isInside(file, '.') && !isInside('.', root) ? resolve('.') : dirname(root));
    return { above: all.slice(0, all.indexOf(top) + 1), repository };
  }

  #findFromRoots(above: string[], path: string): string | undefined {
    for (const folder of above)
      for (const published of PUBLISHED) {
        const found = this.#listings.find(folder, posix.join(`./${published}`, path));
        // The path `/` matches in every folder, and the nearest folder need not be the root of the site.
        if (found && path !== '/') return found;
      }
    return undefined;
  }

  /**
   * Resolves a relative link. A generator publishes `a.md` at `a/`, one level deeper, so the link may have one `../`
   * more than the sources need. That does not apply to a link that names a source file.
   */
  #findBeside(file: string, path: string, { attribute }: Slot): string | undefined {
    const found = this.#listings.find(dirname(file), path);
    const isOfPublishedPage =
      kindOfFile(file) === 'markdown' &&
      !/^(?:_?index|readme)\./i.test(basename(file)) &&
      (attribute === 'markdown'
        ? extname(path.replace(/\/$/, '.')).length < 2
        : kindOfFile(path) !== 'markdown');
    return (
      found ??
      (isOfPublishedPage && path.startsWith('../')
        ? this.#listings.find(dirname(file), path.slice(3))
        : undefined)
    );
  }

  #mayBePackage(above: string[], path: string, { attribute }: Slot): boolean {
    const [name = ''] = path.split('/');
    const isInstalled = (folder: string): boolean => this.#listings.has(join(folder, 'node_modules'), name);
    return (
      ALIAS.test(name) ||
      (!name.startsWith('.') &&
        (attribute === '@import' || (attribute === 'url()' && above.some(isInstalled))))
    );
  }
}
