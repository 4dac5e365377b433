import { dirname, extname, join, posix } from 'node:path';
import QuickLRU from 'quick-lru';
import { statOf } from '../../disk/paths.js';
import { filesAndFoldersIn, kindOfFile } from '../load/walk.js';

const PAGES = 'md mdx markdown mdoc html htm rst adoc ipynb astro vue njk liquid tsx jsx js';

/**
 * Maps the extension of a built file to the extensions that its source may have. The first source that exists is
 * used.
 */
const SOURCES_OF = new Map(
  Object.entries({ '': PAGES, '.html': PAGES, '.css': 'scss sass less styl', '.js': 'ts tsx jsx' }).map(
    ([extension, sources]) => [extension, sources.split(' ')],
  ),
);
const INDEXES = ['index', 'README', 'readme', '_index'];

/**
 * Returns a file name as it appears in a route. Generators drop an ordering number, a post's date and a language
 * suffix.
 */
function inRoute(name: string): string {
  return name.replace(/^\d+(?:-\d\d-\d\d)?[-_. ]+/, '').replace(/\.[a-z]{2}(?:-[a-z]+)?(?=\.md$)/i, '');
}

interface Listing {
  names: Set<string>;
  byRoute: Map<string, string>;
}

/**
 * Finds the file that a path names, or the source from which a generator builds it. Names are case-sensitive on every
 * system.
 */
export class Listings {
  readonly #known = new QuickLRU<string, Listing>({ maxSize: 2000 });

  has(folder: string, name: string): boolean {
    return this.#listingOf(folder).names.has(name);
  }

  namesIn(folder: string): Iterable<string> {
    return this.#listingOf(folder).names;
  }

  /** Returns the file or folder that `path` names from `start`, if it is spelt exactly as on disk. */
  exact(start: string, path: string): string | undefined {
    let found: string | undefined = start;
    for (const name of posix.normalize(`./${path}`).split('/'))
      if (name !== '' && name !== '.')
        found &&= name === '..' ? dirname(found) : this.#child(found, name, false);
    return found;
  }

  fileIn(start: string, path: string): string | undefined {
    const found = this.exact(start, path);
    return found !== undefined && statOf(found)?.isFile() ? found : undefined;
  }

  /** Looks `path` up as the usual generators do. A folder resolves to its index page, if it has one. `path` may start with `../`. */
  find(start: string, path: string): string | undefined {
    const names = posix
      .normalize(`./${path}`)
      .split('/')
      .filter((name) => name !== '' && name !== '.');
    const last = names.at(-1) === '..' ? undefined : names.pop();
    const isRoute = !kindOfFile(last ?? '') || /\.html$/.test(last ?? '');
    let folder: string | undefined = start;
    for (const name of names) folder &&= name === '..' ? dirname(folder) : this.#child(folder, name, isRoute);
    if (folder === undefined || last === undefined) return folder && (this.indexOf(folder) ?? folder);

    const named = this.#child(folder, last, isRoute);
    if (named && !statOf(named)?.isDirectory()) return named;
    return (named && this.indexOf(named)) ?? this.#sourceOf(folder, last) ?? named;
  }

  indexOf(folder: string): string | undefined {
    return INDEXES.map((name) => this.#sourceOf(folder, name)).find(Boolean);
  }

  #sourceOf(folder: string, name: string): string | undefined {
    const extension = SOURCES_OF.has(extname(name)) ? extname(name) : '';
    const stem = name.slice(0, name.length - extension.length);
    return SOURCES_OF.get(extension)
      ?.map((source) => this.#child(folder, `${stem}.${source}`, true))
      .find(Boolean);
  }

  #child(folder: string, name: string, isRoute: boolean): string | undefined {
    const { names, byRoute } = this.#listingOf(folder);
    const real = names.has(name) ? name : isRoute ? byRoute.get(name) : undefined;
    return real && join(folder, real);
  }

  #listingOf(folder: string): Listing {
    let listing = this.#known.get(folder);
    if (!listing) {
      const names = filesAndFoldersIn(folder);
      const routed = names.filter((name) => extname(name) === '' || kindOfFile(name) === 'markdown');
      listing = { names: new Set(names), byRoute: new Map(routed.map((name) => [inRoute(name), name])) };
      this.#known.set(folder, listing);
    }
    return listing;
  }
}
