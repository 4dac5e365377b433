import { posix } from 'node:path';
import type { FoundLink } from '../../../lint/links/found-link.js';
import { globMatcher } from '../../../uri/glob.js';
import type { Flavor } from '../../extract/markdown/flavor.js';
import type { FrontMatter } from '../front-matter.js';

/** Where a source file appears in the built site. Addresses are decoded paths that start with a slash. */
export interface Published {
  /** An address with a `*` stands for pages that only the build can list. */
  address: string;
  /** A server shows the page at its address with a slash added, which changes where links in raw HTML lead. */
  gainsSlash?: boolean;
  /** Further addresses that lead to the same page. */
  aliases?: string[];
  /** The page is left out of the public site. */
  isDraft?: boolean;
  /** The file is published as it is, or may be, so it is read by GitHub's rules. */
  isCopied?: boolean;
}

/** A folder whose files the generator publishes. */
export interface Mount {
  /** The path from the site's folder. */
  folder: string;
  /** `path` leads from the folder to a file. Returns undefined for a file with no address, such as a part of pages. */
  publish: (path: string, front: FrontMatter) => Published | undefined;
  /** What the generator puts before links from the root in this folder, such as `/fr`. */
  prefix?: string;
  /** For translations, the folder of the originals. A link to a file that is not translated finds its original. */
  originals?: string;
}

/** How one site turns its sources into pages, according to its generator and its config. */
export interface SiteRules {
  mounts: Mount[];
  flavor: Flavor;
  /** The path at which the site is published, with a slash at both ends. */
  base?: string;
  /** The generator puts the base before links from the root, so they need not have it. */
  addsBase?: boolean;
  /** The site may be published in any folder, so a link that climbs out of it may well work. */
  isPortable?: boolean;
  /** Addresses that exist without a source file, such as those that the config redirects. A `*` matches any text. */
  addresses?: string[];
  /** Addresses that the build may make, such as the pages of tags. A `*` matches any text. */
  built?: string[];
  /** Whether the generator takes a link for the path of a source file. Other links are URLs of the built site. */
  namesFile?: (path: string, link: FoundLink) => boolean;
  /** Destinations that the site's own templates replace with something else. */
  keywords?: string[];
  /** A link that names a file may also start from the content folder or from the site's folder. */
  searchesRoots?: boolean;
  /** The generator copies an image or a download into the site from wherever it lies. */
  bundlesFiles?: boolean;
  /** A link finds a page by its path without the extension, or by its name alone. */
  findsByName?: boolean;
  /** Returns the URL that the generator writes for the path of a Markdown link. */
  rewrite?: (path: string) => string;
  /** Returns the address whose page the generator shows where a translation is missing. */
  fallback?: (address: string) => string;
}

export interface SiteFolder {
  path: string;
  /** The name and the text of the config file that identified the generator. */
  configName: string;
  config: string;
}

export interface Generator {
  /** The paths of the config files that identify the generator, from the site's folder. */
  configs: string[];
  /** Throws `UnknownRoutes` if the routes cannot be known without running the build. */
  rulesOf: (site: SiteFolder) => SiteRules;
}

export class UnknownRoutes extends Error {}

export function withExtensions(name: string, extensions: string): string[] {
  return extensions.split(' ').map((extension) => `${name}.${extension}`);
}

export function copied(folder: string, prefix = ''): Mount {
  return { folder, publish: (path) => ({ address: `${prefix}/${path}`, isCopied: true }) };
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[\w-]+$/, '');
}

/** Returns the path of a site's URL, or a path itself, with a slash at both ends. */
export function baseOf(url = '/'): string {
  return `/${url.replace(/^(?:\w+:)?\/\/[^/]*/, '')}/`.replace(/\/(?:\.?\/)+/g, '/');
}

/** Returns patterns for the later pages of any list, such as `/blog/page/2`. `before` is what precedes the number. */
export function laterPages(before: string): string[] {
  return Array.from('123456789', (digit) => `*${before}${digit}*`);
}

/** Returns a test for whether one of the globs matches a file's path from its content folder. */
export function fileMatcher(globs: string[]): (path: string) => boolean {
  const matchers = globs.map((glob) => globMatcher(posix.join('/', glob)));
  return (path) => matchers.some((matches) => matches(`/${path}`));
}

/** Whether a file is a part of other pages, or lies in a folder of such parts. */
export function isUnderscored(path: string): boolean {
  return /(?:^|\/)_/.test(path);
}

/** Returns the address of a page that is written in code. A name in brackets, as in `[slug].astro`, matches any name. */
export function addressOfCode(path: string): string {
  return `/${withoutExtension(path)}`.replace(/\/index$/, '/').replace(/\[[^/]*\]/g, '*');
}
