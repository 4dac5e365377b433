import { dirname, join, relative, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Options } from '../../config/options.js';
import { isInside, realPathOf, statOf } from '../../disk/paths.js';
import type { FoundLink } from '../../lint/links/found-link.js';
import { decodeLeniently } from '../../uri/percent.js';
import { pathOf, type ResolvedUrl } from '../../uri/resolve.js';
import type { Flavor } from '../extract/markdown/flavor.js';
import type { Folders } from '../load/folder.js';
import { GitIgnore } from '../load/git-ignore.js';
import { kindOfFile } from '../load/walk.js';
import type { FileTask, SourceTarget } from '../task.js';
import { GeneratedSite, type Tree } from './generated-site.js';
import { ANY_GENERATOR, guessBeside, guessFromRoot } from './guessed-links.js';
import { GITHUB } from './heading-ids.js';
import { Listings } from './listings.js';
import { fileAt, unchecked, type Lookup } from './lookup.js';
import { Sites, type Builder } from './sites.js';
import { ON_GITHUB, targetOf, uncheckedTarget } from './targets.js';

/** The files in these folders become parts of other pages. */
const OF_LAYOUTS = /(?:^|[\\/])_?(?:layouts|includes|partials|templates|overrides|themes?)[\\/]/;

/** Returns where a link leads, or undefined if there is nothing to check. `resolved` is the link as a browser reads it. */
export type SourceFinder = (
  reference: string,
  resolved: ResolvedUrl,
  link: FoundLink,
) => SourceTarget | undefined;

/** One file of a site's sources. */
export interface SourceFile {
  /** The file is a part of other pages, so it does not show all the ids around its links. */
  isPart: boolean;
  flavor: Flavor;
  find: SourceFinder;
}

interface Repository extends Tree {
  sites: Sites;
  /** The top was found by its `.git`, so a link that climbs above it leaves the repository. */
  isGit: boolean;
}

/** Finds the files behind links as GitHub or a site's generator does, without running a generator. */
export class Sources {
  readonly #folders: Folders;
  readonly #options: Options;
  readonly #listings = new Listings();
  readonly #gitIgnore = new GitIgnore();
  readonly #repositories = new Map<string, Repository>();

  constructor(folders: Folders, options: Options) {
    this.#folders = folders;
    this.#options = options;
  }

  fileAt({ path, url }: Pick<FileTask, 'path' | 'url'>): SourceFile {
    const file = resolve(path);
    const [root = '', address = ''] = [...this.#folders.roots].find(([, own]) => url.startsWith(own)) ?? [];
    const repository = this.#repositoryOf(file, root);
    const builder = repository.sites.builderOf(file);
    const site =
      builder instanceof GeneratedSite && builder.renders(file) && !url.endsWith(ON_GITHUB)
        ? builder
        : undefined;
    const isLayout = kindOfFile(file) === 'html' && OF_LAYOUTS.test(relative(repository.top, file));
    // MDX, HTML and CSS need a build, and so does a folder that has an address.
    const isOnGitHub = builder !== 'unknown' && /\.(?:md|markdown)$/i.test(file) && !this.#options.base_url;

    const lookUp = (reference: string, resolved: ResolvedUrl, link: FoundLink): Lookup => {
      const [whole, mount] = [pathOf(resolved), pathOf(address)];
      const namesHost = /^(?:[a-z]+:|\/\/)/i.test(reference);
      const written = decodeLeniently(
        namesHost ? whole : reference.replace(/\?.*/s, '').replaceAll('\\', '/'),
      );
      if (site) return site.find(file, written, link);
      const isRooted = written.startsWith('/');
      const rooted = written.startsWith(mount) ? written.slice(mount.length - 1) : written;
      const own = isOnGitHub
        ? this.#findOnGitHub(repository, root, file, written)
        : isRooted
          ? guessFromRoot(repository, file, rooted)
          : guessBeside(repository, file, written, link);
      if (own.kind === 'file') return own;
      if (isLayout && !isRooted) return unchecked('part_of_pages');
      if (own.kind === 'missing-file' && repository.isGit && !isInside(own.path, repository.top))
        return unchecked('outside_repository');
      if (own.kind === 'missing-file' && repository.gitIgnore.ignores(own.path, repository.top))
        return unchecked('made_by_build');
      return asInSite(builder, file, written, link, own);
    };
    const find: SourceFinder = (reference, resolved, link) => {
      if (link.isTemplate && !link.tag) return uncheckedTarget('template');
      if (/^(?:\?|$)/.test(reference)) return { url };
      // Without --source, Markdown may lie in a built site and link to its pages.
      if (!this.#options.source && !site && !link.tag && this.#isBuiltFile(reference, resolved))
        return { url: resolved };
      const found = lookUp(reference, resolved, link);
      // The file that holds the link is read on GitHub, which gives the target's headings its own ids.
      const isForGitHub =
        !site &&
        isOnGitHub &&
        found.kind === 'file' &&
        !reference.startsWith('/') &&
        this.#isRendered(repository, found.path);
      const siteId = builder instanceof GeneratedSite ? crc32(relative(repository.top, builder.folder)) : 0;
      return targetOf(found, { folders: this.#folders, root, siteId, isForGitHub });
    };
    const flavor = site?.flavor ?? (isOnGitHub || url.endsWith(ON_GITHUB) ? GITHUB : ANY_GENERATOR);
    const linkTags = builder instanceof GeneratedSite ? builder.flavor.linkTags : undefined;
    return { isPart: site ? site.isPart(file) : isLayout, flavor: { ...flavor, linkTags }, find };
  }

  flavorOf(path: string): Flavor {
    const roots = [...this.#folders.roots.keys()];
    const root = roots.find((folder) => isInside(path, folder)) ?? roots[0] ?? '';
    return this.fileAt({ path, url: this.#folders.urlOf(root, path) }).flavor;
  }

  #isBuiltFile(reference: string, resolved: ResolvedUrl): boolean {
    const file = this.#folders.fileAt(resolved);
    // A URL cannot climb above its root, so a link that tries may resolve to another file of the same name.
    return (
      Boolean(file) &&
      (!reference.startsWith('..') || /\.html?$/.test(file ?? '')) &&
      kindOfFile(file ?? '') !== 'markdown'
    );
  }

  #isRendered({ sites }: Repository, file: string): boolean {
    const builder = kindOfFile(file) === 'markdown' ? sites.builderOf(file) : undefined;
    return builder instanceof GeneratedSite && builder.renders(file);
  }

  /** GitHub wants a file's exact name. In a symbolic link it shows only the target's path, so links start from there. */
  #findOnGitHub({ listings, top, isGit }: Repository, root: string, file: string, path: string): Lookup {
    const starts = path.startsWith('/')
      ? [top, ...(isGit ? [] : [root])]
      : [dirname(file), dirname(realPathOf(file))];
    const found = starts.map((start) => listings.exact(start, path)).find(Boolean);
    const index = found && statOf(found)?.isDirectory() ? listings.indexOf(found) : undefined;
    return (
      fileAt(index ?? found) ?? {
        kind: 'missing-file',
        path: join(starts[isGit || !path.startsWith('/') ? 0 : 1] ?? top, path),
      }
    );
  }

  /** Without a `.git` above a file, the top is the working folder, or else the parent of the folder that was named. */
  #repositoryOf(file: string, root: string): Repository {
    let git: string | undefined = dirname(file);
    while (git !== undefined && !this.#listings.has(git, '.git'))
      git = dirname(git) === git ? undefined : dirname(git);
    const top = git ?? (isInside(file, '.') && !isInside('.', root) ? resolve('.') : dirname(root));
    let repository = this.#repositories.get(top);
    if (!repository) {
      const tree = { listings: this.#listings, gitIgnore: this.#gitIgnore, top };
      this.#repositories.set(
        top,
        (repository = { ...tree, sites: new Sites(tree), isGit: git !== undefined }),
      );
    }
    return repository;
  }
}

/**
 * A file in a site's folder that the generator does not render, such as a layout, may still link to the site's pages.
 * `own` is what the file's own rules found.
 */
function asInSite(builder: Builder, file: string, path: string, link: FoundLink, own: Lookup): Lookup {
  if (!(builder instanceof GeneratedSite)) return own;
  if (link.tag ?? (own.kind === 'unchecked' && own.reason === 'unknown_routes'))
    return builder.find(file, path, link);
  // A stylesheet may be bundled into one that lies in any other folder.
  const paths = kindOfFile(file) === 'css' ? [path, path.replace(/^(?:\.\.\/)+/, '/')] : [path];
  const found = paths.map((one) => builder.find(file, one, link));
  return found.find(({ kind }) => kind === 'file' || kind === 'exists') ?? own;
}
