import { join } from 'node:path';
import ignore from 'ignore';
import { unaccented } from '../../../strings.js';
import { Data, textOf } from '../front-matter.js';
import { githubIds, needsId, numbered, withAndWithoutEmoji } from '../heading-ids.js';
import { baseOf, UnknownRoutes, withoutExtension, type Generator } from './generator.js';

/** These plugins move pages, or let a link name a page in ways of their own. */
const CHANGES_ROUTES = /^(?:i18n|monorepo|multirepo|autolinks|ezlinks|roamlinks|obsidian.*|simple|same-dir)$/;

/** Matches the text of a heading such as `#Setup`, which Python-Markdown accepts and CommonMark does not. */
const WITHOUT_SPACE = /(?<=^#{1,6})[^#!\s].*/gm;
const THEME_ICONS = ['/img/favicon.ico', '/assets/images/favicon.png'];

/** The default of Python-Markdown, which drops every letter that is not Latin. */
function slugOf(text: string, separator: string): string {
  return unaccented(text)
    .replace(/[^\w\s-]/g, '')
    .trim()
    .toLowerCase()
    .replace(new RegExp(`[\\s${separator}]+`, 'g'), separator);
}

/** Returns the plugins with their options. The config has them as a list or as a map. */
function pluginsOf(plugins: Data): Map<string, Data> {
  return new Map(plugins.items.flatMap((item) => (item.text ? [[item.text, item] as const] : item.entries)));
}

export const mkdocs: Generator = {
  configs: ['mkdocs.yml', 'mkdocs.yaml'],
  rulesOf(site) {
    const own = Data.parse(site.config, false);
    const parent = own.at('INHERIT').text;
    const text = `${parent ? textOf(join(site.path, parent)) : ''}\n${site.config}`;
    const config = parent ? Data.parse(text.replace(/^---$/gm, ''), false) : own;
    const plugins = pluginsOf(config.at('plugins'));
    if ([...plugins.keys()].some((name) => CHANGES_ROUTES.test(name))) throw new UnknownRoutes();
    const usesFolders = config.at('use_directory_urls').value !== false;
    const addressOf = (file: string): string => {
      const path = `/${withoutExtension(file)}`.replace(/\/README$/, '/index');
      return usesFolders ? `${path.replace(/\/index$/, '')}/` : `${path}.html`;
    };
    const redirected = plugins.get('redirects')?.at('redirect_maps').entries ?? [];
    const blog = plugins.get('blog');
    const isOfDocs = /absolute_links: *relative_to_docs/.test(text);
    const separator = /^\s*separator: *["']?_/m.test(text) ? '_' : '-';
    const excluded = ignore().add(
      [...config.at('exclude_docs').texts, ...config.at('draft_docs').texts].join('\n'),
    );
    const hasOwnSlugs = /^\s*slugify:/m.test(text);
    return {
      mounts: [
        {
          folder: config.at('docs_dir').text ?? 'docs',
          publish: (file) => ({
            address: /\.(?:md|markdown|ipynb)$/.test(file) ? addressOf(file) : `/${file}`,
            isDraft: excluded.ignores(file),
          }),
        },
        ...config.at('theme', 'custom_dir').texts.map((folder) => ({
          folder,
          publish: (file: string) => ({ address: `/${file}`, isCopied: true }),
        })),
      ],
      flavor: {
        headingIds: (headings, source) =>
          withAndWithoutEmoji(headings.filter(needsId), (texts) => [
            ...numbered(
              [...texts, ...(source.match(WITHOUT_SPACE) ?? [])].map((words) => slugOf(words, separator)),
              '_',
            ),
            // The usual other choice keeps all letters, as GitHub does.
            ...(hasOwnSlugs
              ? numbered(
                  texts.flatMap((words) => githubIds([words.trim()])),
                  '_',
                )
              : []),
          ]),
        // Plugins put an API reference in the place of a line that starts with three colons.
        addsIds: (source) => /^::: \S/m.test(source),
        linksBareUrls: text.includes('magiclink'),
      },
      base: baseOf(config.at('site_url').text),
      addsBase: isOfDocs,
      addresses: redirected.map(([from]) => addressOf(from)),
      built: [...THEME_ICONS, ...(blog ? [`${baseOf(blog.at('blog_dir').text ?? 'blog')}*`] : [])],
      namesFile: (path, { attribute }) =>
        attribute === 'markdown' && /\.\w+\/?$/.test(path) && (isOfDocs || !path.startsWith('/')),
    };
  },
};
