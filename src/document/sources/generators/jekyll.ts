import { join, posix } from 'node:path';
import { statOf } from '../../../disk/paths.js';
import type { Flavor } from '../../extract/markdown/flavor.js';
import { Data, textOf, type FrontMatter } from '../front-matter.js';
import { githubIds, needsId } from '../heading-ids.js';
import {
  baseOf,
  isUnderscored,
  laterPages,
  UnknownRoutes,
  withoutExtension,
  type Generator,
  type Published,
} from './generator.js';
import { permalink } from './permalinks.js';

const PAGE = /\.(?:md|markdown|html?)$/;
const POST = /^(?:(.*)\/)?_posts\/(?:.*\/)?(\d{4}-\d\d?-\d\d?)-([^/]*)\.\w+$/;
const STYLES: Record<string, string> = {
  date: '/:categories/:year/:month/:day/:title:output_ext',
  pretty: '/:categories/:year/:month/:day/:title/',
  ordinal: '/:categories/:year/:y_day/:title:output_ext',
  none: '/:categories/:title:output_ext',
};
const BASE = String.raw`(?:\{\{-?\s*site\.(?:baseurl|url)\s*-?\}\})`;

const flavor: Flavor = {
  headingIds: (headings) => githubIds(headings.filter(needsId).map(({ text }) => text)),
  linkTags: [
    [
      new RegExp(String.raw`^${BASE}*\/?\{%-?\s*link\s+\/?(?<path>[^{}]+?)\s*-?%\}(?<rest>#.*)?$`, 'ds'),
      'file',
    ],
    [
      new RegExp(String.raw`^${BASE}*\/?\{%-?\s*post_url\s+(?<path>[^{}\s]+)\s*-?%\}(?<rest>#.*)?$`, 'ds'),
      'page',
    ],
    [new RegExp(String.raw`^${BASE}+(?<path>\/[^{}]*)$`, 'ds'), 'route'],
    [
      /^\{\{-?\s*(["'])(?<path>\/[^"'{}]*)\1\s*\|\s*(?:relative_url|absolute_url|prepend: *site\.baseurl)\s*-?\}\}(?<rest>#.*)?$/ds,
      'route',
    ],
  ],
};

function slugified(text: string): string {
  return (text.match(/[\p{L}\p{M}\d._~!$&'()+,;=@]+/gu) ?? []).join('-');
}

/** The routes of one Jekyll site. */
class JekyllSite {
  readonly #config: Data;
  readonly #style: string;

  constructor(config: Data) {
    this.#config = config;
    const style = config.at('permalink').text ?? 'date';
    this.#style = STYLES[style] ?? style;
  }

  publish(file: string, front: FrontMatter): Published | undefined {
    const folder = this.#config.at('collections_dir').text;
    const path = folder && file.startsWith(`${folder}/_`) ? file.slice(folder.length + 1) : file;
    const [, name = '', inCollection = path] = /^_([^/]+)\/(.*)/.exec(path) ?? [];
    const collection = POST.test(path) ? 'posts' : name;
    const isIncluded = this.#config.at('include').texts.some((start) => path.startsWith(start));
    const isOutput =
      collection === 'posts' || this.#config.at('collections', collection, 'output').value === true;
    if (!isOutput && !isIncluded && isUnderscored(path)) return undefined;
    const own = isOutput ? inCollection : path;
    if (!PAGE.test(path) || !(front.exists || collection === 'posts')) {
      const address = `/${isOutput ? `${collection}/` : ''}${own.replace(/\.s[ac]ss$/, '.css')}`;
      // GitHub Pages builds Markdown without front matter too, and shows a README as its folder's index.
      const asPage = address.replace(/\.(?:md|markdown)$/, '.html');
      return { address: asPage, aliases: [address, asPage.replace(/README\.html$/i, '')], isCopied: true };
    }
    const address = this.#addressOf(path, own, isOutput ? collection : 'pages', front);
    const withFile = (route: string): string[] =>
      /\/[^/.]+$/.test(route) ? [route, `${route}.html`] : [route];
    return {
      address,
      aliases: [address, ...front.at('redirect_from').texts].flatMap((route) =>
        withFile(posix.join('/', route)),
      ),
      isDraft: front.at('published').value === false,
    };
  }

  #addressOf(path: string, own: string, type: string, front: FrontMatter): string {
    const [, folders = '', date, title] = POST.exec(path) ?? [];
    const name = title ?? posix.basename(withoutExtension(own));
    const categories = [
      ...folders.split('/'),
      ...front.at('category').texts,
      ...front.at('categories').texts,
    ];
    const ending = this.#style.endsWith('/') ? '/' : this.#style.endsWith(':output_ext') ? '.html' : '';
    const usual = { posts: this.#style, pages: name === 'index' ? '/:path/' : `/:path/:basename${ending}` }[
      type
    ];
    const pattern =
      front.at('permalink').text ??
      this.#defaultPermalink(path, type) ??
      this.#config.at('collections', type, 'permalink').text ??
      usual ??
      `/:collection/:path${ending}`;
    const slug = slugified(front.at('slug').text ?? name);
    return permalink(STYLES[pattern] ?? pattern, front.at('date').text ?? date, {
      collection: type,
      path: type === 'pages' ? posix.dirname(own).replace(/^\.$/, '') : withoutExtension(own),
      basename: name,
      name: slugified(name).toLowerCase(),
      title: slug,
      slug: slug.toLowerCase(),
      categories: [...new Set(categories.join(' ').toLowerCase().split(' '))].join('/'),
      output_ext: '.html',
    });
  }

  #defaultPermalink(path: string, type: string): string | undefined {
    return this.#config
      .at('defaults')
      .items.filter((item) => path.startsWith(item.at('scope', 'path').text ?? ''))
      .filter((item) => (item.at('scope', 'type').text ?? type) === type)
      .flatMap((item) => item.at('values', 'permalink').texts)
      .at(-1);
  }
}

export const jekyll: Generator = {
  configs: ['_config.yml', '_config.yaml'],
  rulesOf({ path, config: text }) {
    // Hexo and Jupyter Book name their configs in the same way.
    if (/^source_dir:|hexo/im.test(text) || statOf(join(path, '_toc.yml'))) throw new UnknownRoutes();
    const config = Data.parse(text, false);
    const site = new JekyllSite(config);
    // GitHub Pages has jekyll-relative-links turned on, and builds a site that has no Gemfile.
    const linksToFiles =
      text.includes('relative-links') ||
      !statOf(join(path, 'Gemfile')) ||
      /github-pages|relative-links/.test(textOf(join(path, 'Gemfile')));
    return {
      mounts: [
        { folder: config.at('source').text ?? '.', publish: (file, front) => site.publish(file, front) },
      ],
      flavor,
      base: baseOf(config.at('baseurl').text),
      built: [
        '/feed.xml',
        '/feed/*',
        '/assets/main.css',
        '/assets/css/*',
        ...(/^paginat/m.test(text) ? [...laterPages('/page'), ...laterPages('/page/')] : []),
        ...(text.includes('jekyll-archives') ? ['/tag*', '/categor*'] : []),
      ],
      namesFile: (_path, { attribute }) => linksToFiles && attribute === 'markdown',
    };
  },
};
