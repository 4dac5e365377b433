// Looks links up where the generator is not known, by what the usual generators do.
import { basename, dirname, extname, join, posix } from 'node:path';
import { isInside } from '../../disk/paths.js';
import type { Slot } from '../../lint/links/found-link.js';
import { vitepressSlug } from '../../uri/heading-slug.js';
import type { Flavor } from '../extract/markdown/flavor.js';
import { kindOfFile } from '../load/walk.js';
import type { Tree } from './generated-site.js';
import { GITHUB, githubIds, numbered } from './heading-ids.js';
import { fileAt, unchecked, type Lookup } from './lookup.js';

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
/** A path that starts with one of these characters is a bundler's alias. */
const ALIAS = /^[@~$]/;

/** Accepts the ids that GitHub and the usual generators give a heading. Several keep only its words. */
export const ANY_GENERATOR: Flavor = {
  ...GITHUB,
  headingIds(headings) {
    const texts = headings.filter(({ level }) => level > 0).map(({ text }) => text);
    const words = texts.map(
      (text) =>
        text
          .toLowerCase()
          .replace(/['’]/g, '')
          .match(/[\p{L}\d_]+/gu) ?? [],
    );
    return [
      ...githubIds(texts),
      ...numbered(texts.map(vitepressSlug)),
      ...numbered(words.map((all) => all.join('-'))),
    ];
  },
};

function foldersAbove(file: string, top: string): string[] {
  const folders = [dirname(file)];
  for (let folder = dirname(file); isInside(folder, top); folders.push(folder)) folder = dirname(folder);
  return folders;
}

/** A link from the root that finds nothing is left unchecked, since plugins make routes. That is not so for `/page.md`. */
export function guessFromRoot({ listings, top }: Tree, file: string, path: string): Lookup {
  // The path `/` matches in every folder, and the nearest folder need not be the root of the site.
  for (const folder of path === '/' ? [] : foldersAbove(file, top))
    for (const published of PUBLISHED) {
      const found = fileAt(listings.find(folder, posix.join(`./${published}`, path)));
      if (found) return found;
    }
  return kindOfFile(path) === 'markdown'
    ? { kind: 'missing-file', path: join(top, path) }
    : unchecked('unknown_routes');
}

function mayBePackage({ listings, top }: Tree, file: string, path: string, { attribute }: Slot): boolean {
  const [name = ''] = path.split('/');
  const isInstalled = (folder: string): boolean => listings.has(join(folder, 'node_modules'), name);
  return (
    ALIAS.test(name) ||
    (!name.startsWith('.') &&
      (attribute === '@import' || (attribute === 'url()' && foldersAbove(file, top).some(isInstalled))))
  );
}

/**
 * A generator publishes `a.md` at `a/`, one level deeper, so a relative link may have one `../` more than the sources
 * need. That does not apply to a link that names a source file.
 */
export function guessBeside(tree: Tree, file: string, path: string, link: Slot): Lookup {
  const isOfPublishedPage =
    kindOfFile(file) === 'markdown' &&
    !/^(?:_?index|readme)\./i.test(basename(file)) &&
    (link.attribute === 'markdown'
      ? extname(path.replace(/\/$/, '.')).length < 2
      : kindOfFile(path) !== 'markdown');
  const paths = isOfPublishedPage && path.startsWith('../') ? [path, path.slice(3)] : [path];
  const found = fileAt(paths.map((one) => tree.listings.find(dirname(file), one)).find(Boolean));
  if (found) return found;
  return mayBePackage(tree, file, path, link)
    ? unchecked('alias')
    : { kind: 'missing-file', path: join(dirname(file), path) };
}
