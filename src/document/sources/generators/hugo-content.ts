import { join, posix, relative } from 'node:path';
import { statOf } from '../../../disk/paths.js';
import { unaccented } from '../../../strings.js';
import { filesAndFoldersIn, filesIn } from '../../load/walk.js';
import { FrontMatter, type Data } from '../front-matter.js';
import { withoutExtension, type Mount, type Published } from './generator.js';
import { permalink } from './permalinks.js';

const PAGE = /\.(?:md|markdown|html|adoc|org|rst|pandoc|pdc)$/;

/** Returns whether the settings say that a page is rendered, or undefined if they do not say. */
function isRendered(front: Pick<Data, 'at'>): boolean | undefined {
  const render = front.at('build', 'render').value ?? front.at('_build', 'render').value;
  if (front.at('headless').value === true) return false;
  return render === undefined ? undefined : render !== 'never' && render !== false;
}

/** One content folder of a Hugo site. */
export class HugoContent implements Mount {
  readonly folder: string;
  readonly prefix: string;
  readonly #root: string;
  readonly #below: string;
  readonly #config: Data;
  readonly #languages: string[];
  /** For each folder, the name and the front matter of its `index` or `_index` page. */
  readonly #indexes = new Map<string, [name: string, FrontMatter] | undefined>();

  constructor(site: string, mount: { folder: string; below: string; language?: string }, config: Data) {
    this.folder = mount.folder;
    this.#root = join(site, mount.folder);
    this.#below = mount.below;
    this.#config = config;
    this.#languages = config.at('languages').entries.map(([name]) => name.toLowerCase());
    this.prefix = this.#prefixOf(mount.language);
  }

  publish = (path: string, front: FrontMatter): Published | undefined => {
    const folders = path.split('/').map((_name, index, names) => names.slice(0, index).join('/'));
    const indexes = folders.map((folder) => [folder, ...(this.#indexIn(folder) ?? [])] as const);
    // The other files of a page's own folder, which Hugo calls a leaf bundle, are published below that page.
    const [bundle, name, bundleFront] =
      indexes.find(([folder, index]) => folder && index?.startsWith('index.')) ?? [];
    const isIndex = /^index\./.test(posix.basename(path)) && posix.dirname(path) === bundle;
    if (!PAGE.test(path)) {
      const page = bundleFront && this.#addressOf(`${bundle}/${name}`, bundleFront);
      const folder = this.#urlized(posix.join('/', this.#below, posix.dirname(path)));
      const address = page
        ? page + path.slice(`${bundle}/`.length)
        : posix.join(folder, posix.basename(path));
      return {
        address,
        aliases: page ? [] : [posix.join(this.prefix || '/', this.#below, path)],
        isCopied: true,
      };
    }
    const cascades = indexes.flatMap(([, , index]) => index?.at('cascade').items ?? []);
    const nearest = [...cascades, front].map(isRendered).findLast((setting) => setting !== undefined);
    if ((bundle !== undefined && !isIndex) || nearest === false) return undefined;
    const address = this.#addressOf(path, front);
    const aliases = front.at('aliases').texts.map((alias) => posix.resolve(address, '..', alias));
    return {
      address,
      aliases: [...aliases, ...aliases.map((alias) => this.prefix + alias)],
      isDraft: front.at('draft').value === true || Date.parse(front.at('expirydate').text ?? '') < Date.now(),
    };
  };

  /** Returns the addresses of the top folders, each of which gets a list page. */
  sections(): string[] {
    const names = this.#below
      ? [this.#below]
      : filesAndFoldersIn(this.#root).filter((name) => this.#isSection(name));
    const prefixes = [this.prefix, ...this.#languages.map((language) => this.#prefixOf(language))];
    const addressOf = (name: string): string =>
      permalink(this.#config.at('permalinks', 'section', name).text ?? name, undefined, {
        section: name,
        sections: name,
        slug: name,
        title: name,
      });
    return names.flatMap((name) =>
      prefixes.map((prefix) => this.#urlized(posix.join('/', prefix, addressOf(name), '/'))),
    );
  }

  /** Returns patterns for the folders whose pages a content adapter makes. */
  adapted(): string[] {
    return [...filesIn(this.#root)]
      .filter(({ path }) => /_content\.(?:\w+\.)?gotmpl$/.test(path))
      .map(
        ({ path }) => this.#urlized(posix.join('/', this.prefix, relative(this.#root, path), '../')) + '*',
      );
  }

  #isSection(name: string): boolean {
    return (
      statOf(join(this.#root, name))?.isDirectory() === true && !this.#indexIn(name)?.[0].startsWith('index.')
    );
  }

  #addressOf(file: string, front: FrontMatter): string {
    const suffix = /\.([\w-]+)$/.exec(withoutExtension(file))?.[1]?.toLowerCase() ?? '';
    const hasLanguage = this.#languages.includes(suffix);
    const prefix = hasLanguage ? this.#prefixOf(suffix) : this.prefix;
    const url = front.at('url').text;
    if (url)
      return posix.join('/', url.startsWith('/') ? '' : prefix, url.replace(/(?<=^|\/)[^/.]+$/, '$&/'));

    const names = posix
      .join(this.#below, withoutExtension(hasLanguage ? withoutExtension(file) : file))
      .split('/');
    const isList = names.at(-1) === '_index';
    if (isList || names.at(-1) === 'index') names.pop();
    const [section = ''] = names;
    const name = (isList ? undefined : names.pop()) ?? '';
    const takesDateFromName = this.#config.at('frontmatter', 'date').texts.includes(':filename');
    const [, dateInName, slugInName] =
      (takesDateFromName && /^(\d{4}-\d\d-\d\d)[-_ ]?(.+)?/.exec(name)) || [];
    const slug = isList ? undefined : (front.at('slug').text ?? slugInName);
    const permalinks = this.#config.at('permalinks');
    const ofSection = permalinks.at(names.length > 0 ? section : '/').text;
    const pattern =
      permalinks.at(isList ? 'section' : 'page', section).text ?? (isList ? undefined : ofSection);
    if (!pattern) {
      const path = this.#urlized(posix.join('/', prefix, ...names, slug ?? name, '/'));
      return this.#config.at('uglyURLs').value === true && !isList ? path.replace(/\/$/, '.html') : path;
    }
    const title = front.at('title').text ?? name;
    const values = {
      ...{ section, sections: names.join('/'), title, slug: slug ?? title },
      ...{
        filename: name,
        contentbasename: name,
        slugorfilename: slug ?? name,
        slugorcontentbasename: slug ?? name,
      },
    };
    return this.#urlized(
      permalink(`${prefix}/${pattern}/`, dateInName ?? front.at('date').text, values).replace(
        /\.html\/$/,
        '.html',
      ),
    );
  }

  #prefixOf(language: string | undefined): string {
    const main = (this.#config.at('defaultContentLanguage').text ?? 'en').toLowerCase();
    const own = language?.toLowerCase() ?? main;
    return own !== main || this.#config.at('defaultContentLanguageInSubdir').value === true ? `/${own}` : '';
  }

  #urlized(path: string): string {
    const plain = this.#config.at('removePathAccents').value === true ? unaccented(path) : path;
    const clean = plain.replace(/[^\p{L}\p{M}\p{N}\s/._+~@#*-]/gu, '').replace(/\s+-*|-\s+/g, '-');
    return this.#config.at('disablePathToLower').value === true ? clean : clean.toLowerCase();
  }

  #indexIn(folder: string): [name: string, FrontMatter] | undefined {
    if (!this.#indexes.has(folder)) {
      const names = filesAndFoldersIn(join(this.#root, folder)).filter(
        (name) => /^_?index\./.test(name) && PAGE.test(name),
      );
      const [name] = names.sort((a, b) => a.length - b.length);
      this.#indexes.set(folder, name ? [name, new FrontMatter(join(this.#root, folder, name))] : undefined);
    }
    return this.#indexes.get(folder);
  }
}
