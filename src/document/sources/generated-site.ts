import { dirname, join, posix, relative, resolve } from 'node:path';
import { isInside, relativePath, statOf } from '../../disk/paths.js';
import type { FoundLink } from '../../lint/links/found-link.js';
import { decodeLeniently } from '../../uri/percent.js';
import type { Flavor } from '../extract/markdown/flavor.js';
import type { GitIgnore } from '../load/git-ignore.js';
import { filesIn, kindOfFile } from '../load/walk.js';
import { FrontMatter } from './front-matter.js';
import type { Mount, Published, SiteFolder, SiteRules } from './generators/generator.js';
import type { Listings } from './listings.js';
import { fileAt, unchecked, type Lookup } from './lookup.js';
import { PageNames } from './page-names.js';
import { redirectedIn } from './redirect-files.js';
import { patternMatcher, Routes } from './routes.js';

const BUILT_BY_ALL = ['/sitemap.xml', '/robots.txt', '/404.html'];
/** Matches the names of plugins that write whole sections, such as an API reference. */
const WRITES_SECTIONS =
  /typedoc|openapi|redocusaurus|gen-files|api-?doc|auto-?api|autodoc2|autosummary|api-autonav|starlight-blog/i;

/** A file in one of a site's mounted folders. */
interface Source extends Partial<Published> {
  mount: Mount;
}

export interface Tree {
  listings: Listings;
  gitIgnore: GitIgnore;
  /** The top of the repository. */
  top: string;
}

/** A site whose generator is known. It finds the target of a link as the build would. */
export class GeneratedSite {
  readonly folder: string;
  readonly flavor: Flavor;
  readonly #rules: SiteRules;
  readonly #tree: Tree;
  readonly #writesSections: boolean;
  readonly #sources = new Map<string, Source>();
  readonly #routes = new Routes();
  readonly #names = new PageNames();
  readonly #isRedirected: (address: string) => boolean;
  readonly #isBuilt: (address: string) => boolean;

  constructor({ path, config }: SiteFolder, rules: SiteRules, tree: Tree) {
    this.folder = path;
    this.flavor = { fragments: 'exact', ...rules.flavor };
    this.#rules = rules;
    this.#tree = tree;
    this.#writesSections = WRITES_SECTIONS.test(config);
    const built = [...BUILT_BY_ALL, ...(rules.built ?? [])];
    for (const mount of rules.mounts) built.push(...this.#addFilesOf(mount));
    const others = [
      ...[...this.#sources].flatMap(([file, { aliases = [] }]) =>
        aliases.map((address) => ({ address, file })),
      ),
      ...[...(rules.addresses ?? []), ...[...new Set([path, tree.top])].flatMap(redirectedIn)].map(
        (address) => ({
          address: decodeLeniently(address),
        }),
      ),
    ];
    for (const route of others) if (!route.address.includes('*')) this.#routes.add(route);
    this.#isRedirected = patternMatcher(
      others.map(({ address }) => address).filter((one) => one.includes('*')),
    );
    this.#isBuilt = patternMatcher(built);
  }

  /** Whether the generator turns this file into a page, or into a part of one. */
  renders(file: string): boolean {
    const source = this.#sources.get(file);
    return source !== undefined && !source.isCopied && kindOfFile(file) === 'markdown';
  }

  /** Whether a file has no address of its own, so that its links end up on pages that are not known. */
  isPart(file: string): boolean {
    return !this.#addressOf(file);
  }

  /** `path` is the decoded path of a link in `file`. */
  find(file: string, path: string, link: FoundLink): Lookup {
    const { namesFile, rewrite, findsByName, isPortable } = this.#rules;
    const mount = this.#sources.get(file)?.mount;
    const root = resolve(this.folder, mount?.folder ?? '.');
    const byName = (): Lookup | undefined => this.#published(this.#names.find(root, file, path), file);
    if (link.tag === 'page')
      return byName() ?? this.#missingFile(join(path.startsWith('/') ? root : dirname(file), path));
    if (link.tag === 'file')
      return fileAt(this.#tree.listings.fileIn(root, path)) ?? this.#missingFile(join(root, path));
    if (link.tag === 'route') return this.#findAddress(file, path);

    if (this.#rules.keywords?.includes(path)) return unchecked('template');

    const isPath = namesFile?.(path, link) === true;
    const asFile = isPath
      ? (this.#findFile(file, path, mount) ?? (findsByName ? byName() : undefined))
      : undefined;
    if (asFile) return asFile;
    if (isPath && this.flavor.isLabel?.(path)) return { kind: 'exists' };
    if (/^[@~$]/.test(path)) return unchecked('alias');
    const url = link.attribute === 'markdown' ? (rewrite?.(path) ?? path) : path;
    if (url.startsWith('/')) return this.findFromRoot(file, url);

    const own = this.#addressOf(file);
    if (own === undefined && !(isPath && path.startsWith('.') && /\.\w+$/.test(path)))
      return unchecked('part_of_pages');
    const isRawHtml = link.attribute !== 'markdown' && /^[a-z]/.test(link.element);
    const from =
      isRawHtml && this.#sources.get(file)?.gainsSlash ? `${own}/` : (own ?? '/').replace(/[^/]*$/, '');
    const found = this.#findAddress(file, posix.join(from, url.replace(/(?<=^|\/)\.\.?$/, '$&/')));
    if (found.kind !== 'missing-route') return found;
    if (isPortable && posix.join(`.${from}`, url).startsWith('..')) return unchecked('outside_site');
    const meant = join(dirname(file), path);
    if (isPath && this.#isBuilt(`/${relativePath(root, meant)}`)) return unchecked('made_by_build');
    return isPath && /\.(?!html$)\w+$/.test(path) ? this.#missingFile(meant) : found;
  }

  /** Finds a link from the root, which may or must have the site's base path. */
  findFromRoot(file: string, url: string): Lookup {
    const { base = '/', addsBase } = this.#rules;
    const hasBase = `${url}/`.startsWith(base);
    const below = hasBase ? this.#findAddress(file, url.slice(base.length - 1) || '/') : undefined;
    if (below && (below.kind !== 'missing-route' || !addsBase || base === '/')) return this.#withBase(below);
    const found = this.#findAddress(file, url);
    if (addsBase) return found;
    const exists = found.kind === 'file' || found.kind === 'exists';
    return exists ? { kind: 'lacks-base', address: base + url.slice(1) } : unchecked('outside_site');
  }

  #withBase(found: Lookup): Lookup {
    const { base = '/' } = this.#rules;
    return found.kind === 'missing-route' && found.existsAs
      ? { ...found, existsAs: base + found.existsAs.slice(1) }
      : found;
  }

  #findAddress(file: string, address: string): Lookup {
    const routes = this.#routes;
    const { mount, isDraft } = this.#sources.get(file) ?? {};
    const route = [`${mount?.prefix ?? ''}${address}`, address, this.#rules.fallback?.(address) ?? address]
      .map((one) => routes.find(one || '/'))
      .find((one) => one && (isDraft || !one.isDraft));
    if (route) return fileAt(route.file) ?? { kind: 'exists' };
    if (this.#isRedirected(address)) return { kind: 'exists' };
    const folder = routes.missingFolderOf(address);
    const isPage = !/\.(?!html$)[a-z]\w*$/i.test(address);
    const mayBeBuilt = isPage && folder !== undefined && !routes.hasPageNamedLike(address);
    const isInSection = mayBeBuilt && address.length > folder.length;
    if (this.#isBuilt(address) || (isInSection && this.#writesSections) || this.#isIgnoredAddress(address))
      return unchecked('made_by_build');
    return {
      kind: 'missing-route',
      address,
      existsAs: routes.otherSpellingOf(address),
      folder,
      mayBeBuilt,
      isUnpublished: routes.find(address) !== undefined,
    };
  }

  /** Whether git ignores the source that an address would have. Such sources are written by the build. */
  #isIgnoredAddress(address: string): boolean {
    const tails = [address, address.replace(/^\/[^/]+/, '')].filter((tail) => tail.length > 1);
    return this.#rules.mounts.some(({ folder }) =>
      tails.some((tail) => {
        const path = join(this.folder, folder, tail);
        return [path, `${path.replace(/(?:\.html|[\\/])$/, '')}.md`].some((one) =>
          this.#tree.gitIgnore.ignores(one, resolve(this.folder, folder)),
        );
      }),
    );
  }

  #findFile(file: string, path: string, mount: Mount | undefined): Lookup | undefined {
    const [root, originals] = [mount?.folder ?? '.', mount?.originals].map(
      (folder) => folder && resolve(this.folder, folder),
    );
    const near = [
      dirname(file),
      ...(root && originals ? [join(originals, relative(root, dirname(file)))] : []),
    ];
    const far = [root, originals, this.folder].filter((folder) => folder !== undefined);
    const { searchesRoots } = this.#rules;
    const starts =
      path.startsWith('/') || path.startsWith('@site/')
        ? far
        : path.startsWith('.') || !searchesRoots
          ? near
          : [...near, ...far];
    const found = starts
      .map((start) => this.#tree.listings.fileIn(start, path.replace(/^@site\//, '')))
      .find(Boolean);
    return this.#published(found, file);
  }

  /** Returns a file if a link to it works in the public site. A link to a draft does not, nor one to a file outside. */
  #published(found: string | undefined, from: string): Lookup | undefined {
    if (found === undefined) return undefined;
    const { address, isDraft } = this.#sources.get(found) ?? {};
    const isBundled = this.#rules.bundlesFiles && kindOfFile(found) !== 'markdown';
    return isBundled || (address && (!isDraft || this.#sources.get(from)?.isDraft))
      ? fileAt(found)
      : undefined;
  }

  #missingFile(path: string): Lookup {
    // The file may exist and have no page, as a draft does. Its own URL in the graph then stands for the file.
    if (statOf(path))
      return {
        kind: 'missing-route',
        address: `/${relativePath(this.#tree.top, path)}`,
        mayBeBuilt: false,
        isUnpublished: true,
      };
    const isInSection = this.#writesSections && !statOf(dirname(path));
    return isInSection || this.#tree.gitIgnore.ignores(path, this.#tree.top)
      ? unchecked('made_by_build')
      : { kind: 'missing-file', path };
  }

  #addressOf(file: string): string | undefined {
    return this.#sources.get(file)?.address;
  }

  /** Adds a folder's files to the routes. Returns the patterns of the pages that only the build can list. */
  #addFilesOf(mount: Mount): string[] {
    const root = resolve(this.folder, mount.folder);
    const patterns: string[] = [];
    for (const { path: file, failure } of isInside(root, this.#tree.top) || root === this.#tree.top
      ? filesIn(root)
      : []) {
      if (failure || this.#sources.has(file)) continue;
      const path = relativePath(root, file);
      const published = mount.publish(path, new FrontMatter(file));
      this.#sources.set(file, { ...published, mount });
      this.#names.add(root, file, path);
      if (published?.address.includes('*')) patterns.push(published.address);
      else if (published)
        this.#routes.add({ ...published, file }, published.address.endsWith(`/${posix.basename(path)}`));
    }
    return patterns;
  }
}
