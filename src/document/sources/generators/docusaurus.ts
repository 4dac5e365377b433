import { join, posix } from 'node:path';
import type { Flavor } from '../../extract/markdown/flavor.js';
import { filesAndFoldersIn, filesIn } from '../../load/walk.js';
import { Data, textOf, type FrontMatter } from '../front-matter.js';
import { githubIds, needsId } from '../heading-ids.js';
import {
  addressOfCode,
  baseOf,
  copied,
  fileMatcher,
  isUnderscored,
  withExtensions,
  withoutExtension,
  type Generator,
  type Mount,
  type SiteFolder,
} from './generator.js';
import { exportedBy, ScriptObject, scriptOf } from './script-config.js';

/** Matches a number that orders a file. A date or a version, as in `1.2-notes`, is not one. */
const NUMBER_PREFIX = /^\d+(?![-_.]\d)\s*[-_.]+\s*(?=[^-_.\s])/;
const POST = /^(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)$/;
const LISTS = ['tags', 'tags/*', 'page/*', 'archive', 'authors', 'authors/*', '*.xml', '*.json'];

/** One folder of documents, posts or pages. */
interface Content {
  folder: string;
  /** The name of the folder that holds its translations. */
  translations: string;
  route: string;
  addressOf: (path: string, front: FrontMatter) => string;
  isExcluded?: (path: string) => boolean;
}

function addressOfDoc(path: string, front: FrontMatter): string {
  const names = withoutExtension(path).split('/');
  const isIndex = ['index', 'readme', names.at(-2)?.toLowerCase()].includes(names.at(-1)?.toLowerCase());
  const keepsNumbers = front.at('parse_number_prefixes').value === false;
  const plain = keepsNumbers ? names : names.map((name) => name.replace(NUMBER_PREFIX, ''));
  const slug = front.at('slug').text ?? (isIndex ? './' : (front.at('id').text ?? plain.at(-1) ?? ''));
  return slug.startsWith('/') ? slug : posix.join('/', ...plain.slice(0, -1), slug);
}

function addressOfPost(path: string, front: FrontMatter): string {
  const name = withoutExtension(path).replace(/\/index$/, '');
  return front.at('slug').text ?? name.replace(POST, '$2/$3/$4/$1$5');
}

function idOf(plugin: ScriptObject): string {
  const id = plugin.literal('id') ?? 'default';
  return id === 'default' ? '' : id;
}

/** Returns the folders of one docs plugin: the current documents, and those of each released version. */
function docsOf({ path }: SiteFolder, plugin: ScriptObject): Content[] {
  const id = idOf(plugin);
  const prefix = id && `${id}_`;
  const released = Data.parse(textOf(join(path, `${prefix}versions.json`)), false).texts;
  const last = plugin.setting('lastVersion') ?? released[0] ?? 'current';
  return ['current', ...released].map((version) => {
    const isCurrent = version === 'current';
    const usual = version === last ? '' : isCurrent ? 'next' : version;
    const name = isCurrent ? version : `version-${version}`;
    return {
      folder: isCurrent ? (plugin.setting('path') ?? 'docs') : `${prefix}versioned_docs/${name}`,
      translations: `docusaurus-plugin-content-docs${id && `-${id}`}/${name}`,
      route: posix.join(
        '/',
        plugin.setting('routeBasePath') ?? 'docs',
        plugin.object('versions').object(version).setting('path') ?? usual,
      ),
      addressOf: addressOfDoc,
      isExcluded: fileMatcher(plugin.allStrings('exclude')),
    };
  });
}

function blogOf(plugin: ScriptObject): Content {
  return {
    folder: plugin.setting('path') ?? 'blog',
    translations: `docusaurus-plugin-content-blog${idOf(plugin) && `-${idOf(plugin)}`}`,
    route: posix.join('/', plugin.setting('routeBasePath') ?? 'blog'),
    addressOf: addressOfPost,
  };
}

/** Returns the options of the preset's plugin of this name, and of each further instance of it. */
function pluginsNamed(name: string, config: ScriptObject): ScriptObject[] {
  const [preset = new ScriptObject('')] = config.objectsAfter(/classic['"]\)?,/);
  const further = config.objectsAfter(new RegExp(`content-${name}['"]\\)?,`));
  if (preset.source(name) === 'false') return further;
  // This throws if the options are kept elsewhere.
  if (!preset.source(name)?.includes('…')) preset.setting(name);
  return [preset.object(name), ...further];
}

/** Returns the slugs of the index pages that sidebars and categories ask for. */
function slugsOfIndexes({ path }: SiteFolder, { folder }: Content): string[] {
  const files = [
    ...filesAndFoldersIn(path).map((name) => join(path, name)),
    ...Array.from(filesIn(join(path, folder)), (file) => file.path),
  ];
  return files
    .filter((file) => /(?:_category_|sidebars?)[\w-]*\.\w+$/i.test(file))
    .flatMap((file) => textOf(file).match(/(?<=\bslug["']?: *["']?)[^\s"',}]+/g) ?? []);
}

const flavor = (isMdx: boolean): Flavor => ({
  headingIds(headings) {
    const own = headings.filter(needsId);
    // Docusaurus gives an `h1` no id, but numbers a later heading with the same text as if it had.
    return githubIds(own.map(({ text }) => text)).filter((_id, index) => own[index]?.level !== 1);
  },
  isMdx,
  linksBareUrls: true,
  proseFence: /^mdx-code-block/,
});

export const docusaurus: Generator = {
  configs: withExtensions('docusaurus.config', 'js ts mjs cjs mts'),
  rulesOf(site) {
    const config = scriptOf(site.config);
    const docs = pluginsNamed('docs', config).flatMap((plugin) => docsOf(site, plugin));
    const blogs = pluginsNamed('blog', config).map(blogOf);
    const pages: Content = {
      folder: 'src/pages',
      translations: 'docusaurus-plugin-content-pages',
      route: '/',
      addressOf: (path, front) => front.at('slug').text ?? addressOfCode(path),
    };
    const trailingSlash = exportedBy(config).source('trailingSlash');
    const hasHtmlAliases = trailingSlash === 'false' || site.config.includes('fromExtensions');
    const mountOf = (content: Content, locale?: string): Mount => ({
      folder: locale ? `i18n/${locale}/${content.translations}` : content.folder,
      originals: locale && content.folder,
      prefix: locale && `/${locale}`,
      publish(path, front) {
        const isPage = content === pages ? /\.(?:mdx?|[jt]sx?)$/.test(path) : /\.mdx?$/.test(path);
        if (!isPage || isUnderscored(path)) return undefined;
        const address = posix.join('/', locale ?? '', content.route, content.addressOf(path, front));
        const bare = address.replace(/(?<=.)\/$/, '');
        return {
          address: trailingSlash === 'true' ? baseOf(address) : trailingSlash === 'false' ? bare : address,
          gainsSlash: trailingSlash !== 'false',
          aliases: hasHtmlAliases ? [`${bare}.html`] : [],
          isDraft: front.at('draft').value === true || content.isExcluded?.(path),
        };
      },
    });
    const locales = filesAndFoldersIn(join(site.path, 'i18n'));
    const allLocales = [...locales, ...config.allStrings('locales')];
    const statics = config.allStrings('staticDirectories');
    return {
      mounts: [
        ...[undefined, ...locales].flatMap((locale) =>
          [...docs, ...blogs, pages].map((content) => mountOf(content, locale)),
        ),
        ...(statics.length > 0 ? statics : ['static']).map((folder) => copied(folder)),
      ],
      flavor: flavor(!/^(?:detect|md)$/.test(config.object('markdown').literal('format') ?? '')),
      base: baseOf(exportedBy(config).literal('baseUrl')),
      addsBase: true,
      addresses: [
        ...config.allStrings('from'),
        ...blogs.map(({ route }) => route),
        ...docs.flatMap((content) =>
          slugsOfIndexes(site, content).map((slug) => posix.join(content.route, slug)),
        ),
      ],
      built: [
        '/search',
        ...docs.flatMap(({ route }) =>
          ['category/*', 'tags', 'tags/*'].map((list) => posix.join(route, list)),
        ),
        ...blogs.flatMap(({ route }) => LISTS.map((list) => posix.join(route, list))),
      ],
      searchesRoots: true,
      bundlesFiles: true,
      namesFile: (path, { attribute }) => attribute === 'markdown' && /\.(?!html$)\w+$/.test(path),
      fallback: (address) =>
        address.replace(/^\/([^/]+)/, (all, name: string) => (allLocales.includes(name) ? '' : all)),
    };
  },
};
